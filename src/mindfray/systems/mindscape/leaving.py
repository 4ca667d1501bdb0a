"""The ways out of a fight."""

from collections.abc import Iterator

from mindfray.core import Deed, step
from mindfray.systems.exalted.dice import counted
from mindfray.systems.mindscape.rest import learn_tax
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter


def put_out(ask: Ask, fighter: Fighter) -> Fighter:
    """[page] With no Willpower a visitor can't stay, and a native retreats to its own area.

    [page] If all four Virtues are ravished too, a visitor falls into a coma, and a native can't act
    for several days.
    """
    broken = len(fighter.ravished) >= ask.figures.virtues_for_coma
    if fighter.sheet.native and broken:
        days = ask.figures.dormant_days
        ask.say(f"{fighter.name} can't act in the mindscape for {counted(days, 'day')}.")
        return leave(ask, fighter.but(days_barred=days), "dormant")
    if fighter.sheet.native:
        ask.say(f"{fighter.name} retreats to its own part of the mindscape.")
        return leave(ask, fighter, "retreated")
    if broken:
        ask.say(f"{fighter.name} falls into a coma.")
        return leave(ask, fighter, "comatose")
    ask.say(f"{fighter.name} is expelled from the mindscape.")
    return leave(ask, fighter, "expelled")


def leave(ask: Ask, fighter: Fighter, how: str) -> Fighter:
    """[page] A visitor who returns learns what rest cost. [ruling] The ritual ends with a visit."""
    fighter = fighter.at_ease().but(out=how)
    if fighter.sheet.native:
        return fighter
    return learn_tax(ask, fighter.but(ritual=False))


@step
def wake(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} returns to the body.")
    return leave(ask, fighter, "awake")


def wake_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.sheet.native:
        yield f"{fighter.name} belongs to the mindscape."
    elif fighter.out:
        yield f"{fighter.name} is already out of the mindscape."
