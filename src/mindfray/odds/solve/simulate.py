"""Simulated odds. Fights run in fixed blocks, each with its own seed, so anyone can run any."""

import gc
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from random import Random
from typing import Any
from uuid import UUID, uuid4

import numpy as np

from mindfray.core import Track
from mindfray.odds.batch import endings
from mindfray.odds.batch.action_cache import ActionCache, Actions
from mindfray.odds.batch.arrays import keep_freed_memory
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Sampler
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop, LoopMaker, Policy
from mindfray.odds.batch.meter import Meter
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.result import DRAW, STALEMATE, Odds, Tally, ending, left_of, tracks_of
from mindfray.odds.workers import Progress, each_result
from mindfray.referee.autopilot import Pilot, Roller, StallGuard, play_out
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

BLOCK = 20_000
"""Fights that run side by side. The longest are costly, and a large block shares that cost out."""
PILOTED_BLOCK = 100
_MOST_ROWS_KEPT = 500_000
_FEW = 5_000
"""So few fights do not repay the action cache."""


@dataclass(frozen=True)
class Simulation:
    """A run of fights from one position."""

    encounter: Encounter
    position: Position
    fights: int
    seed: int
    pilots: Mapping[int, Pilot] = field(default_factory=dict)
    loop: LoopMaker = BatchLoop
    reads_cards: bool = False
    """Whether to find what each fighter has left."""

    def run(
        self,
        executor: Executor | None = None,
        progress: Progress | None = None,
        tables: StepTables | None = None,
    ) -> Odds:
        """`tables` from earlier work on this encounter give it a head start, and the same odds."""
        kept = _OnKeptTables(self, uuid4())
        if tables:
            kept.tables = tables.dropping((), Meter())
        tally = self.tally(self.block if self.pilots else kept, executor, progress)
        return tally.simulated(self.encounter, self.position, self.seed)

    def tally(
        self,
        block: Callable[..., Tally],
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> Tally:
        total = Tally()

        def report(done: int, size: int = 0) -> None:
            if progress:
                progress(round(total.total) + done, self.fights)

        # Only a block that runs in this process can report as it goes.
        work = partial(block, progress=None if executor else report)
        for counted in each_result(work, range(ceil(self.fights / self._block_size)), executor):
            total.add(counted)
            report(0)
        return total

    def block(self, number: int, progress: Progress | None = None) -> Tally:
        if self.pilots:
            return self._one_by_one(number)
        return self.together(number, StepTables(self.encounter), progress=progress)

    def together(
        self,
        number: int,
        tables: StepTables,
        policy: Policy | None = None,
        progress: Progress | None = None,
        actions: Actions | None = None,
    ) -> Tally:
        """One block. `actions` are those that earlier blocks listed with these tables."""
        generator, size = np.random.default_rng([self.seed, number]), self._size(number)
        loop = self.loop(Cast(Sampler(tables, generator), self.position), policy)
        by_tactics = self.loop is BatchLoop and not policy
        cached = size > _FEW and by_tactics and not self._has_powers_to_use
        advancer = ActionCache(loop, generator, actions or Actions()) if cached else loop
        run = FightingOut(loop, loop.start(size), advancer)
        for left in run.steps():
            if progress:
                progress(size - left, size)

        fights = run.fights()
        counted = endings.tally(loop.cast, fights)
        times, counts = np.unique(fights.time[fights.over()], return_counts=True)
        counted.lengths.update(
            zip((times + self.position.time).tolist(), counts.tolist(), strict=True)
        )
        counted.actions = run.actions
        if self.reads_cards and not number:
            counted.left = endings.left(loop.cast, fights)
        return counted

    def _one_by_one(self, number: int) -> Tally:
        ask, counted = Roller(self.encounter, Random(f"{self.seed} {number}")), Tally()
        cards: defaultdict[str, list[tuple[Track, ...]]] = defaultdict(list)
        for _ in range(self._size(number)):
            end = play_out(ask, self.position, self.pilots)
            if end.decided:
                counted.results[end.sides.index(end.winner) if end.winner else DRAW] += 1
                counted.lengths[end.time] += 1
            else:
                counted.results[STALEMATE] += 1
            for fighter in end.fighters:
                counted.endings[ending(ask, fighter)] += 1
                if self.reads_cards and end.decided and not (number or fighter.out):
                    cards[fighter.name].append(tracks_of(ask, fighter))
        counted.left = {name: left_of(each) for name, each in cards.items()}
        return counted

    def _size(self, number: int) -> int:
        return min(self._block_size, self.fights - number * self._block_size)

    @property
    def _has_powers_to_use(self) -> bool:
        """Then fighters come in too many states for the action cache."""
        sheets = (fighter.sheet for fighter in self.position.fighters)
        return any(power.use != "always" for sheet in sheets for power in sheet.known_powers())

    @property
    def _block_size(self) -> int:
        return PILOTED_BLOCK if self.pilots else BLOCK


class _OnKeptTables(threading.local):
    """Runs each block on the step tables of this thread's last. It gives what fresh ones would."""

    def __init__(self, simulation: Simulation, name: UUID) -> None:
        self._simulation, self._name = simulation, name
        self._start_afresh()

    def __call__(self, number: int, progress: Progress | None = None) -> Tally:
        if self.tables.rows() + len(self._actions.chance) > _MOST_ROWS_KEPT:
            self._start_afresh()
            gc.collect()  # The old tables refer to one another, and would pile up.
        return self._simulation.together(number, self.tables, None, progress, self._actions)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker is sent a copy with each block, and goes on with the one that it has."""
        return _in_this_worker, (self._simulation, self._name)

    def _start_afresh(self) -> None:
        self.tables, self._actions = StepTables(self._simulation.encounter), Actions()


_latest: dict[UUID, _OnKeptTables] = {}


def _in_this_worker(simulation: Simulation, name: UUID) -> _OnKeptTables:
    if name not in _latest:
        _latest.clear()
        _latest[name] = _OnKeptTables(simulation, name)
    return _latest[name]


class FightingOut:
    """Runs fights until each is over, or has reached the clock's limit."""

    def __init__(self, loop: BatchLoop, fights: Fights, advancer: BatchLoop | ActionCache) -> None:
        self.actions = 0
        self._loop, self._advancer = loop, advancer
        self._running = fights
        self._finished: list[Fights] = []
        keep_freed_memory()

    def steps(self) -> Iterator[int]:
        """Take one action in each fight at a time, and yield the number of fights left."""
        guard = StallGuard(len(self._loop.cast.names))
        while len(fights := self._running):
            late = fights.time > self._loop.clock.limit
            done = fights.over() | late
            left = len(fights) - int(np.count_nonzero(done))
            # A fight that is over just sits there, until enough are to be worth clearing out.
            if left < 0.9 * len(fights) or late.any():
                self._finished.append(fights.take(np.flatnonzero(done)))
                self._running = fights.take(np.flatnonzero(~done))
                continue
            # Each fight comes to be the first that is left, so watching that one is enough.
            guard.count_action(int(fights.time[done.argmin()]))
            self._advancer.advance(fights)
            self.actions += left
            yield left

    def keep(self, origins: int) -> None:
        """Give up all the fights, finished or not, but those of the first so many origins."""
        *self._finished, self._running = (
            each.take(np.flatnonzero(each.origin < origins))
            for each in (*self._finished, self._running)
        )

    def fights(self) -> Fights:
        """All the fights, as they stand."""
        return Fights.joined([*self._finished, self._running])
