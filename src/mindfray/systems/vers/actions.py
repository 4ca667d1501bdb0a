"""Simple Actions: how many fit in a turn, and what it takes to act at level 4."""

from typing import Annotated, NamedTuple

from mindfray.core import Option, step
from mindfray.systems.vers.conditions import DEFEATS, UNCONSCIOUS, defeat
from mindfray.systems.vers.ladders import TOP
from mindfray.systems.vers.rolling import degrees
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.state import Fighter

SIMPLE_ACTIONS = 3
EXTRA_ACTION_PENALTY = 3

More = Annotated[bool, Option("Keep the turn open for an extra action, at a further -3")]


class Act(NamedTuple):
    more: More = False


def extra_penalty(actions: int) -> int:
    """The penalty on the turn's action of this number."""
    return EXTRA_ACTION_PENALTY * max(0, actions - SIMPLE_ACTIONS)


@step
def take_action(ask: Ask, fighter: Fighter, free: bool) -> Fighter:
    """At level 4 of any track, it takes a Discipline roll to act at all."""
    if free:
        return fighter
    if fighter.overcome and not fighter.actions:
        if (
            degrees(ask, "discipline", "Discipline TN", {"Discipline": fighter.sheet.discipline})
            < 0
        ):
            ask.say(f"{fighter.name} tries to act, and fails.")
            passes_out = fighter.distraught or fighter.health[TOP - 1]
            return defeat(ask, fighter, UNCONSCIOUS if passes_out else DEFEATS["morale"])
        ask.say(f"{fighter.name} manages to act.")
    return fighter.plus(actions=1)


@step
def act(ask: Ask, fighter: Fighter, move: Act) -> Fighter:
    return take_action(ask, fighter, False)
