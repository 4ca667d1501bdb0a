"""What the terminal answers to each query."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import cast, get_args

from mindfray import api
from mindfray.campaign.campaign import check_is_no_slip
from mindfray.cli import show_campaign, show_fight, show_log, show_odds, show_rules
from mindfray.cli.screen import print_post, progress, say
from mindfray.cli.show_playbook import show_playbook
from mindfray.core.errors import MalformedCommand, listed
from mindfray.fight import guide
from mindfray.fight.history.gm.cast import HIDDEN, join_line
from mindfray.fight.history.gm.updating import update_line
from mindfray.fight.language.words import Word, Words, number, one_of
from mindfray.fight.views.posts import PostFormat
from mindfray.fight.views.viewer import Viewer
from mindfray.files import import_characters, read_limited

_PATH = re.compile(r""""([^"]+)"|“([^”]+)”|'([^']+)'(?!\S)|([^\s"“]\S*)""")


class Answers:
    """Each `to_` method is given what followed its word."""

    def __init__(
        self,
        fight: api.Fight,
        viewer: Viewer,
        queries: Mapping[str, tuple[str, str]],
        do: Callable[[str], None],
    ) -> None:
        self.fight = fight
        self.viewer = viewer
        self.system = fight.encounter.system
        self.queries = queries
        self.do = do

    def to_status(self, _: str) -> None:
        view = self.fight.view_as(self.viewer, entries=1)
        show_fight.cards(view)
        show_log.next_up(view)

    def to_moves(self, name: str) -> None:
        if self.viewer.is_gm:
            show_odds.previews(api.preview(self.fight, self._name(name)))
        else:  # The chances would give away the foes' numbers.
            for line in self.fight.moves_as(self.viewer) or ["It is not your turn."]:
                say(line)

    def to_odds(self, _: str) -> None:
        with progress("Odds") as report:
            found = api.odds(self.fight, progress=report)
        show_odds.odds(found)

    def to_advise(self, name: str) -> None:
        with progress("Advice") as report:
            found = api.advise(self.fight, self._name(name), progress=report)
        show_odds.advice(found)

    def to_playbook(self, _: str) -> None:
        show_playbook(self.fight.playbook())

    def to_log(self, count: str) -> None:
        if (entries := number(count or "10")) is None:
            raise MalformedCommand("log takes a number of entries.")
        show_log.log(self.fight.view_as(self.viewer, entries=entries).log)

    def to_post(self, line: str) -> None:
        style = " ".join(word for word in line.split() if word != "brief")
        known = one_of(style or "text", get_args(PostFormat), "a format")
        print_post(self.fight.post(cast(PostFormat, known), brief="brief" in line.split()))

    def to_rules(self, _: str) -> None:
        show_rules.rules(self.system)

    def to_sheet(self, name: str) -> None:
        described = api.sheet(self.fight)
        wanted = self._name(name)
        described["fighters"] = [
            each for each in described["fighters"] if wanted in (None, each["name"])
        ]
        show_fight.sheets(described, self.system)

    def to_import(self, line: str) -> None:
        path, rest = _path_first(line)
        words = Words(rest).rest()
        hidden = Word(HIDDEN) in words
        side = " ".join(word.text for word in words if word != Word(HIDDEN))
        side = side or self._players_side()
        for imported in import_characters(read_limited(path), path.name, self.system, side=side):
            show_fight.imported(imported)
            is_here = any(each.name == imported.sheet.name for each in self.fight.position.fighters)
            if is_here:
                self.do(update_line(imported.sheet.name, imported.sheet))
            else:
                self.do(join_line(imported.sheet, hidden=hidden))

    def to_carry(self, name: str) -> None:
        store = api.Store()
        show_campaign.preview(
            api.Campaign.preview_in(store, self._campaign(store, name), self.fight)
        )

    def to_keep(self, line: str) -> None:
        store, replace = api.Store(), line.rpartition(" ")[2] == "replace"
        name = self._campaign(store, line.removesuffix("replace") if replace else line)
        try:
            show_campaign.kept(api.Campaign.keep_in(store, name, self.fight, replace=replace))
        except api.Conflict as error:
            choices = "'carry' compares the two. To use this fight's, end the line with 'replace'."
            raise api.Conflict(f"{error} {choices}") from None

    def _campaign(self, store: api.Store, typed: str) -> str:
        named = Words(typed).take_the_rest("a name") if typed.strip() else ""
        if name := named or next(iter(store.campaigns_of(self.fight.id)), ""):
            check_is_no_slip(store, name, "use 'mindfray campaign keep' with --new")
            return name
        raise MalformedCommand("This fight is in no campaign. Name one, or a new one: keep NAME")

    def _players_side(self) -> str:
        sides = self.fight.position.sides
        if side := self.fight.encounter.players_side(sides):
            return side
        raise MalformedCommand(
            f"No side is the players', so name one after the file: {listed(sides)}."
        )

    def to_help(self, subject: str) -> None:
        rows = [
            (f"{word} {usage}".rstrip(), what)
            for word, (usage, what) in self.queries.items()
            if what
        ]
        looking = guide.Topic("Looking", [*rows, ("quit", "Leave. Every command is already saved")])
        if subject.casefold() in self.queries:
            show_fight.topics([looking])
        elif subject:
            show_fight.topics(guide.help_on(self.system, subject))
        else:
            show_fight.topics([*guide.help_on(self.system), looking])

    def _name(self, text: str) -> str | None:
        names = [each.name for each in self.fight.position.fighters]
        return Words(text).required_name(names) if text else None


def _path_first(line: str) -> tuple[Path, str]:
    """The path that opens a line, and the rest. Its backslashes escape nothing."""
    found = _PATH.match(line)
    if not found:
        raise MalformedCommand("import takes a file, in quotes if its name has spaces.")
    typed = next(filter(None, found.groups()))
    # Path.expanduser would raise an error for a name such as ~$roster.xlsx.
    return Path(os.path.expanduser(typed)), line[found.end() :]  # noqa: PTH111
