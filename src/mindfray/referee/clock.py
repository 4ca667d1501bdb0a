"""The clock's arithmetic, which play and the odds share.

A fighter's `due` is the ticks until they act, or their place in the round. The functions on
`Numbers` use nothing but operators, so each serves one fight or a column of thousands.
"""

from collections.abc import Sequence
from typing import Any

from mindfray.core import CONTINUES, HOLDS, Rounds, Ticks
from mindfray.core.clocks import Clock

Numbers = Any
"""An integer, or a NumPy array of them."""

NEVER = 1 << 20
"""When a fighter who is out is due."""
LAP = 256
"""On a clock of rounds, added to the place of a fighter whose turn is over."""


def is_due(clock: Clock, due: Numbers) -> Numbers:
    """Whether a fighter has yet to act in this tick or round."""
    return due < (1 if isinstance(clock, Ticks) else LAP)


def is_refreshed(clock: Clock, due: Numbers) -> Numbers:
    """Whether a new tick or round refreshes a fighter."""
    return due < (1 if isinstance(clock, Ticks) else NEVER)


def after_action(clock: Clock, due: Numbers, delay: Numbers, last_due: Numbers) -> Numbers:
    """When a fighter is next due. One who holds goes behind the last who is still due."""
    if isinstance(clock, Ticks):
        return _either(delay == CONTINUES, due, delay)
    behind = _either(last_due + 1 < LAP, last_due + 1, LAP - 1)
    done = due % LAP + LAP
    return _either(delay == CONTINUES, due, _either(delay == HOLDS, behind, done))


def time_to_pass(clock: Clock, soonest: Numbers) -> Numbers:
    """The ticks or rounds that go by before the soonest fighter is due."""
    return soonest if isinstance(clock, Ticks) else soonest // LAP


def after_passing(clock: Clock, due: Numbers, time: Numbers) -> Numbers:
    """When a fighter is due, once this many ticks or rounds have gone by."""
    passed = time if isinstance(clock, Ticks) else time * LAP
    return due - passed * (due < NEVER)


def reordered(dues: Sequence[int], order: Sequence[int]) -> tuple[int, ...]:
    """Put seats in this order within the round. Whoever has had their turn has still had it."""
    changed = list(dues)
    for place, seat in enumerate(order):
        turn_is_over = LAP <= dues[seat] < NEVER
        changed[seat] = place + LAP if turn_is_over else place
    return tuple(changed)


def leaders_first(
    clock: Rounds, dues: Sequence[int], leading: Sequence[int], sides: Sequence[str]
) -> tuple[int, ...]:
    """After an opening move, the seats that are `leading` go to the head of the order."""
    ahead = {seat for seat, leads in enumerate(leading) if leads}
    if clock.side_follows:
        leading_sides = {sides[seat] for seat in ahead}
        ahead = {seat for seat, side in enumerate(sides) if side in leading_sides}
    standing = [seat for seat, due in enumerate(dues) if due < NEVER]
    return reordered(dues, sorted(standing, key=lambda seat: (seat not in ahead, dues[seat])))


def _either(condition: Numbers, then: Numbers, otherwise: Numbers) -> Numbers:
    return otherwise + condition * (then - otherwise)
