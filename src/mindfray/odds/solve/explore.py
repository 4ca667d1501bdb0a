"""Find every state that a fight can reach, and the chance of each step between them."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mindfray.core import Rounds
from mindfray.odds.batch.arrays import Floats, Growing, Index, Ints, distinct, fingerprint
from mindfray.odds.batch.columns import Cells
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.meter import Budget, Meter
from mindfray.odds.batch.packing import LedgerRead, ledgers
from mindfray.odds.batch.step_tables import Kind, StepTables
from mindfray.odds.result import ending
from mindfray.odds.workers import Progress
from mindfray.referee.clock import NEVER
from mindfray.referee.encounter import Encounter

T = TypeVar("T")
_FIRST_BATCH = 64
_BRANCHES_A_BATCH = 200_000


def without_ledgers(encounter: Encounter, budget: Budget, work: Callable[[StepTables], T]) -> T:
    """Do some exact work with as few ledgers in the state as the rules turn out to allow."""
    dropped, meter = ledgers(encounter.system.fighter), Meter(budget)
    while True:
        try:
            return work(StepTables(encounter, dropped, meter))
        except LedgerRead as read:
            dropped -= {read.name}


class Edges(NamedTuple):
    origin: NDArray[np.int32]
    state: NDArray[np.int32]
    chance: Floats
    time: NDArray[np.int32]


class States:
    """The states met so far, numbered in the order that they were met."""

    def __init__(self, loop: BatchLoop) -> None:
        self._loop = loop
        self._index = Index()
        self._fighters, self._due, self._opening = Growing(), Growing(np.int32), Growing(bool)
        self._typical = Growing()
        """For each ending's id, the one fighter who stands for all with that ending."""
        self._edges: list[Edges] = []
        self._edges_kept = 0
        self._live, self._explored = Growing(), 0
        """The states that are not over, and how many of those have been handed out."""
        clock, paths = loop.clock, loop.tables.replay.paths
        self._opening_rolls = (isinstance(clock, Rounds) and clock.every_round) or any(
            len(list(paths(clock.refresh, fighter))) > 1 for fighter in loop.position.fighters
        )

    def __len__(self) -> int:
        return len(self._index)

    def fights(self, numbers: Ints) -> Fights:
        """These states, each as its own origin."""
        fighters, due = (
            np.ascontiguousarray(kept.array.reshape(len(self), -1)[numbers].T)
            for kept in (self._fighters, self._due)
        )
        return Fights.of(fighters, due, self._opening.array[numbers], numbers)

    def unexplored(self, progress: Progress | None) -> Fights:
        """The next batch of states that are not over. Each comes once, and the batch is empty if none is left."""
        meter, size = self._loop.tables.meter, _FIRST_BATCH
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
        """States are fewest just before a tick or round opens if that rolls dice, and otherwise just after."""
        if not self._opening_rolls:
            self._loop.open(fights)

    def find(self, fights: Fights) -> Ints:
        """Each row's state, or -1."""
        self._collapse(fights)
        return self._index.find(fights.keys())[0]

    def arrive(self, fights: Fights) -> None:
        """Record that each row's origin leads to its state."""
        meter = self._loop.tables.meter
        meter.spend_transitions(len(fights))
        self._collapse(fights)
        keys = fights.keys()
        numbers, new = self._index.number(keys)
        meter.reach(len(self) + len(new))
        self._live.extend(len(self) + np.flatnonzero(fights.due[:, new].min(axis=0) < NEVER))
        self._index.add(keys[new])
        self._fighters.extend(fights.fighters[:, new].T.reshape(-1))
        self._due.extend(fights.due[:, new].T.reshape(-1))
        self._opening.extend(fights.opening[new])
        kept, alike = distinct(fingerprint([fights.origin, numbers, fights.time]))
        origin, state, time = (
            each[kept].astype(np.int32) for each in (fights.origin, numbers, fights.time)
        )
        self._edges_kept += len(kept)
        meter.keep(self._edges_kept)
        self._edges.append(
            Edges(origin, state, np.bincount(alike, fights.chance).astype(np.float64), time)
        )

    def edges(self) -> Edges:
        """The edges recorded since this was last called."""
        batches, self._edges = self._edges, []
        if not batches:
            none = np.zeros(0, np.int32)
            return Edges(none, none, np.zeros(0), none)
        return Edges(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))

    def _collapse(self, fights: Fights) -> None:
        """Whoever will not act again is replaced by the first fighter who was seen to end the same way."""
        if not len(cells := np.flatnonzero(fights.due == NEVER)):
            return
        fighters = fights.fighters.take(cells)
        ends = self._loop.certain(ending, Cells(Kind.FIGHTER, fighters)).ids
        self._typical.extend(np.full(len(self._loop.tables.values) - len(self._typical), -1))
        typical = self._typical.array
        new = typical[ends] < 0
        typical[ends[new]] = fighters[new]
        fights.fighters.reshape(-1)[cells] = typical[ends]


def explore(loop: BatchLoop, progress: Progress | None = None) -> tuple[States, Edges, Edges]:
    """The states, the edges by which the fight starts, and the edges between states, under its tactics."""
    states = States(loop)
    start = loop.start()
    states.open_if_certain(start)
    states.arrive(start)
    first = states.edges()
    fights = states.unexplored(progress)
    while len(fights):
        loop.advance(fights)
        states.open_if_certain(fights)
        # A whole tick is one transition, so that harm which has yet to land is never part of a state.
        whole = loop.over(fights) | (fights.time > 0) | isinstance(loop.clock, Rounds)
        if whole.all():
            states.arrive(fights)
            fights = states.unexplored(progress)
        else:
            states.arrive(fights.take(np.flatnonzero(whole)))
            loop.tables.meter.spend_transitions(int(np.count_nonzero(~whole)))
            fights = Fights.joined(
                [fights.take(np.flatnonzero(~whole)).merged(), states.unexplored(progress)]
            )
    return states, first, states.edges()
