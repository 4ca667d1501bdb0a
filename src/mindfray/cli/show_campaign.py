"""How a campaign, and what carries over into it, look in the terminal."""

import shlex

from rich.text import Text

from mindfray.api import Campaign, Fight, MindfrayError, Store
from mindfray.campaign.keeping import Carry
from mindfray.cli import show_fight, show_log
from mindfray.cli.screen import say
from mindfray.cli.tables import columns, show

_LOG_ENTRIES = 8


def campaign(found: Campaign) -> None:
    view = found.view(entries=_LOG_ENTRIES)
    if view.log:
        show_log.log(view.log)
        say()
    show_fight.cards(view)
    encounter = found.log.encounter
    changed = encounter.changed_rulings() | encounter.changed_figures()
    rules = [f"{key} {value}" for key, value in changed.items()]
    if rules := [*rules, *(rule.name for rule in encounter.house_rules)]:
        say(f"Rules: {', '.join(rules)}", "dim")
    rows = [
        (Text(each.fight, "cyan"), each.title, each.status, each.fate) for each in found.history()
    ]
    if rows:
        show("", columns(["Fight", "Title", "Status", ""], rows))


def carry(found: Carry) -> None:
    if found.already_kept:
        say(f"{found.fight} is kept in {found.campaign} already, so nothing has changed.")
        say(f"To keep it differently, first: {_taking_back(found)}", "dim")
        return
    rows = (
        (
            Text(each.name + " (new)" * each.joins, "bold"),
            Text("; ".join(each.changes) or "as before", "yellow" if each.overwrites else ""),
        )
        for each in found.characters
    )
    show(show_fight.indented(rows))
    for remark in found.remarks:
        say(remark, "yellow")


def preview(found: Carry) -> None:
    if not found.already_kept:
        say(f"This would carry over into {_named(found)}:", "bold")
    carry(found)
    if found.conflict:
        say(found.conflict, "yellow")


def kept(found: Carry) -> None:
    carry(found)
    if not found.already_kept:
        say(f"Kept {found.fight} in {_named(found)}. To undo that: {_taking_back(found)}")


def _named(found: Carry) -> str:
    return f"{found.campaign}, a new campaign" if found.is_new else found.campaign


def _taking_back(found: Carry) -> str:
    return f"mindfray campaign take-back {shlex.quote(found.campaign)}"


def offer_to_keep(store: Store, fight: Fight, *, at_a_prompt: bool) -> None:
    """At the end of a campaign's fight, show what would carry over."""
    if not (campaigns := store.campaigns_of(fight.id)):
        return
    try:
        found = Campaign(store, campaigns[0]).preview(fight)
    except MindfrayError as error:
        say(str(error), "yellow")
        return
    if not found.already_kept:
        preview(found)
        command = f"mindfray campaign keep {shlex.quote(found.campaign)} {fight.id}"
        say(f"To keep it: {'keep' if at_a_prompt else command}", "dim")
