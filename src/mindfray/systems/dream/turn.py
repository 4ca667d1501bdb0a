"""A turn's actions: splitting the pool, keeping defences back, and holding."""

from collections.abc import Iterator

from mindfray.core import DONE, HOLDS, Deed, Invoke, Moves
from mindfray.systems.dream.moves import FLEE, FULL_DODGE, HOLD, OTHER_ACTION, PASS, Attack, Ready
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter

WHOLE_TURNS = {
    FULL_DODGE: "A full dodge",  # [recalled]
    FLEE: "Fleeing",  # [ruling]
    HOLD: "Holding",  # [core]
    PASS: "Passing",
}


def new_round(ask: Ask, fighter: Fighter) -> Fighter:
    """[recalled] Defences that went unused lapse."""
    return fighter.but(turn="to come", kept=0, dodging=False, strain=0, charmed="", willed=False)


def actions_taken(moves: Moves) -> int:
    """[ruling] A power that is used as an action is one like any other."""
    return sum(isinstance(move, Attack | Invoke) or move == OTHER_ACTION for move in moves)


def actions_kept(moves: Moves) -> int:
    """[core] Some of the actions declared may be kept back, as defences for the round."""
    return max((move.keep for move in moves if isinstance(move, Attack | Ready)), default=0)


def actions_declared(moves: Moves) -> int:
    return actions_taken(moves) + actions_kept(moves)


def is_split(moves: Moves) -> bool:
    """[core] A turn has one action, unless the pool is split."""
    return actions_declared(moves) > 1


def split_penalty(ask: Ask, moves: Moves, already_taken: int) -> int:
    """[core] Of N actions, the first takes the penalty N times and each later one once more."""
    times = actions_declared(moves) + already_taken
    return times * ask.figures.split_penalty if is_split(moves) else 0


def declare(ask: Ask, fighter: Fighter, moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    """Tell each attack what it loses to the split."""
    declared = []
    for place, move in enumerate(moves):
        if isinstance(move, Attack):
            move = move._replace(split=split_penalty(ask, moves, actions_taken(moves[:place])))
        declared.append(move)
    return tuple(declared)


def turn_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    """[recalled] An aborted turn is gone. [core] Simple and Extra Action Charms forbid a split.

    [ruling] A split costs a power nothing, as it rolls no dice, so a turn has only one such action.
    """
    # Changing weapons is free, so it is no part of the turn.
    moves = tuple(move for move in moves if isinstance(move, Attack | Ready | Invoke | Deed))
    if fighter.turn == "aborted" and moves != (PASS,):
        yield f"{fighter.name} gave up this turn to defend."
    if fighter.turn == "held" and HOLD in moves:
        yield f"{fighter.name} has already held this turn, and must now act or pass."
    for deed, name in WHOLE_TURNS.items():
        if len(moves) > 1 and deed in moves:
            yield f"{name} takes the whole turn."
    if sum(isinstance(move, Invoke) for move in moves) > 1:
        yield "Only one action in a turn can be a power."
    if is_split(moves) and any(isinstance(move, Attack) and move.simple for move in moves):
        yield "A Simple or Extra Action Charm can't be used with a split pool."


def forced(ask: Ask, fighter: Fighter) -> Moves | None:
    """[recalled] Whoever gave up the turn to defend can only pass."""
    return (PASS,) if fighter.turn == "aborted" else None


def delay(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    """[core] A fighter may hold their action."""
    return HOLDS if HOLD in moves else DONE


def finish(ask: Ask, fighter: Fighter, moves: Moves) -> Fighter:
    """[core] The defences that were kept carry on the split's count."""
    if HOLD in moves:
        return fighter.but(turn="held")
    if FULL_DODGE in moves:
        return fighter.but(turn="taken", dodging=True)
    if kept := actions_kept(moves):
        strain = split_penalty(ask, moves, actions_taken(moves))
        return fighter.but(turn="taken", kept=kept, strain=strain)
    return fighter.but(turn="taken")
