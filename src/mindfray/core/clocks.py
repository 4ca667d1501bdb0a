"""The two ways that time passes. A system picks one and fills in its rules; the loop does the rest.

Each hook is run as one step, and takes `(ask, fighter)` unless it says otherwise.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Hook = Callable[..., Any]

CONTINUES, DONE, HOLDS = 0, 1, 2
"""What `System.delay` returns on a clock of rounds. Only an order that is rolled every round can be held."""


def unchanged(ask: Any, fighter: Any, *_: Any) -> Any:
    """The hook of a system that has nothing to do at this point."""
    return fighter


@dataclass(frozen=True, kw_only=True)
class Ticks:
    """Actions take time, and those on one tick are simultaneous.

    A tick runs: `deliver` for those due, `land` for all, `refresh` for those due, their actions, `land`.
    """

    unit: str = "tick"
    limit: int = 10_000
    join: Hook
    """A number, higher for the quicker."""
    first_tick: Hook
    """`(ask, best, own)`: how long a fighter waits, given the best `join` and their own."""
    refresh: Hook = unchanged
    land: Hook = unchanged
    """Apply whatever has been waiting inside the fighter."""
    aimed_at: Hook | None = None
    """The name of whoever the fighter's attack under way will reach, or None."""
    deliver: Hook | None = None
    """The exchange `(ask, attacker, target) -> (attacker, target)` by which that attack arrives."""
    precedence: Hook | None = None
    """A number from -1,000 to 1,000. Those on one tick act lowest first, rather than in any order."""
    step_in: Hook | None = None
    """`(ask, fighter, ticks_early)`: the fighter, if they may act before they are due, or else None."""


@dataclass(frozen=True, kw_only=True)
class Rounds:
    """Everyone takes a turn in order, and results apply at once. Each round opens with `refresh` for all."""

    unit: str = "round"
    limit: int = 500
    initiative: Hook
    """A number or a tuple of numbers. The highest goes first."""
    tiebreak: Hook | None = None
    """Rolled by those tied, again and again. A tie that no roll can break goes by file order."""
    every_round: bool = False
    refresh: Hook = unchanged
    leads: Hook | None = None
    """Whether an opening move has put the fighter at the head of the order."""
    side_follows: bool = False
    """Whether their allies come with them."""
    step_in: Hook | None = None
    """`(ask, fighter, 0)`: the fighter, if they may act before their place, or else None."""


Clock = Ticks | Rounds
