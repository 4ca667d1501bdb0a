"""The commands that put one of the lab's answers to use."""

import shlex

from mindfray.api import Encounter
from mindfray.campaign.party import is_about_the_party
from mindfray.cli.screen import complain
from mindfray.files.changes import split_changes


def offer(
    source: str, encounter: Encounter, changes: list[str], campaign: str | None, what: str = "this"
) -> None:
    words = [source, *(word for change in changes for word in ("--set", change))]
    if not (campaign and is_about_the_party(encounter, dict(split_changes(changes)))):
        complain(f"Use {what}:  mindfray library save {shlex.join(words)}", "dim")
    party = ["--campaign", campaign] if campaign else []
    complain(f"Play {what}: mindfray play {shlex.join([*words, *party])}", "dim")
