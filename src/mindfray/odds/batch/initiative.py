"""Turn order for a batch: sampled for each fight, or as the distribution of every order."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import factorial, prod
from typing import Any

import numpy as np

from mindfray.core import Rounds
from mindfray.core.clocks import Rank
from mindfray.odds.batch.arrays import Ints, Mask, distinct, fingerprint, spread
from mindfray.odds.batch.columns import Batch, Cells, Outcomes
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.step_tables import Rule, StepTable
from mindfray.referee.clock import NEVER

Results = tuple[tuple[Rank, float], ...]
"""One fighter's possible results, with their probabilities."""
Rolls = tuple[tuple[int, Results], ...]
"""The results of each of some seats."""
Order = tuple[int, ...]


def sample_order(ask: Batch, clock: Rounds, fights: Fights, rows: Ints) -> None:
    """Roll initiative in these rows, and then tiebreaks until no roll could part those tied."""
    standing = fights.due.take(rows, axis=1) < NEVER
    rolling, roll = standing, clock.initiative
    levels = np.where(standing, 0, 1)
    """Seats on one level are tied so far, and a lower level goes first."""
    while len(rows):
        cells = _cells(fights, rows, rolling)
        rollers = fights.at(cells)
        ask.hand_dice_to(fights.origin, cells, roll)
        ranks = np.zeros(rolling.shape, np.int64)
        ranks[rolling] = ask.tables.ranks(ask.step(roll, rollers).results[0])
        order, tied, levels = _sorted(levels * (ranks.max() + 1) - ranks)
        fights.due[:, rows] = np.where(
            standing, _by_seat(order, np.arange(len(order))[:, None]), NEVER
        )
        if clock.tiebreak is None:
            return

        breakable = rolling.copy()
        if roll is clock.tiebreak:  # Those who have only one result will never be parted.
            table, found = ask.look_up(roll, rollers)
            breakable[rolling] = table.count.array.take(found) > 1
        breakable = np.take_along_axis(breakable, order, 0)
        again = (tied & (breakable[1:] | breakable[:-1])).any(axis=0)
        in_a_tie = np.zeros(order.shape, bool)
        in_a_tie[1:] |= tied
        in_a_tie[:-1] |= tied
        rolling = (_by_seat(order, in_a_tie) & standing)[:, again]
        rows, standing, levels = rows[again], standing[:, again], levels[:, again]
        roll = clock.tiebreak


def _cells(fights: Fights, rows: Ints, chosen: Mask) -> Ints:
    cells: Ints = fights.cells(np.arange(len(chosen))[:, None], rows)[chosen]
    return cells


def _sorted(keys: Ints) -> tuple[Ints, Mask, Ints]:
    """Each row's seats by key, whether each ties with the next, and every seat's new level."""
    order = keys.argsort(axis=0, kind="stable")
    keys = np.take_along_axis(keys, order, 0)
    tied = keys[1:] == keys[:-1]
    levels = np.zeros(keys.shape, np.int64)
    np.cumsum(~tied, axis=0, out=levels[1:])
    return order, tied, _by_seat(order, levels)


def _by_seat(order: Ints, by_place: Any) -> Any:
    by_seat = np.empty(order.shape, by_place.dtype)
    np.put_along_axis(by_seat, order, by_place, 0)
    return by_seat


def every_order(ask: Batch, clock: Rounds, fights: Fights, rows: Ints) -> None:
    """Fork these rows over every order that initiative can give."""
    standing = fights.due.take(rows, axis=1) < NEVER
    rollers = fights.at(_cells(fights, rows, standing))
    initiative = _Listed(ask, clock.initiative, rollers, standing)
    tiebreak = _Listed(ask, clock.tiebreak or _no_tiebreak, rollers, standing)

    firsts, group = distinct(fingerprint([*initiative.rows, *tiebreak.rows]))
    dues, counts = [], []
    chances: list[float] = []
    for row in firsts:
        seats = np.flatnonzero(standing[:, row]).tolist()
        ask.tables.meter.hold(factorial(len(seats)) * 2 ** len(seats), len(seats))
        orders = _orders(initiative.rolls(seats, row), tiebreak.rolls(seats, row))
        dues += [_places(order, len(standing)) for order in orders]
        chances += orders.values()
        counts.append(len(orders))

    sizes = np.array(counts)
    ask.tables.meter.hold(int(sizes[group].sum()), len(standing))
    source, branch = spread((np.cumsum(sizes) - sizes)[group], sizes[group])
    rows = fights.fork(rows, Outcomes([], source, np.array(chances)[branch]))
    fights.due[:, rows] = np.array(dues, np.int32)[branch].T


class _Listed:
    """Every result of one roll, for each standing seat of some rows."""

    def __init__(self, ask: Batch, roll: Rule, rollers: Cells, standing: Mask) -> None:
        self._table: StepTable
        self._table, found = ask.look_up(roll, rollers)
        self._values = ask.tables.values
        self.rows = np.full(standing.shape, -1)
        self.rows[standing] = found

    def rolls(self, seats: list[int], row: int) -> Rolls:
        return tuple((seat, self._results(self.rows[seat, row])) for seat in seats)

    def _results(self, row: int) -> Results:
        table = self._table
        span = slice(table.start.array[row], table.start.array[row] + table.count.array[row])
        results = [self._values[each] for each in table.value.array[span].tolist()]
        return tuple(zip(results, table.chance.array[span].tolist(), strict=True))


def _no_tiebreak(ask: object, fighter: object) -> int:
    return 0


def _places(order: Order, seats: int) -> list[int]:
    return [order.index(seat) if seat in order else NEVER for seat in range(seats)]


@lru_cache(maxsize=256)
def _orders(rolls: Rolls, tiebreaks: Rolls, breaking: bool = False) -> Mapping[Order, float]:
    """The distribution of the order of some seats, built from the highest result down.

    While `breaking` a tie, a roll that leaves everyone still tied is as if it had not been made.
    """
    chances = {seat: dict(results) for seat, results in rolls}
    every_result: set[Any] = {result for results in chances.values() for result in results}
    partial: dict[Order, float] = {(): 1.0}
    for level in sorted(every_result, reverse=True):
        extended: dict[Order, float] = defaultdict(float)
        for ahead, chance in partial.items():
            able = [seat for seat in chances if seat not in ahead and level in chances[seat]]
            for picks in product((False, True), repeat=len(able)):
                tied = tuple(seat for seat, picked in zip(able, picks, strict=True) if picked)
                if breaking and len(tied) == len(chances):
                    continue
                weight = chance * prod(chances[seat][level] for seat in tied)
                for order, share in _untied(tied, tiebreaks).items():
                    extended[(*ahead, *order)] += weight * share
        partial = extended
    whole = {order: chance for order, chance in partial.items() if len(order) == len(chances)}
    if not whole:  # No roll can part them, so they go in file order.
        return {tuple(chances): 1.0}
    parted = sum(whole.values()) if breaking else 1
    return {order: chance / parted for order, chance in whole.items()}


def _untied(tied: Order, tiebreaks: Rolls) -> Mapping[Order, float]:
    if len(tied) < 2:
        return {tied: 1.0}
    theirs = tuple(each for each in tiebreaks if each[0] in tied)
    return _orders(theirs, theirs, breaking=True)
