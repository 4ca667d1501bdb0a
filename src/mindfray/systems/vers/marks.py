"""Conditions that the GM gives and takes."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import Deed, Option, step
from mindfray.systems.vers import ladders
from mindfray.systems.vers.conditions import afflict, recoverable, remove
from mindfray.systems.vers.ladders import (
    CLEAR,
    NAMES,
    PLACES,
    Condition,
)
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.state import Fighter


class Mark(NamedTuple):
    """The GM gives or takes a condition."""

    how: str
    condition: Annotated[Condition, Option("Which condition", bare=True)] = "distracted"


def mark_objections(ask: Ask, fighter: Fighter, move: Mark) -> Iterator[str]:
    track, level = PLACES[move.condition]
    if move.how == "surroundings" and track != "focus":
        yield "Only a Focus condition is held in place by the surroundings. Use 'suffer' for the others."
    if move.how == "shed" and not fighter.ladder(track)[level - 1]:
        yield f"{fighter.name} is not {NAMES[track][level - 1]}."


@step
def suffer(ask: Ask, fighter: Fighter, move: Mark) -> Fighter:
    track, level = PLACES[move.condition]
    if (
        move.how == "surroundings"
        and track == "focus"
        and (placed := ladders.room(fighter.focus, level))
    ):
        fighter = fighter.but(pinned=ladders.changed(fighter.pinned, placed, 1))
    return afflict(ask, fighter, track, level)


@step
def shed(ask: Ask, fighter: Fighter, move: Mark) -> Fighter:
    track, level = PLACES[move.condition]
    if not fighter.ladder(track)[level - 1]:
        return fighter
    if not recoverable(fighter, track)[level - 1]:
        fighter = fighter.but(pinned=ladders.changed(fighter.pinned, level, -1))
    return remove(ask, fighter, track, level)


@step
def escape(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} is clear of the surroundings, and can recover from what they caused.")
    return fighter.but(pinned=CLEAR)
