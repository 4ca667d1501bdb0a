"""Turn order for a fights: sampled for each fight, or as the joint distribution of everyone's initiative."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import factorial, prod
from typing import Any

import numpy as np

from mindfray.core import Rounds
from mindfray.core.clocks import Hook
from mindfray.odds.batch.arrays import Ints, Mask, distinct, fingerprint, spread
from mindfray.odds.batch.columns import Batch, Cells, Outcomes
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.step_tables import Kind
from mindfray.referee.clock import NEVER
from mindfray.referee.encounter import Answerer

Ranks = tuple[tuple[int, float], ...]
"""One fighter's possible results, with their probabilities."""
Order = tuple[int, ...]
_LOWEST = -(1 << 60)


def _rank(ask: Answerer, fighter: Any, hook: Hook | None) -> int:
    """A roll for order, as one number that sorts as its tuple would."""
    result = hook(ask, fighter) if hook else 0
    rank = 0
    for part in result if isinstance(result, tuple) else (result,):
        rank = rank * 4096 + part
    return rank


def sample_order(ask: Batch, clock: Rounds, fights: Fights, rows: Ints) -> None:
    """Roll initiative in these rows, and then tiebreaks until no tie is left that a roll could break."""
    hook: Hook | None = clock.initiative
    places = np.zeros((len(fights.due), len(rows)), np.int64)
    while len(rows):
        fighters, standing = fights.fighters[:, rows], fights.due[:, rows] < NEVER
        rolling = Cells(Kind.FIGHTER, fighters[standing])
        ranks = np.full(fighters.shape, _LOWEST)
        ranks[standing] = ask.tables.numbers(ask.step(_rank, rolling, hook).results[0])
        loose = standing.copy()
        if hook is clock.tiebreak:
            table, table_rows, _ = ask.look_up(_rank, (rolling, hook))
            loose[standing] = table.count.array[table_rows] > 1

        order = np.lexsort((-ranks, places), axis=0)
        places, ranks = np.take_along_axis(places, order, 0), np.take_along_axis(ranks, order, 0)
        loose = np.take_along_axis(loose, order, 0)
        tied = (places[1:] == places[:-1]) & (ranks[1:] == ranks[:-1])
        back = np.argsort(order, axis=0)
        fights.due[:, rows] = np.where(standing, back, NEVER)

        again: Mask = (tied & (loose[1:] | loose[:-1])).any(axis=0) & (clock.tiebreak is not None)
        places = np.concatenate([np.zeros((1, len(rows)), np.int64), np.cumsum(~tied, axis=0)])
        rows, places, hook = (
            rows[again],
            np.take_along_axis(places, back, 0)[:, again],
            clock.tiebreak,
        )


def every_order(ask: Batch, clock: Rounds, fights: Fights, rows: Ints) -> None:
    """Fork these rows over every order that initiative can give."""
    fighters, standing = fights.fighters[:, rows], fights.due[:, rows] < NEVER
    rolls = []
    for hook in (clock.initiative, clock.tiebreak):
        table, found, _ = ask.look_up(_rank, (Cells(Kind.FIGHTER, fighters[standing]), hook))
        table_rows = np.full(fighters.shape, -1)
        table_rows[standing] = found
        rolls.append((table, table_rows))

    def ranks(which: int, seat: int, row: int) -> Ranks:
        table, table_rows = rolls[which]
        first = table.start.array[table_rows[seat, row]]
        span = slice(first, first + table.count.array[table_rows[seat, row]])
        return tuple(
            zip(
                ask.tables.numbers(table.result.array[span]).tolist(),
                table.chance.array[span].tolist(),
                strict=True,
            )
        )

    firsts, group = distinct(fingerprint([*rolls[0][1], *rolls[1][1]]))
    dues, counts = [], []
    chances: list[float] = []
    for row in firsts:
        seats = np.flatnonzero(standing[:, row]).tolist()
        ask.tables.meter.hold(factorial(len(seats)) * 2 ** len(seats), len(seats))
        orders = _orders(
            *(tuple((seat, ranks(which, seat, row)) for seat in seats) for which in (0, 1))
        )
        dues += [
            [order.index(s) if s in order else NEVER for s in range(len(fighters))]
            for order in orders
        ]
        chances += orders.values()
        counts.append(len(orders))
    sizes = np.array(counts)
    ask.tables.meter.hold(int(sizes[group].sum()), len(fighters))
    source, branch = spread((np.cumsum(sizes) - sizes)[group], sizes[group])
    rows = fights.fork(rows, Outcomes([], source, np.array(chances)[branch]))
    fights.due[:, rows] = np.array(dues, np.int32)[branch].T


Rolls = tuple[tuple[int, Ranks], ...]


@lru_cache(maxsize=256)
def _orders(rolls: Rolls, tiebreaks: Rolls, breaking: bool = False) -> Mapping[Order, float]:
    """The distribution of the order of some seats, built from the highest result down.

    While `breaking` a tie, a roll that leaves everyone still tied is as if it had not been made.
    """
    chances = {seat: dict(ranks) for seat, ranks in rolls}
    partial: dict[Order, float] = {(): 1.0}
    for level in sorted({rank for ranks in chances.values() for rank in ranks}, reverse=True):
        extended: dict[Order, float] = defaultdict(float)
        for ahead, chance in partial.items():
            able = [seat for seat in chances if seat not in ahead and level in chances[seat]]
            for picks in product((False, True), repeat=len(able)):
                tied = [seat for seat, picked in zip(able, picks, strict=True) if picked]
                if breaking and len(tied) == len(chances):
                    continue
                weight = chance * prod(chances[seat][level] for seat in tied)
                among = tuple(each for each in tiebreaks if each[0] in tied)
                for order, share in (
                    _orders(among, among, True).items() if len(tied) > 1 else [(tied, 1.0)]
                ):
                    extended[(*ahead, *order)] += weight * share
        partial = extended
    whole = {order: chance for order, chance in partial.items() if len(order) == len(chances)}
    total = sum(whole.values())
    return {order: chance / total for order, chance in whole.items()} or {tuple(chances): 1.0}
