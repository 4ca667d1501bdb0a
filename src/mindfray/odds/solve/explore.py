"""Find every state that a fight can reach, and the chance of each step between them."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mindfray.core import Rounds
from mindfray.odds.batch.arrays import (
    Floats,
    Growing,
    Index,
    Ints,
    distinct,
    fingerprint,
    keep_freed_memory,
)
from mindfray.odds.batch.cast import standing
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.meter import Budget, Meter
from mindfray.odds.batch.packing import LedgerRead, Roster, ledgers
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.result import ending
from mindfray.odds.workers import Progress
from mindfray.referee.clock import LAP, NEVER
from mindfray.referee.encounter import Encounter

T = TypeVar("T")
_FIRST_BATCH = 64
_BRANCHES_A_BATCH = 60_000


def without_ledgers(encounter: Encounter, budget: Budget, work: Callable[[StepTables], T]) -> T:
    """Do some exact work with as few ledgers in the state as the rules turn out to allow."""
    tables = StepTables(encounter, ledgers(encounter.system.fighter), Meter(budget))
    while True:
        try:
            return work(tables)
        except LedgerRead as read:
            tables = tables.dropping(tables.dropped - {read.name}, tables.meter)


class Edges(NamedTuple):
    origin: NDArray[np.int32]
    state: NDArray[np.int32]
    chance: Floats
    time: NDArray[np.int32]


class States:
    """The states met so far, numbered in the order that they were met."""

    def __init__(self, loop: BatchLoop) -> None:
        self._loop, self._meter = loop, loop.tables.meter
        self._index = Index()
        self._fighters, self._due = Roster(), Growing(np.int32)
        self._fresh, self._opening = Growing(bool), Growing(bool)
        self._typical, self._typical_of = Roster(), Growing()
        """One fighter for each way of ending, and their place by that ending's id."""
        self._edges: list[Edges] = []
        self._edges_kept = 0
        self._live, self._explored = Growing(), 0
        """The states that are not over, and how many of those have been handed out."""

        clock, paths = loop.clock, loop.tables.replay.paths
        self._order_is_rerolled = isinstance(clock, Rounds) and clock.every_round
        self._opening_rolls = self._order_is_rerolled or any(
            len(list(paths(clock.refresh, fighter))) > 1 for fighter in loop.position.fighters
        )

    def __len__(self) -> int:
        return len(self._index)

    def fights(self, numbers: Ints) -> Fights:
        """These states, each as its own origin."""
        cast = self._loop.cast
        cells = numbers[:, None] * len(cast.names) + cast.seats.T
        by_row = self._fighters.take(cells.reshape(-1))
        fights = cast.fights_of(by_row, self._due.array.take(cells.T), numbers)
        fights.fresh, fights.opening = self._fresh.array[numbers], self._opening.array[numbers]
        return fights

    def unexplored(self, progress: Progress | None) -> Fights:
        """The next batch of states that are not over, which is empty if none is left."""
        meter, size = self._meter, _FIRST_BATCH
        if self._explored:  # Plan by what a state has cost so far.
            cost = (1 + meter.transitions) / self._explored
            meter.weigh(len(self._live), cost)
            branches = min(_BRANCHES_A_BATCH, meter.budget.transitions / 20)
            size = min(_FIRST_BATCH * self._explored, 1 + int(branches / cost))
        if progress:
            progress(self._explored, len(self._live))
        batch = self._live.array[self._explored : self._explored + size]
        self._explored += len(batch)
        return self.fights(batch)

    def open_if_certain(self, fights: Fights) -> None:
        """States are fewest just before a tick or round opens if that rolls, or else just after."""
        if not self._opening_rolls:
            self._loop.open(fights)

    def find(self, fights: Fights) -> Ints:
        """Each row's state, or -1."""
        self._forget_what_is_past(fights)
        return self._index.find(fights.keys())[0]

    def arrive(self, fights: Fights) -> None:
        """Record that each row's origin leads to its state."""
        self._meter.spend_transitions(len(fights))
        self._forget_what_is_past(fights)
        keys = fights.keys()
        numbers, new = self._index.number(keys)
        self._meter.reach(len(self) + len(new))
        if len(new):
            self._keep(fights, new)
            self._index.add(keys[new])

        kept, alike = distinct(fingerprint([fights.origin, numbers, fights.time]))
        self._edges_kept += len(kept)
        self._meter.keep(self._edges_kept)
        edges = Edges(
            origin=fights.origin[kept].astype(np.int32),
            state=numbers[kept].astype(np.int32),
            chance=np.bincount(alike, fights.chance).astype(np.float64),
            time=fights.time[kept].astype(np.int32),
        )
        self._edges.append(edges)

    def edges(self) -> Edges:
        """The edges recorded since this was last called."""
        batches, self._edges = self._edges, []
        if not batches:
            none = np.zeros(0, np.int32)
            return Edges(none, none, np.zeros(0), none)
        return Edges(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))

    def _keep(self, fights: Fights, rows: Ints) -> None:
        cells = fights.cells(self._loop.cast.seats.T.astype(np.int64), rows[:, None])
        due = fights.due.take(cells)
        self._live.extend(len(self) + np.flatnonzero(due.min(axis=1) < NEVER))
        self._fighters.extend(fights.at(cells.reshape(-1)).ids)
        self._due.extend(due.reshape(-1))
        self._fresh.extend(fights.fresh[rows])
        self._opening.extend(fights.opening[rows])

    def _forget_what_is_past(self, fights: Fights) -> None:
        """Make states alike that differ only in what can no longer matter."""
        if self._order_is_rerolled:  # A place in the round that has been used is never used again.
            on_the_clock = standing(fights.due)
            fights.due[on_the_clock & (fights.due > LAP)] = LAP
            fights.due[on_the_clock & fights.fresh] = 0
        cells = np.flatnonzero(fights.due == NEVER)
        if len(cells):
            fights.write(cells, self._typical_endings(fights, cells))

    def _typical_endings(self, fights: Fights, cells: Ints) -> Ints:
        """For those who will not act again, the first fighter who was seen to end the same way."""
        fighters = fights.at(cells)
        ends = self._loop.ask.certain(ending, fighters).ids
        more = len(self._loop.tables.values) - len(self._typical_of)
        if more:
            self._typical_of.extend(np.full(more, -1))
        new = np.flatnonzero(self._typical_of.array.take(ends) < 0)
        if len(new):
            new = new[distinct(ends[new])[0]]
            self._typical_of.array[ends[new]] = len(self._typical) + np.arange(len(new))
            self._typical.extend(fighters.ids.take(new, axis=1))
        return self._typical.take(self._typical_of.array.take(ends))


def explore(loop: BatchLoop, progress: Progress | None = None) -> tuple[States, Edges, Edges]:
    """The states, the edges by which the fight starts, and the edges between states."""
    keep_freed_memory()
    states = States(loop)
    start = loop.start()
    states.open_if_certain(start)
    states.arrive(start)
    first = states.edges()
    fights = states.unexplored(progress)
    while len(fights):
        loop.advance(fights)
        states.open_if_certain(fights)
        # A whole tick is one transition, so that harm yet to land is never part of a state.
        whole = fights.over() | (fights.time > 0) | isinstance(loop.clock, Rounds)
        if whole.all():
            states.arrive(fights)
            fights = states.unexplored(progress)
            continue
        states.arrive(fights.take(np.flatnonzero(whole)))
        mid_tick = fights.take(np.flatnonzero(~whole))
        loop.tables.meter.spend_transitions(len(mid_tick))
        fights = Fights.joined([mid_tick.merged(), states.unexplored(progress)])
    return states, first, states.edges()
