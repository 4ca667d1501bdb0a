"""A turn as a whole: initiative, splitting the pool, holding, and changing weapons."""

from collections.abc import Iterator

from mindfray.core import (
    DONE,
    HOLDS,
    Deed,
    Moves,
)
from mindfray.systems.dream.moves import (
    FLEE,
    FULL_DODGE,
    HOLD,
    OTHER,
    PASS,
    Attack,
    Ready,
)
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter

WHOLE_TURNS = {FULL_DODGE: "A full dodge", FLEE: "Fleeing", HOLD: "Holding", PASS: "Passing"}


def new_round(ask: Ask, fighter: Fighter) -> Fighter:
    """Defences that went unused lapse."""
    return fighter.but(turn="to come", kept=0, dodging=False, strain=0, charmed="", willed=False)


def _actions(moves: Moves) -> int:
    return sum(isinstance(move, Attack) or move == OTHER for move in moves)


def _kept(moves: Moves) -> int:
    return max((move.keep for move in moves if isinstance(move, Attack | Ready)), default=0)


def split(moves: Moves, used: int) -> int:
    """The dice that the next action loses. Of N actions, the first loses N and each later one a die more."""
    declared = _actions(moves) + _kept(moves)
    return declared + used if declared > 1 else 0


def declare(ask: Ask, fighter: Fighter, moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    return tuple(
        move._replace(split=split(moves, _actions(moves[:place])))
        if isinstance(move, Attack)
        else move
        for place, move in enumerate(moves)
    )


def turn_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    moves = tuple(move for move in moves if isinstance(move, Attack | Ready | Deed))
    if fighter.turn == "aborted" and moves != (PASS,):
        yield f"{fighter.name} gave up this turn to defend."
    if fighter.turn == "held" and HOLD in moves:
        yield f"{fighter.name} has already held this turn, and must now act or pass."
    if len(moves) > 1:
        yield from (
            f"{name} takes the whole turn." for deed, name in WHOLE_TURNS.items() if deed in moves
        )
    if split(moves, 0) and any(isinstance(move, Attack) and move.simple for move in moves):
        yield "A Simple or Extra Action Charm can't be used with a split pool."


def forced(ask: Ask, fighter: Fighter) -> Moves | None:
    return (PASS,) if fighter.turn == "aborted" else None


def delay(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    return HOLDS if HOLD in moves else DONE


def finish(ask: Ask, fighter: Fighter, moves: Moves) -> Fighter:
    if HOLD in moves:
        return fighter.but(turn="held")
    if FULL_DODGE in moves:
        return fighter.but(turn="taken", dodging=True)
    if kept := _kept(moves):
        return fighter.but(turn="taken", kept=kept, strain=split(moves, _actions(moves)))
    return fighter.but(turn="taken")
