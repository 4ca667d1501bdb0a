"""An action as a whole, from its declaring to its Speed. Guard and miscellaneous actions."""

from collections.abc import Iterator

from mindfray.core import Deed, Invoke, Moves, step
from mindfray.systems.mindscape import flurry, monologue
from mindfray.systems.mindscape.figures import Figures
from mindfray.systems.mindscape.methods import method_of
from mindfray.systems.mindscape.moves import GUARD, Attack, Monologue
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter


def declare(ask: Ask, fighter: Fighter, moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    placed = flurry.declare(moves, targets)
    return tuple(
        monologue.declare(fighter, move, target)
        for move, target in zip(placed, targets, strict=True)
    )


def objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    """[core] Guard and Monologue stand alone."""
    actions = flurry.actions(moves)
    if len(actions) > 1 and _waits(actions):
        yield "Guard and Monologue can't be part of a flurry."
    yield from monologue.objections(fighter, actions) or _guard_objections(fighter, actions)
    yield from flurry.objections(ask, fighter.sheet, actions)


def _guard_objections(fighter: Fighter, actions: Moves) -> list[str]:
    """[core] Guard can be dropped for anything but more waiting."""
    if fighter.early and _waits(actions):
        return ["Guard can't be dropped for a Monologue or another Guard."]
    return []


def _waits(actions: Moves) -> bool:
    return any(move == GUARD or isinstance(move, Monologue) for move in actions)


def speed(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    """[core] A flurry is as slow as its slowest action."""
    return max(_speed_of(ask, fighter, move) for move in flurry.actions(moves))


def _speed_of(ask: Ask, fighter: Fighter, move: Attack | Monologue | Deed | Invoke) -> int:
    if isinstance(move, Attack):
        return ask.boosted("Speed", method_of(ask, fighter.sheet, move.method).speed, least=1)
    figures: Figures = ask.figures
    if isinstance(move, Monologue):
        return figures.monologue_speed
    return figures.guard_speed if move == GUARD else figures.miscellaneous_speed


def finish(ask: Ask, fighter: Fighter, moves: Moves) -> Fighter:
    return monologue.finish(fighter, moves).but(guarding=GUARD in moves, early=False)


@step
def miscellaneous(ask: Ask, fighter: Fighter, move: Deed | Invoke) -> Fighter:
    """[core] Any other action has Speed 5, and takes 2 off MDV.

    [ruling] So does a power that is used as an action.
    """
    return fighter.plus(new_penalty=ask.figures.miscellaneous_penalty)


@step
def withdraw(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[ruling] Leaving by choice is a miscellaneous action."""
    return miscellaneous(ask, fighter, move).but(leaving=True)
