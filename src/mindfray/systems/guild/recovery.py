"""Injury, rest and sleep."""

from collections.abc import Iterator

from mindfray.core import (
    Deed,
    step,
)
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter


def injury(fighter: Fighter) -> str:
    """How badly unhealed damage has hurt the fighter, if badly at all."""
    share = fighter.wounds / fighter.sheet.endurance
    return "severely injured" if share >= 3 / 4 else "badly injured" if share >= 1 / 2 else ""


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    return (hurt,) if (hurt := injury(fighter)) else ()


def rest_gain(fighter: Fighter) -> int:
    gain = {"": 3, "badly injured": 1, "severely injured": 0}[injury(fighter)]
    return max(0, min(gain, fighter.sheet.endurance - fighter.endurance))


def rest_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.actions:
        yield f"{fighter.name} has already taken an action this round, so can't rest."


@step
def rest(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} rests.")
    return fighter.but(resting=True)


def new_round(ask: Ask, fighter: Fighter) -> Fighter:
    """The tally starts again, and a rest that nothing broke pays off."""
    if fighter.resting:
        ask.detail(f"{fighter.name} regains {rest_gain(fighter)} Endurance by resting.")
        fighter = fighter.plus(endurance=rest_gain(fighter))
    return fighter.but(actions=0, resting=False)


@step
def breathe(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """A turn's rest, taken between scenes."""
    rested = new_round(ask, fighter.but(resting=True))
    return _revived(rested)


@step
def heal(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name}'s wounds are healed.")
    return fighter.but(wounds=0, carried=0)


@step
def sleep(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """Sleep gives back all Endurance but what unhealed wounds have taken."""
    endurance = max(fighter.endurance, fighter.sheet.endurance - fighter.wounds)
    ask.detail(
        f"{fighter.name} wakes with {endurance} Endurance{', unhealed' if fighter.wounds else ''}."
    )
    return _revived(fighter.but(endurance=endurance))


def _revived(fighter: Fighter) -> Fighter:
    return fighter.but(out="") if fighter.out == "exhausted" and fighter.endurance else fighter


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter.but(actions=0, resting=False, hidden=False, tried_sneaking=False, sneak_roll=0)
