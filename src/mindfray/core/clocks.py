"""The two ways that time passes. A system picks one and fills in its rules; the loop does the rest.

Each hook is run as one step, unless it is marked as an `exchange`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from mindfray.core.ask import Ask, F, R, T

Hook = Callable[[Ask[R], F], T]
"""A rule about one fighter."""
Delivery = Callable[[Ask[R], F, F], tuple[F, F]]
"""The exchange by which an attack under way arrives: the attacker and the target, in and out."""
StepIn = Callable[[Ask[R], F, int], F | None]
"""Given how many ticks early it is: the fighter, if they may act now, or else None."""
Rank = int | tuple[int, ...]

CONTINUES, DONE, HOLDS = 0, 1, 2
"""What `System.delay` returns on a clock of rounds. Only an order rolled each round is held."""


def unchanged(ask: Ask[Any], fighter: F, *_: object) -> F:
    """The hook of a system that has nothing to do at this point."""
    return fighter


@dataclass(frozen=True, kw_only=True)
class Ticks(Generic[R, F]):
    """Actions take time, and those on one tick are simultaneous.

    A tick runs: `deliver` for those due, `land` for all, `refresh` for those due, their actions,
    and `land` again.
    """

    unit: str = "tick"
    limit: int = 10_000
    join: Hook[R, F, int]
    """Higher for the quicker."""
    first_tick: Callable[[Ask[R], int, int], int]
    """How long a fighter waits, given the best `join` and their own."""
    refresh: Hook[R, F, F] = unchanged
    land: Hook[R, F, F] = unchanged
    """Apply whatever has been waiting inside the fighter."""
    aimed_at: Hook[R, F, str | None] | None = None
    """The name of whoever the fighter's attack under way will reach, or None."""
    deliver: Delivery[R, F] | None = None
    precedence: Hook[R, F, int] | None = None
    """From -1,000 to 1,000. Those on one tick act lowest first, rather than in any order."""
    step_in: StepIn[R, F] | None = None


@dataclass(frozen=True, kw_only=True)
class Rounds(Generic[R, F]):
    """Everyone takes a turn in order, and results apply at once.

    Each round opens with `refresh` for all.
    """

    unit: str = "round"
    limit: int = 500
    initiative: Hook[R, F, Rank]
    """The highest goes first."""
    tiebreak: Hook[R, F, Rank] | None = None
    """Rolled by those tied, again and again. A tie that no roll can break goes by file order."""
    every_round: bool = False
    refresh: Hook[R, F, F] = unchanged
    leads: Hook[R, F, bool] | None = None
    """Whether an opening move has put the fighter at the head of the order."""
    side_follows: bool = False
    """Whether their allies come with them."""
    step_in: StepIn[R, F] | None = None
    """It is always told 0 ticks."""


Clock = Ticks[R, F] | Rounds[R, F]
