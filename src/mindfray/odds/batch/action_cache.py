"""A short cut for simulation: remember whole actions.

An action depends only on the actor and the target. Where the same pairs meet again and again, each pair's
outcomes are listed once, by the exact engine, and an action then costs one look-up instead of a dozen.
Tactics that spend resources make too many pairs for that to pay, so it gives up when it falls behind.
"""

import numpy as np

from mindfray.core.errors import TooLarge
from mindfray.odds.batch.arrays import Growing, Index, Ints, fingerprint
from mindfray.odds.batch.columns import Brancher
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.meter import Budget, Meter

_HEAD_START = 150_000
_ACTIONS_AN_OUTCOME = 8
"""Beyond a head start, one outcome may be listed for every so many actions taken."""
_PATIENCE = Budget(states=0, transitions=400_000, rules=8_000, arithmetic=0)


class ActionCache:
    def __init__(self, loop: BatchLoop, generator: np.random.Generator) -> None:
        self._loop, self._generator = loop, generator
        self._exact = BatchLoop(Brancher(loop.tables), loop.position)
        self._meter = Meter(_PATIENCE)
        self._index, self._start = Index(), Growing()
        self._actor, self._target, self._due = Growing(), Growing(), Growing(np.int32)
        self._below = Growing(np.float64)
        """Cumulative chances, each pair's likeliest outcome first."""
        self._actions = 0
        self._paying = True

    def advance(self, fights: Fights) -> None:
        """As `BatchLoop.advance`."""
        loop = self._loop
        loop.open(fights)
        rows = loop.aim(fights)
        if not (self._paying and self._act(fights, rows)):
            self._paying = False
            loop.plan(fights, rows)
            loop.act(fights)
        loop.pass_time(fights)

    def _act(self, fights: Fights, rows: Ints) -> bool:
        actors, targets = (
            fights.cells(seats.take(rows), rows) for seats in (fights.actor, fights.target)
        )
        keys = fingerprint(
            [fights.fighters.take(actors), fights.fighters.take(targets), fights.due.take(actors)]
        )
        pairs, new = self._index.number(keys)
        self._actions += len(rows)
        if len(new):
            if not self._learn(fights.take(rows[new])):
                return False
            self._index.add(keys[new])

        outcomes, point = self._start.array.take(pairs), self._generator.random(len(rows))
        further = (self._below.array.take(outcomes) <= point).nonzero()[0]
        while len(further):
            outcomes[further] += 1
            further = further[self._below.array[outcomes[further]] <= point[further]]
        fights.due.reshape(-1)[actors] = self._due.array.take(outcomes)
        self._loop.put(fights, actors, self._actor.array.take(outcomes))
        self._loop.put(fights, targets, self._target.array.take(outcomes))
        return True

    def _learn(self, fights: Fights) -> bool:
        """List the outcomes of each row's action, unless that is too much work."""
        fights.origin = np.arange(len(fights))
        tables = self._loop.tables
        usual, tables.meter = tables.meter, self._meter
        try:
            self._exact.plan(fights, fights.origin)
            self._exact.act(fights)
        except TooLarge:
            return False
        finally:
            tables.meter = usual
        fights = fights.take(np.lexsort((-fights.chance, fights.origin)))
        starts = np.flatnonzero(np.diff(fights.origin, prepend=-1))
        below = (
            np.cumsum(fights.chance) - fights.origin
        )  # Each earlier origin's chances add up to 1.
        below[starts - 1] = 1
        actors, targets = (
            fights.cells(seats, np.arange(len(fights))) for seats in (fights.actor, fights.target)
        )
        self._start.extend(len(self._below) + starts)
        self._below.extend(below)
        self._actor.extend(fights.fighters.take(actors))
        self._target.extend(fights.fighters.take(targets))
        self._due.extend(fights.due.take(actors))
        return len(self._below) < _HEAD_START + self._actions // _ACTIONS_AN_OUTCOME
