"""Find every state that a fight can reach, and the chance of each step between them."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mindfray.core import Rounds
from mindfray.odds.budget import Budget, Meter, Progress
from mindfray.odds.engine.columns import Cells
from mindfray.odds.engine.crowd import Crowd
from mindfray.odds.engine.index import Floats, Growing, Index, Ints, distinct, fingerprint
from mindfray.odds.engine.packing import LedgerRead, ledgers
from mindfray.odds.engine.referee import Referee
from mindfray.odds.engine.tables import Kind, Tables
from mindfray.odds.result import ending
from mindfray.referee.clock import NEVER
from mindfray.referee.encounter import Encounter

T = TypeVar("T")
_FIRST_BATCH = 64
_BRANCHES_A_BATCH = 200_000


def without_ledgers(encounter: Encounter, budget: Budget, work: Callable[[Tables], T]) -> T:
    """Do some exact work with as few ledgers in the state as the rules turn out to allow."""
    dropped, meter = ledgers(encounter.system.fighter), Meter(budget)
    while True:
        try:
            return work(Tables(encounter, dropped, meter))
        except LedgerRead as read:
            dropped -= {read.name}


class Edges(NamedTuple):
    origin: NDArray[np.int32]
    state: NDArray[np.int32]
    chance: Floats
    time: NDArray[np.int32]


class States:
    """The states met so far, numbered in the order that they were met."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._index = Index()
        self._fighters, self._due, self._opening = Growing(), Growing(np.int32), Growing(bool)
        self._typical = Growing()
        """For each ending's id, the one fighter who stands for all with that ending."""
        self._edges: list[Edges] = []
        self._edges_kept = 0
        self._live, self._explored = Growing(), 0
        """The states that are not over, and how many of those have been handed out."""
        clock, paths = referee.clock, referee.tables.replay.paths
        self._opening_rolls = (isinstance(clock, Rounds) and clock.every_round) or any(
            len(list(paths(clock.refresh, fighter))) > 1 for fighter in referee.position.fighters
        )

    def __len__(self) -> int:
        return len(self._index)

    def crowd(self, numbers: Ints) -> Crowd:
        """These states, each as its own origin."""
        fighters, due = (
            np.ascontiguousarray(kept.array.reshape(len(self), -1)[numbers].T) for kept in (self._fighters, self._due)
        )
        return Crowd.of(fighters, due, self._opening.array[numbers], numbers)

    def unexplored(self, progress: Progress | None) -> Crowd:
        """The next batch of states that are not over. Each comes once, and the batch is empty if none is left."""
        meter, size = self._referee.tables.meter, _FIRST_BATCH
        if self._explored:  # Plan by what a state has cost so far.
            cost = (1 + meter.transitions) / self._explored
            meter.weigh(len(self._live), cost)
            branches = min(_BRANCHES_A_BATCH, meter.budget.transitions / 20)
            size = min(_FIRST_BATCH * self._explored, 1 + int(branches / cost))
        if progress:
            progress(self._explored, len(self._live))
        batch = self._live.array[self._explored : self._explored + size]
        self._explored += len(batch)
        return self.crowd(batch)

    def open_if_certain(self, crowd: Crowd) -> None:
        """States are fewest just before a tick or round opens if that rolls dice, and otherwise just after."""
        if not self._opening_rolls:
            self._referee.open(crowd)

    def find(self, crowd: Crowd) -> Ints:
        """Each row's state, or -1."""
        self._collapse(crowd)
        return self._index.find(crowd.keys())[0]

    def arrive(self, crowd: Crowd) -> None:
        """Record that each row's origin leads to its state."""
        meter = self._referee.tables.meter
        meter.spend_transitions(len(crowd))
        self._collapse(crowd)
        keys = crowd.keys()
        numbers, new = self._index.number(keys)
        meter.reach(len(self) + len(new))
        self._live.extend(len(self) + np.flatnonzero(crowd.due[:, new].min(axis=0) < NEVER))
        self._index.add(keys[new])
        self._fighters.extend(crowd.fighters[:, new].T.reshape(-1))
        self._due.extend(crowd.due[:, new].T.reshape(-1))
        self._opening.extend(crowd.opening[new])
        kept, alike = distinct(fingerprint([crowd.origin, numbers, crowd.time]))
        origin, state, time = (each[kept].astype(np.int32) for each in (crowd.origin, numbers, crowd.time))
        self._edges_kept += len(kept)
        meter.keep(self._edges_kept)
        self._edges.append(Edges(origin, state, np.bincount(alike, crowd.chance).astype(np.float64), time))

    def edges(self) -> Edges:
        """The edges recorded since this was last called."""
        batches, self._edges = self._edges, []
        if not batches:
            none = np.zeros(0, np.int32)
            return Edges(none, none, np.zeros(0), none)
        return Edges(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))

    def _collapse(self, crowd: Crowd) -> None:
        """Whoever will not act again is replaced by the first fighter who was seen to end the same way."""
        if not len(cells := np.flatnonzero(crowd.due == NEVER)):
            return
        fighters = crowd.fighters.take(cells)
        ends = self._referee.certain(ending, Cells(Kind.FIGHTER, fighters)).ids
        self._typical.extend(np.full(len(self._referee.tables.values) - len(self._typical), -1))
        typical = self._typical.array
        new = typical[ends] < 0
        typical[ends[new]] = fighters[new]
        crowd.fighters.reshape(-1)[cells] = typical[ends]


def explore(referee: Referee, progress: Progress | None = None) -> tuple[States, Edges, Edges]:
    """The states, the edges by which the fight starts, and the edges between states, under its tactics."""
    states = States(referee)
    start = referee.start()
    states.open_if_certain(start)
    states.arrive(start)
    first = states.edges()
    crowd = states.unexplored(progress)
    while len(crowd):
        referee.advance(crowd)
        states.open_if_certain(crowd)
        # A whole tick is one transition, so that harm which has yet to land is never part of a state.
        whole = referee.over(crowd) | (crowd.time > 0) | isinstance(referee.clock, Rounds)
        if whole.all():
            states.arrive(crowd)
            crowd = states.unexplored(progress)
        else:
            states.arrive(crowd.take(np.flatnonzero(whole)))
            referee.tables.meter.spend_transitions(int(np.count_nonzero(~whole)))
            crowd = Crowd.joined([crowd.take(np.flatnonzero(~whole)).merged(), states.unexplored(progress)])
    return states, first, states.edges()
