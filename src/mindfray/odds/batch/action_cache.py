"""A short cut for simulation: remember whole actions.

Most actions depend only on the actor and the target. Where the same pairs meet again and again,
each pair's outcomes are listed once, by the exact engine, and an action then costs one look-up
instead of a dozen. Tactics that spend resources make too many pairs for that to pay, so the cache
gives up when it falls behind.

What is listed can serve a later block. A block is charged for each pair that it meets, listed
already or not, so that it gives up at the same moment, and has the same fights, either way.
"""

from dataclasses import replace

import numpy as np

from mindfray.core.errors import TooLarge
from mindfray.odds.batch import timing
from mindfray.odds.batch.arrays import MULTIPLIERS, Directory, Growing, Ints, folded, scrambled
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Brancher
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.lottery import Lottery
from mindfray.odds.batch.meter import UNLIMITED, Meter
from mindfray.odds.batch.packing import Roster, digest

_HEAD_START = 20_000
_ACTIONS_AN_OUTCOME = 16
"""Beyond a head start, one outcome may be listed for every so many actions taken."""
_PATIENCE = replace(UNLIMITED, transitions=50_000)


class Actions(Lottery):
    """A row for each pair of actor and target, as one encounter's step tables have packed them."""

    def __init__(self) -> None:
        super().__init__()
        self.pairs = Directory()
        self.actor, self.target, self.delay = Roster(), Roster(), Growing(np.int32)

    def add(self, keys: Ints, branches: Fights) -> None:
        """Each branch's origin is the place of its pair's key."""
        branches = branches.take(branches.origin.argsort(kind="stable"))
        rows = np.arange(len(branches))
        self.pairs.add(keys)
        self.add_rows(np.bincount(branches.origin).tolist(), branches.chance.tolist())
        self.actor.extend(branches.at(branches.actors(rows)).ids)
        self.target.extend(branches.at(branches.targets(rows)).ids)
        self.delay.extend(branches.delay)


class ActionCache:
    """Advances one block of fights."""

    def __init__(self, loop: BatchLoop, generator: np.random.Generator, known: Actions) -> None:
        self._loop, self._generator, self._known = loop, generator, known
        self._exact = BatchLoop(Cast(Brancher(loop.tables), loop.position))
        self._unmet = Growing(bool)
        """For each known pair, whether this block has yet to be charged for it."""
        self._credit = float(_HEAD_START)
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
        cast, known = self._loop.cast, self._known
        actors, targets = fights.actors(rows), fights.targets(rows)
        keys = folded(digest(fights.at(actors).ids)) * MULTIPLIERS[0]
        keys += scrambled(digest(fights.at(targets).ids))
        pairs, new = known.pairs.number(keys)
        self._credit += len(rows) / _ACTIONS_AN_OUTCOME
        if len(new) and not self._learn(fights.take(rows[new]), keys[new]):
            return False
        if not self._can_afford(pairs):
            return False

        outcomes = known.sample(pairs, self._generator.random(len(pairs)))
        cast.put(fights, actors, known.actor.take(outcomes))
        cast.put(fights, targets, known.target.take(outcomes))
        timing.reschedule(cast, fights, rows, actors, known.delay.array.take(outcomes))
        return True

    def _can_afford(self, pairs: Ints) -> bool:
        """Charge the block for the outcomes of the pairs that are new to it."""
        self._unmet.extend(np.ones(len(self._known.pairs) - len(self._unmet), bool))
        unmet = np.unique(pairs.compress(self._unmet.array.take(pairs)))
        self._unmet.array[unmet] = False
        self._credit -= int(self._known.count.array.take(unmet).sum())
        return self._credit >= 0

    def _learn(self, fights: Fights, keys: Ints) -> bool:
        """List the outcomes of each row's action, unless that is too much work."""
        try:
            branches = self._branches(fights)
        except TooLarge:
            halves = np.array_split(np.arange(len(fights)), 2)
            return len(fights) > 1 and all(self._learn(fights.take(h), keys[h]) for h in halves)
        if not self._exact.plans.all_simple:
            return False
        first = len(self._known.pairs)
        self._known.add(keys, branches)
        return self._can_afford(first + np.arange(len(keys)))

    def _branches(self, fights: Fights) -> Fights:
        tables, rows = self._loop.tables, np.arange(len(fights))
        branches = fights.take(rows)
        branches.origin = rows
        usual, tables.meter = tables.meter, Meter(_PATIENCE)
        try:
            self._exact.plan(branches, rows)
            self._exact.perform(branches)
        finally:
            tables.meter = usual
        return branches
