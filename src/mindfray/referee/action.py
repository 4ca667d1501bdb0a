"""An action, and what makes one legal. Play and the odds both run these checks."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mindfray.core import Aim, Fighter, Moves, System, Verb, When
from mindfray.core.ask import no_objections
from mindfray.core.errors import IllegalMove
from mindfray.core.moves import Move
from mindfray.core.powers.moves import is_attack
from mindfray.referee.encounter import Answerer

NO_ALLY = "There is no ally to do that for."
TOO_LATE_TO_OPEN = "That can only be done before anyone has taken a turn."


class CalledOff(IllegalMove):
    """An answerer's reply to a protest: this one move is wasted, and the action goes on."""


class CutShort(Exception):
    """An answerer ends a move part of the way through. These are its fighters as it leaves them."""

    def __init__(self, fighters: Sequence[Fighter[Any]]) -> None:
        self.fighters = fighters


class Action(NamedTuple):
    """All that a fighter does in one line: some moves, and the seat that each is aimed at."""

    actor: int
    moves: Moves
    targets: tuple[int | None, ...]

    @property
    def target(self) -> int | None:
        """The first seat that it is aimed at."""
        return next((target for target in self.targets if target is not None), None)


def aimed(
    system: System, actor: int, moves: Moves, target: int | None, foes: Sequence[int]
) -> Action:
    """The action that makes these moves on one target, or on all `foes` if a move spares none."""
    spelt_out: list[tuple[Any, int | None]] = []
    for move in moves:
        verb = system.verb(move)
        if verb.aim is Aim.SELF:
            spelt_out.append((move, None))
        else:
            spelt_out += [(move, foe) for foe in (foes if verb.spares_none else [target])]
    return Action(actor, tuple(move for move, _ in spelt_out), tuple(seat for _, seat in spelt_out))


def is_on_an_ally(system: System, moves: Moves) -> bool:
    return any(system.verb(move).aim is Aim.ALLY for move in moves)


def is_a_blow(system: System, move: Move) -> bool:
    """Whether a move can hit or miss. Where a system has no powers, any on a foe is taken to."""
    if system.powers:
        return is_attack(move)
    return system.verb(move).aim in (Aim.FOE, Aim.FOES)


def takes_turn(system: System, moves: Moves) -> bool:
    """Otherwise the action is free, and the clock does not move."""
    return any(system.verb(move).when is When.TURN for move in moves)


def is_opening(system: System, moves: Moves) -> bool:
    opens = any(system.verb(move).when is When.OPENING for move in moves)
    return opens and not takes_turn(system, moves)


def check_turn(ask: Answerer, fighter: Fighter[Any], moves: Moves) -> None:
    """Protest at whatever is illegal about a declared turn as a whole."""
    for reason in ask.encounter.system.objections(ask.quietly(), fighter, moves):
        ask.protest(reason)


def make_move(verb: Verb, ask: Answerer, *fighters_and_move: Any) -> Any:
    """The verb's exchange, after a protest at whatever is illegal about the move."""
    if verb.objections is not no_objections:
        ask.run(_check_move, verb.objections, *fighters_and_move)
    return verb.exchange(ask, *fighters_and_move)


def _check_move(ask: Answerer, objections: Any, *fighters_and_move: Any) -> None:
    for reason in objections(ask.quietly(), *fighters_and_move):
        ask.protest(reason)
