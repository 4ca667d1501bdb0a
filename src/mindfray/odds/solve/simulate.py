"""Simulated odds. Fights run in fixed blocks, each with its own seed, so it does not matter who runs which."""

import gc
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import numpy as np

from mindfray.odds.batch import endings
from mindfray.odds.batch.action_cache import ActionCache
from mindfray.odds.batch.columns import Sampler
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop, Policy
from mindfray.odds.batch.packing import Overflow
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.result import DRAW, STALEMATE, Odds, Tally, ending
from mindfray.odds.workers import Progress, each_result
from mindfray.referee.autopilot import Pilot, Roller, play_out
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

BLOCK = 20_000
"""Fights that run side by side. The longest of them are costly, and a large block shares that cost out."""
PILOTED_BLOCK = 100
_LARGE_ARRAY = 30 * 2**20
_FEW = 5_000
"""So few fights do not repay learning habits."""


@dataclass(frozen=True)
class Simulation:
    """A run of fights from one position."""

    encounter: Encounter
    position: Position
    fights: int
    seed: int
    pilots: Mapping[int, Pilot] = field(default_factory=dict)

    def run(self, executor: Executor | None = None, progress: Progress | None = None) -> Odds:
        return self.tally(self.block, executor, progress).simulated(
            self.encounter, self.position, self.seed
        )

    def tally(
        self,
        block: Callable[[int], Tally],
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> Tally:
        total = Tally()
        for counted in each_result(block, range(-(-self.fights // self._block_size)), executor):
            total.add(counted)
            if progress:
                progress(round(total.total), self.fights)
        return total

    def block(self, number: int) -> Tally:
        if number and not self.pilots:
            gc.collect()  # The last block's tables refer to one another, and would otherwise pile up.
        if not self.pilots:
            with suppress(Overflow):
                return self.together(number, StepTables(self.encounter))
        return self._one_by_one(number)

    def together(self, number: int, tables: StepTables, policy: Policy | None = None) -> Tally:
        generator, size = np.random.default_rng([self.seed, number]), self._size(number)
        loop = BatchLoop(Sampler(tables, generator), self.position, policy)
        advance = (
            ActionCache(loop, generator).advance if size > _FEW and not policy else loop.advance
        )
        fights, actions = fight_out(loop, loop.start(size), advance)
        counted = endings.tally(loop, fights)
        times, counts = np.unique(
            fights.time[loop.over(fights)] + self.position.time, return_counts=True
        )
        counted.lengths.update(zip(times.tolist(), counts.tolist(), strict=True))
        counted.actions = actions
        return counted

    def _one_by_one(self, number: int) -> Tally:
        ask, counted = Roller(self.encounter, Random(f"{self.seed} {number}")), Tally()
        for _ in range(self._size(number)):
            end = play_out(ask, self.position, self.pilots)
            counted.results[
                end.sides.index(end.winner) if end.winner else DRAW if end.decided else STALEMATE
            ] += 1
            if end.decided:
                counted.lengths[end.time] += 1
            for fighter in end.fighters:
                counted.endings[ending(ask, fighter)] += 1
        return counted

    def _size(self, number: int) -> int:
        return min(self._block_size, self.fights - number * self._block_size)

    @property
    def _block_size(self) -> int:
        return PILOTED_BLOCK if self.pilots else BLOCK


def fight_out(
    loop: BatchLoop, fights: Fights, advance: Callable[[Fights], None]
) -> tuple[Fights, int]:
    """The fights once each fight is over or has run to the clock's limit, and the number of actions taken."""
    # Freeing one large array makes glibc keep freed memory, where it would give back and fault in every column.
    np.empty(_LARGE_ARRAY, np.uint8)
    finished, actions = [], 0
    while len(fights):
        late = fights.time > loop.clock.limit
        done = loop.over(fights) | late
        count = int(np.count_nonzero(done))
        # A fight that is over just sits there, so they are cleared out only when that is worth the copying.
        if count * 10 > len(fights) or late.any():
            finished.append(fights.take(np.flatnonzero(done)))
            fights = fights.take(np.flatnonzero(~done))
            continue
        advance(fights)
        actions += len(fights) - count
    return Fights.joined(finished), actions
