"""Share out the time for rollouts: a few for every candidate, and the rest for the hopeful ones."""

import time
from math import ceil

from mindfray.odds.batch.arrays import Ints
from mindfray.odds.lab.rollouts import Rolled, Rollouts
from mindfray.odds.lab.standings import Standings
from mindfray.odds.workers import Progress

_FIRST_BATCH, _LARGEST_BATCH = 3_000, 30_000
_FIGHTERS_IN_THE_FIRST_BATCH, _FIGHTERS_IN_A_BATCH = 15_000, 300_000
_LEAST_SECONDS = 1.5
"""The first batch is given this long, however little time is asked for."""
_GRACE = 0.4
"""The share of the time by which a batch may overrun, sooner than be lost."""
_OPTIMISM = 2.5
"""A batch's cost grows more slowly than its size, and one that is too large is cut down."""


class Race:
    def __init__(self, rollouts: Rollouts) -> None:
        self._rollouts = rollouts
        self._fighters = len(rollouts.loop.cast.names)
        self._start_afresh()

    def run(self, seconds: float, progress: Progress | None, began: float) -> Standings:
        """Go on until about so long after it `began`, or until the matter is settled."""
        if self.standings.unfinished:
            self._start_afresh()
        is_first = not self.standings.each
        longest = max(seconds, time.monotonic() - began + _LEAST_SECONDS) if is_first else seconds

        def keep_going() -> bool:
            share = (time.monotonic() - began) / longest
            if progress:
                progress(min(100, int(100 * share)), 100)
            return share < (1 if is_first else 1 + _GRACE)

        while len(contenders := self.standings.contenders()):
            batch_began = time.monotonic()
            if is_first:
                size, deadline = self._first_size(seconds), began + longest
            else:
                size, deadline = self._next_size(began + seconds - batch_began), began + seconds
            if not size:
                break
            firsts, copies = self.standings.counts[contenders], ceil(size / len(contenders))
            rolled = self._rollouts.fight(contenders, firsts, copies, deadline, keep_going)
            if is_first or not rolled.unfinished.any():
                self._record(contenders, rolled, time.monotonic() - batch_began)
            if rolled.unfinished.any():
                break
            is_first = False
        return self.standings

    def _start_afresh(self) -> None:
        self.standings = Standings(len(self._rollouts.decision.candidates))

    def _record(self, contenders: Ints, rolled: Rolled, seconds: float) -> None:
        self.standings.add(contenders, rolled)
        self._last_size, self._last_seconds = rolled.worth.size, max(seconds, 1e-6)

    def _first_size(self, seconds: float) -> int:
        size = min(_FIRST_BATCH, _FIGHTERS_IN_THE_FIRST_BATCH // self._fighters)
        return size if seconds >= _LEAST_SECONDS else size // 3

    def _next_size(self, seconds_left: float) -> int:
        """A fight's cost is in its longest rollouts, so a few large batches beat many small."""
        like_the_last = seconds_left / self._last_seconds
        if like_the_last < 1 / 3:
            return 0
        doubled_twice = 3 * int(self.standings.counts.sum())
        hoped = int(self._last_size * like_the_last * (_OPTIMISM if self._is_small else 0.9))
        return min(hoped, doubled_twice, _LARGEST_BATCH, _FIGHTERS_IN_A_BATCH // self._fighters)

    @property
    def _is_small(self) -> bool:
        """Whether the last batch's time went mostly on overheads."""
        return self._last_size <= 2 * _FIRST_BATCH
