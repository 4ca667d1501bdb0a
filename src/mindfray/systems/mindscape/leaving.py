"""Ways out of the fight."""

from collections.abc import Iterator

from mindfray.core import Deed, step
from mindfray.systems.exalted.sheet import VIRTUES
from mindfray.systems.mindscape.rest import _learn_tax
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter

SEVERAL_DAYS = 3


def _put_out(ask: Ask, fighter: Fighter) -> Fighter:
    name, hollow = fighter.name, len(fighter.ravished) == len(VIRTUES)
    if fighter.sheet.native and hollow:
        ask.say(f"{name} can't act in the mindscape for {SEVERAL_DAYS} days.")
        return _exit(ask, fighter.but(days_barred=SEVERAL_DAYS), "dormant")
    if fighter.sheet.native:
        ask.say(f"{name} retreats to its own part of the mindscape.")
        return _exit(ask, fighter, "retreated")
    ask.say(f"{name} falls into a coma." if hollow else f"{name} is expelled from the mindscape.")
    return _exit(ask, fighter, "comatose" if hollow else "expelled")


def _exit(ask: Ask, fighter: Fighter, how: str) -> Fighter:
    """A visitor's visit ends, and the ritual with it."""
    fighter = _at_ease(fighter).but(out=how)
    return fighter if fighter.sheet.native else _learn_tax(ask, fighter.but(ritual=False))


def _at_ease(fighter: Fighter) -> Fighter:
    return fighter.but(
        penalty=0,
        new_penalty=0,
        leaving=False,
        guarding=False,
        studying="",
        study=0,
        willed=False,
        rewarded=False,
    )


def wake_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.sheet.native:
        yield f"{fighter.name} belongs to the mindscape."
    elif fighter.out:
        yield f"{fighter.name} is already out of the mindscape."


@step
def wake(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} returns to the body.")
    return _exit(ask, fighter, "awake")
