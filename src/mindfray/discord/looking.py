"""What `/do` answers when it is given one of the terminal's words for looking."""

from collections.abc import Callable, Mapping
from typing import Any

from mindfray import api
from mindfray.core.errors import BadInput, NotAllowed
from mindfray.discord.replies import DISCORD, Replies, replies, told
from mindfray.fight.language.words import Words, number
from mindfray.fight.views import posts
from mindfray.fight.views.viewer import Viewer
from mindfray.referee.encounter import Answerer
from mindfray.referee.powers.wording import say_power
from mindfray.text import in_words

Look = Callable[[api.Fight, Viewer, str], Replies]
"""It is given what followed its word."""

_ENTRIES = 10


def _log(fight: api.Fight, viewer: Viewer, count: str) -> Replies:
    log = fight.view_as(viewer, number(count) or _ENTRIES).log
    return replies(posts.news(log, DISCORD, brief=False))


def _sheet(fight: api.Fight, viewer: Viewer, typed: str) -> Replies:
    """A player has only their own."""
    if viewer.fighter and typed and not viewer.fighter.casefold().startswith(typed.casefold()):
        raise NotAllowed("You can see only your own sheet.")
    names = [each.name for each in fight.position.fighters]
    sheet = fight[viewer.fighter or Words(typed).required_name(names)].sheet
    derived = fight.encounter.system.derived(Answerer(fight.encounter), sheet)
    powers = (f"{power.name}: {say_power(power)}" for power in sheet.known_powers())
    return told(sheet.name, _in_a_row(sheet.traits()), _in_a_row(derived), *powers)


def _in_a_row(values: Mapping[str, Any]) -> str:
    given = ((key.replace("_", " "), value) for key, value in values.items() if value)
    return ", ".join(f"{key} {in_words(value)}" for key, value in given)


def _elsewhere(where: str) -> Look:
    def refuse(fight: api.Fight, viewer: Viewer, rest: str) -> Replies:
        raise BadInput(f"That is {where}.")

    return refuse


LOOKS: dict[str, Look] = {
    "log": _log,
    "sheet": _sheet,
    "odds": _elsewhere("the GM's /odds"),
    "advise": _elsewhere("the GM's /advise"),
    "rules": _elsewhere("/help"),
    **dict.fromkeys(["carry", "keep"], _elsewhere("the GM's /fight keep")),
    **dict.fromkeys(["import", "playbook", "post"], _elsewhere("for the terminal or the table")),
}
