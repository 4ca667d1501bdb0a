"""Rows of outcomes with their chances, from which a whole column can be drawn at once."""

from collections.abc import Sequence
from itertools import accumulate, islice

import numpy as np

from mindfray.odds.batch.arrays import Floats, Growing, Ints


class Lottery:
    """Row r's outcomes are the `count[r]` that begin at `start[r]`."""

    def __init__(self) -> None:
        self.start, self.count = Growing(), Growing()
        self.chance = Growing(np.float64)
        self._cut, self._to_alias = Growing(np.float64), Growing()
        self._rows_aliased = 0

    @property
    def certain(self) -> bool:
        """Whether each row so far has one outcome, which then has the row's own number."""
        return len(self.chance.array) == len(self.start.array)

    def add_rows(self, counts: Sequence[int], chances: Sequence[float]) -> None:
        self.start.extend([*accumulate(counts[:-1], initial=len(self.chance.array))])
        self.count.extend(counts)
        self.chance.extend(chances)

    def sample(self, rows: Ints, uniform: Floats) -> Ints:
        """One outcome of each row, by Walker's alias method."""
        if self._rows_aliased < len(self.start.array):
            self._alias_new_rows()
        point = uniform * self.count.array.take(rows)
        outcomes: Ints = self.start.array.take(rows)
        outcomes += point.astype(np.int64)
        leap = self._to_alias.array.take(outcomes)
        leap *= point >= self._cut.array.take(outcomes)
        outcomes += leap
        return outcomes

    def _alias_new_rows(self) -> None:
        chances = iter(self.chance.array[len(self._cut) :].tolist())
        all_cuts, all_leaps = [], []
        for count in self.count.array[self._rows_aliased :].tolist():
            cuts, aliases = _alias_table([*islice(chances, count)])
            all_cuts += [place + cut for place, cut in enumerate(cuts)]
            all_leaps += [alias - place for place, alias in enumerate(aliases)]
        self._cut.extend(all_cuts)
        self._to_alias.extend(all_leaps)
        self._rows_aliased = len(self.start)


def _alias_table(chances: list[float]) -> tuple[list[float], list[int]]:
    """Vose's construction: slot i gives outcome i below its cut, and its alias above."""
    cuts = [chance * len(chances) for chance in chances]
    aliases = list(range(len(chances)))
    short = [slot for slot, cut in enumerate(cuts) if cut < 1]
    tall = [slot for slot, cut in enumerate(cuts) if cut >= 1]
    while short and tall:
        slot, donor = short.pop(), tall[-1]
        aliases[slot] = donor
        cuts[donor] -= 1 - cuts[slot]
        if cuts[donor] < 1:
            short.append(tall.pop())
    return cuts, aliases
