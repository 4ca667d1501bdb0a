"""A short cut for simulation: remember whole actions.

An action depends only on the actor and the target. Where the same pairs meet again and again, each pair's
outcomes are listed once, by the exact engine, and an action then costs one look-up instead of a dozen.
Tactics that spend resources make too many pairs for that to pay, so it gives up when it falls behind.
"""

import numpy as np

from mindfray.core.errors import TooLarge
from mindfray.odds.budget import Budget, Meter
from mindfray.odds.engine.columns import Brancher
from mindfray.odds.engine.crowd import Crowd
from mindfray.odds.engine.index import Growing, Index, Ints, fingerprint
from mindfray.odds.engine.referee import Referee

_HEAD_START = 150_000
_ACTIONS_AN_OUTCOME = 8
"""Beyond a head start, one outcome may be listed for every so many actions taken."""
_PATIENCE = Budget(states=0, transitions=400_000, rules=8_000, arithmetic=0)


class Habits:
    def __init__(self, referee: Referee, generator: np.random.Generator) -> None:
        self._referee, self._generator = referee, generator
        self._exact = Referee(Brancher(referee.tables), referee.position)
        self._meter = Meter(_PATIENCE)
        self._index, self._start = Index(), Growing()
        self._actor, self._target, self._due = Growing(), Growing(), Growing(np.int32)
        self._below = Growing(np.float64)
        """Cumulative chances, each pair's likeliest outcome first."""
        self._actions = 0
        self._paying = True

    def advance(self, crowd: Crowd) -> None:
        """As `Referee.advance`."""
        referee = self._referee
        referee.open(crowd)
        rows = referee.aim(crowd)
        if not (self._paying and self._act(crowd, rows)):
            self._paying = False
            referee.plan(crowd, rows)
            referee.act(crowd)
        referee.pass_time(crowd)

    def _act(self, crowd: Crowd, rows: Ints) -> bool:
        actors, targets = (crowd.cells(seats.take(rows), rows) for seats in (crowd.actor, crowd.target))
        keys = fingerprint([crowd.fighters.take(actors), crowd.fighters.take(targets), crowd.due.take(actors)])
        pairs, new = self._index.number(keys)
        self._actions += len(rows)
        if len(new):
            if not self._learn(crowd.take(rows[new])):
                return False
            self._index.add(keys[new])

        outcomes, point = self._start.array.take(pairs), self._generator.random(len(rows))
        further = (self._below.array.take(outcomes) <= point).nonzero()[0]
        while len(further):
            outcomes[further] += 1
            further = further[self._below.array[outcomes[further]] <= point[further]]
        crowd.due.reshape(-1)[actors] = self._due.array.take(outcomes)
        self._referee.put(crowd, actors, self._actor.array.take(outcomes))
        self._referee.put(crowd, targets, self._target.array.take(outcomes))
        return True

    def _learn(self, crowd: Crowd) -> bool:
        """List the outcomes of each row's action, unless that is too much work."""
        crowd.origin = np.arange(len(crowd))
        tables = self._referee.tables
        usual, tables.meter = tables.meter, self._meter
        try:
            self._exact.plan(crowd, crowd.origin)
            self._exact.act(crowd)
        except TooLarge:
            return False
        finally:
            tables.meter = usual
        crowd = crowd.take(np.lexsort((-crowd.chance, crowd.origin)))
        starts = np.flatnonzero(np.diff(crowd.origin, prepend=-1))
        below = np.cumsum(crowd.chance) - crowd.origin  # Each earlier origin's chances add up to 1.
        below[starts - 1] = 1
        actors, targets = (crowd.cells(seats, np.arange(len(crowd))) for seats in (crowd.actor, crowd.target))
        self._start.extend(len(self._below) + starts)
        self._below.extend(below)
        self._actor.extend(crowd.fighters.take(actors))
        self._target.extend(crowd.fighters.take(targets))
        self._due.extend(crowd.due.take(actors))
        return len(self._below) < _HEAD_START + self._actions // _ACTIONS_AN_OUTCOME
