"""Conditions that the GM gives and takes, and those that the surroundings cause."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import Deed, Option, step
from mindfray.systems.vers import ladders
from mindfray.systems.vers.conditions import afflict, recoverable, remove
from mindfray.systems.vers.ladders import CLEAR, PLACES, Condition, held, name_of
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.state import Fighter


class Mark(NamedTuple):
    """The GM gives or takes a condition."""

    how: str
    condition: Annotated[Condition, Option("Which condition", bare=True, says="{}")] = "distracted"


@step
def suffer(ask: Ask, fighter: Fighter, move: Mark) -> Fighter:
    track, level = PLACES[move.condition]
    return afflict(ask, fighter, track, level)


def surroundings_objections(ask: Ask, fighter: Fighter, move: Mark) -> Iterator[str]:
    track, _ = PLACES[move.condition]
    if track != "focus":
        yield (
            "Only a Focus condition is held in place by the surroundings. "
            "Use 'suffer' for the others."
        )


@step
def surroundings(ask: Ask, fighter: Fighter, move: Mark) -> Fighter:
    """[page] Noise, lights and the like can cause Focus conditions."""
    track, level = PLACES[move.condition]
    placed = ladders.room(fighter.ladder(track), level, ask.figures.slots)
    if placed and track == "focus":
        fighter = fighter.but(pinned=ladders.changed(fighter.pinned, placed, 1))
    return afflict(ask, fighter, track, level)


@step
def escape(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[page] Those can be recovered once the character is away from their cause."""
    ask.say(f"{fighter.name} is clear of the surroundings, and can recover from what they caused.")
    return fighter.but(pinned=CLEAR)


def shed_objections(ask: Ask, fighter: Fighter, move: Mark) -> Iterator[str]:
    track, level = PLACES[move.condition]
    if not held(fighter.ladder(track), level):
        yield f"{fighter.name} is not {name_of(track, level)}."


@step
def shed(ask: Ask, fighter: Fighter, move: Mark) -> Fighter:
    """One that the surroundings cause is the last of its level to go."""
    track, level = PLACES[move.condition]
    if not held(fighter.ladder(track), level):
        return fighter
    if not held(recoverable(fighter, track), level):
        fighter = fighter.but(pinned=ladders.changed(fighter.pinned, level, -1))
    return remove(ask, fighter, track, level)
