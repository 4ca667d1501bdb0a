"""Common random numbers: fights that differ in one decision, and have the same luck ever after.

A roll is keyed by the fight's *luck*, the fighter, the kind of occasion, how many of those that
fighter has had, and the step's place in it. The key gives a quantile, so a roll that is good in one
fight is good in its twin, even with another pool or against another defence.
"""

from collections import defaultdict
from collections.abc import Hashable

import numpy as np

from mindfray.odds.batch.arrays import Floats, Growing, Ints, fingerprint, scrambled, top_bits
from mindfray.odds.batch.columns import Sampler
from mindfray.odds.batch.lottery import Lottery
from mindfray.odds.batch.step_tables import StepTable, StepTables

_FLOAT_BITS = 53


class SameDice(Sampler):
    """Each fight by itself is as random as any, since none of them meets a key twice."""

    def __init__(self, tables: StepTables, seed: int) -> None:
        super().__init__(tables, np.random.default_rng(seed))
        self._salts: defaultdict[Hashable, int] = defaultdict(self._new_salt)
        self._quantiles: dict[Lottery, _Quantiles] = {}
        self._steps = 0

    def for_rules(self, tables: StepTables) -> "SameDice":
        """The same dice, for another encounter of the same system."""
        dice = SameDice(tables, 0)
        dice._salts = self._salts
        return dice

    def deal(self, lucks: Ints, seats: int) -> None:
        """Begin fights whose origins are 0, 1, 2... Those of one luck will roll alike."""
        self._lucks = lucks
        self._had: defaultdict[Hashable, Ints] = defaultdict(
            lambda: np.zeros(seats * len(lucks), np.int64)
        )

    def hand_dice_to(self, origins: Ints, cells: Ints, occasion: Hashable) -> None:
        self._seats = cells // len(origins)
        self._origins = origins.take(cells - self._seats * len(origins))
        places, had = self._seats * len(self._lucks) + self._origins, self._had[occasion]
        self._counts = had[places] = had.take(places) + 1
        self._occasion, self._steps = occasion, 0

    def draw(self, lottery: Lottery, rows: Ints) -> Ints:
        """One outcome for each of the fights that were dealt, before anybody has rolled."""
        return self._at_quantile(lottery, rows, [self._lucks], "deal")

    def _take(self, table: StepTable, rows: Ints) -> tuple[Ints, None]:
        self._steps += 1
        if table.certain:
            return rows, None
        keys = [self._lucks.take(self._origins), self._seats, self._counts]
        return self._at_quantile(table, rows, keys, (self._occasion, self._steps)), None

    def _at_quantile(self, lottery: Lottery, rows: Ints, keys: list[Ints], roll: Hashable) -> Ints:
        mixed = scrambled(scrambled(fingerprint(keys) + self._salts[roll]))
        if lottery not in self._quantiles:
            self._quantiles[lottery] = _Quantiles(lottery)
        return self._quantiles[lottery].at(rows, top_bits(mixed, _FLOAT_BITS) / 2**_FLOAT_BITS)

    def _new_salt(self) -> int:
        return int(self.generator.integers(2**63))


class _Quantiles:
    """A lottery's running total of chances. Each row adds 1, so row r's lie from r to r + 1."""

    def __init__(self, lottery: Lottery) -> None:
        self._lottery, self._totals = lottery, Growing(np.float64)
        self._rows = 0

    def at(self, rows: Ints, quantiles: Floats) -> Ints:
        lottery = self._lottery
        if self._rows < len(lottery.start):
            self._totals.extend(self._rows + lottery.chance.array[len(self._totals) :].cumsum())
            self._rows = len(lottery.start)
        first = lottery.start.array.take(rows)
        last = first + lottery.count.array.take(rows) - 1
        outcomes: Ints = self._totals.array.searchsorted(rows + quantiles).clip(first, last)
        return outcomes
