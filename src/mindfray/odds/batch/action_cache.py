"""A short cut for simulation: remember whole actions.

Most actions depend only on the actor and the target. Where the same pairs meet again and again,
each pair's outcomes are listed once, by the exact engine, and an action then costs one look-up
instead of a dozen. Tactics that spend resources make too many pairs for that to pay, so the cache
gives up when it falls behind.
"""

import numpy as np

from mindfray.core.errors import TooLarge
from mindfray.odds.batch import timing
from mindfray.odds.batch.arrays import Growing, Index, Ints, fingerprint
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Brancher
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.meter import Budget, Meter
from mindfray.odds.batch.packing import Roster, digest

_HEAD_START = 150_000
_ACTIONS_AN_OUTCOME = 8
"""Beyond a head start, one outcome may be listed for every so many actions taken."""
_PATIENCE = Budget(states=0, transitions=400_000, rules=12_000, arithmetic=0)


class ActionCache:
    def __init__(self, loop: BatchLoop, generator: np.random.Generator) -> None:
        self._loop, self._generator = loop, generator
        self._exact = BatchLoop(Cast(Brancher(loop.tables), loop.position))
        self._meter = Meter(_PATIENCE)
        self._index, self._start = Index(), Growing()
        self._actor, self._target, self._delay = Roster(), Roster(), Growing(np.int32)
        self._below = Growing(np.float64)
        """Cumulative chances, each pair's likeliest outcome first."""
        self._actions = 0
        self._paying = not loop.cast.minds_allies

    def advance(self, fights: Fights) -> None:
        """As `BatchLoop.advance`."""
        loop = self._loop
        loop.open(fights)
        rows = loop.aim(fights)
        self._paying = self._paying and self._act(fights, rows)
        if not self._paying:
            loop.plan(fights, rows)
            loop.act(fights)
        loop.pass_time(fights)

    def _act(self, fights: Fights, rows: Ints) -> bool:
        actors, targets = fights.actors(rows), fights.targets(rows)
        keys = fingerprint([digest(fights.at(cells).ids) for cells in (actors, targets)])
        pairs, new = self._index.number(keys)
        self._actions += len(rows)
        if len(new):
            if not self._learn(fights.take(rows[new])):
                return False
            self._index.add(keys[new])

        outcomes, cast = self._sample(pairs), self._loop.cast
        cast.put(fights, actors, self._actor.take(outcomes))
        cast.put(fights, targets, self._target.take(outcomes))
        timing.reschedule(cast, fights, rows, actors, self._delay.array.take(outcomes))
        return True

    def _sample(self, pairs: Ints) -> Ints:
        outcomes, point = self._start.array.take(pairs), self._generator.random(len(pairs))
        further = (self._below.array.take(outcomes) <= point).nonzero()[0]
        while len(further):
            outcomes[further] += 1
            further = further[self._below.array[outcomes[further]] <= point[further]]
        return outcomes

    def _learn(self, fights: Fights) -> bool:
        """List the outcomes of each row's action, unless that is too much work."""
        fights.origin = np.arange(len(fights))
        tables = self._loop.tables
        usual, tables.meter = tables.meter, self._meter
        try:
            self._exact.plan(fights, fights.origin)
            self._exact.perform(fights)
        except TooLarge:
            return False
        finally:
            tables.meter = usual
        if not self._exact.plans.all_simple:
            return False

        fights = fights.take(np.lexsort((-fights.chance, fights.origin)))
        starts = np.flatnonzero(np.diff(fights.origin, prepend=-1))
        below = np.cumsum(fights.chance) - fights.origin  # Each earlier origin's add up to 1.
        below[starts - 1] = 1
        self._start.extend(len(self._below) + starts)
        self._below.extend(below)
        rows = np.arange(len(fights))
        self._actor.extend(fights.at(fights.actors(rows)).ids)
        self._target.extend(fights.at(fights.targets(rows)).ids)
        self._delay.extend(fights.delay)
        return len(self._below) < _HEAD_START + self._actions // _ACTIONS_AN_OUTCOME
