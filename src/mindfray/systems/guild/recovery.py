"""Injury, rest and sleep. Only the second draft has them."""

from collections.abc import Iterator
from typing import Literal

from mindfray.core import Deed, step
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter

Injury = Literal["sound", "badly injured", "severely injured"]

LASTING = ("endurance", "wounds", "carried")
"""[core] Endurance waits for rest, and wounds for healing. [ruling] Odd points of damage stay."""


def injury(ask: Ask, fighter: Fighter) -> Injury:
    """[ruling] It goes by the share of full Endurance that unhealed damage has cost."""
    percent = 100 * fighter.wounds / fighter.sheet.endurance
    if percent >= ask.figures.severely_injured_percent:
        return "severely injured"
    if percent >= ask.figures.badly_injured_percent:
        return "badly injured"
    return "sound"


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    level = injury(ask, fighter)
    return () if level == "sound" else (level,)


def can_rest(fighter: Fighter) -> bool:
    """[ruling] Resting means taking no action in that round."""
    return fighter.actions == 0


def rest_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if not can_rest(fighter):
        yield f"{fighter.name} has already taken an action this round, so can't rest."


@step
def rest(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[ruling] The gain waits for the round's end."""
    ask.say(f"{fighter.name} rests.")
    return fighter.but(resting=True)


def rest_gain(ask: Ask, fighter: Fighter) -> int:
    """[core] Rest gives less to the injured. [ruling] It never passes full Endurance."""
    restores: dict[Injury, int] = {
        "sound": ask.figures.rest,
        "badly injured": ask.figures.rest_badly_injured,
        "severely injured": ask.figures.rest_severely_injured,
    }
    missing = max(0, fighter.sheet.endurance - fighter.endurance)
    return min(ask.boosted("Recovery", restores[injury(ask, fighter)], least=0), missing)


def finish_resting(ask: Ask, fighter: Fighter) -> Fighter:
    gain = rest_gain(ask, fighter)
    ask.detail(f"{fighter.name} regains {gain} Endurance by resting.")
    return fighter.plus(endurance=gain)


@step
def breathe(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[ruling] A turn's rest can be taken between scenes."""
    rested = finish_resting(ask, fighter).but(actions=0, resting=False)
    return revived(rested)


@step
def heal(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[ruling] Healing is left to the story. It clears the injury and the odd point of damage."""
    ask.say(f"{fighter.name}'s wounds are healed.")
    return fighter.but(wounds=0, carried=0)


@step
def sleep(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[core] Sleep, once healed, refills Endurance. [ruling] Before that, all but the wounds."""
    endurance = max(fighter.endurance, fighter.sheet.endurance - fighter.wounds)
    unhealed = ", unhealed" if fighter.wounds else ""
    ask.detail(f"{fighter.name} wakes with {endurance} Endurance{unhealed}.")
    return revived(fighter.but(endurance=endurance))


def revived(fighter: Fighter) -> Fighter:
    """[ruling] Someone who was exhausted is up again once they have any Endurance."""
    if fighter.out == "exhausted" and fighter.endurance:
        return fighter.but(out="")
    return fighter
