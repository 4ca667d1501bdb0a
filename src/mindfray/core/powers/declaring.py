"""What a system declares, so that powers and house rules work in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from mindfray.core.ask import Ask, F, Objections, R, Role, no_objections
from mindfray.core.clocks import Hook, unchanged
from mindfray.core.moves import Move
from mindfray.core.power_data import Power
from mindfray.core.powers.moves import Invoke


class Total(NamedTuple):
    """Something that a power can add to."""

    key: str
    help: str
    whose: Role = Role.ACTOR
    """Whose powers count, in a rule about two fighters."""
    unseen_worth: float = 0
    """If one attack between fresh fighters does not show it: a point's worth, in attacks."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Resource(Generic[R, F]):
    """Something that a power can cost, restore or drain."""

    key: str
    help: str
    left: Hook[R, F, int]
    most: Hook[R, F, int]
    spend: Callable[[Ask[R], F, int], F]
    restore: Callable[[Ask[R], F, int], F]
    """It is never given more than is missing."""
    drain: Callable[[Ask[R], F, int], F] | None = None
    """If losing it to a foe is not like spending it. It is never given more than is left."""
    kept: int = 0
    """How much a cost must leave."""
    worth: float = 1
    """What one point is worth to a tactic, in the system's `vigour`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Powers(Generic[R, F]):
    """A system that has these gains the verbs `invoke`, `afflict` and `aid`, and the choice `ward`.

    Its attacks have a `using` field, miss if `ask.is_negated()`, and pass a hit to `struck`.
    """

    totals: Sequence[Total] = ()
    resources: Sequence[Resource[R, F]] = ()
    act: Callable[[Ask[R], F, Invoke], F] = unchanged
    """A step: what taking an action costs a fighter, besides the power's own cost and the delay."""
    objections: Callable[[Ask[R], F, Invoke], Objections] = no_objections
    """To taking that action."""
    carried: Callable[[Any, Move], Iterable[str]] = lambda sheet, move: ()
    """Given a sheet and a move: the names of any powers that the move's other options call on."""
    bound: Callable[[Any, Power], bool] = lambda sheet, power: False
    """Whether only the move that carries it can use it. Your own tactics and menu then weigh it."""
    rank: Callable[[Ask[R], F, Power], int] | None = None
    """Where powers are gained at a rank: the one that the fighter holds this at, or 0."""
    gain: Callable[[Ask[R], F, Move], F] = unchanged
    """The fighter at any rank that a move buys. Its powers are checked and used after that."""
    is_busy: Hook[R, F, bool] = lambda ask, fighter: False
    """Whether a fighter who is due is only waiting for an earlier action, so has no new turn."""
    sparring: Callable[[Ask[R], F, F], Iterable[tuple[F, F, Move, float]]] | None = None
    """Where fresh fighters are not ready to attack: a few typical attacks, for weighing powers.

    Each is the attacker and the target as it would find them, its move, and how often it comes.
    """
    stands_for: str = ""
    """Where an action is only part of a turn: the verb whose place it takes in a tactic's."""
    attacks_in_a_turn: float = 1
    """Roughly, for a tactic that weighs an effect that lasts."""

    def resource(self, key: str) -> Resource[R, F]:
        return next(each for each in self.resources if each.key == key)
