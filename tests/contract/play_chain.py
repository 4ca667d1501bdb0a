"""The exact odds of a tiny fight, worked out from the play loop alone.

`Replay` lists every way that each action and each passing of time can go, which makes the fight a
Markov chain over positions. Nothing in `mindfray.odds` has a part in this.
"""

from collections import defaultdict
from dataclasses import fields
from random import Random

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import splu

from mindfray.core.chance import Replay
from mindfray.referee import autopilot, loop


def play_on(ask, position):
    """The next thing that happens. Nobody here may target at random."""
    if due := loop.ready(ask, position):
        return loop.act(ask, position, autopilot.by_tactic(ask, position, due[0], Random(0)))
    return loop.upkeep(ask, position)


class Negligible(Exception):
    pass


class Pruning(Replay):
    """Gives up on a path once it is too unlikely to matter, as a tie can be rolled for ever."""

    def roll(self, purpose, dice, by=None):
        if self._depth and self._taken[self._depth - 1][1] < 1e-15:
            raise Negligible
        return super().roll(purpose, dice, by)

    def outcomes(self, position):
        """The chance of each position that can come next."""
        found = defaultdict(float)
        for after, chance in self.paths(Pruning._next, position):
            found[after] += chance
        found.pop(None, None)
        return found

    def _next(self, position):
        try:
            return play_on(self, position)
        except Negligible:
            return None


def timeless(position):
    """The position without its running counts, which would make the chain endless."""
    ledgers = {each.name: 0 for each in fields(position.fighters[0]) if "ledger" in each.metadata}
    fighters = tuple(fighter.but(**ledgers) for fighter in position.fighters)
    return position.but(fighters=fighters, time=0, best_join=0)


class PlayChain:
    """Every position that can follow the starts, and what to expect from each."""

    def __init__(self, encounter, *starts):
        self.positions, self._numbers = [], {}
        for start in starts:
            self._number(timeless(start))
        replay, edges = Pruning(encounter), []
        for origin, position in enumerate(self.positions):  # The list grows as new ones turn up.
            if position.decided:
                continue
            for after, chance in replay.outcomes(position).items():
                edges.append((origin, self._number(timeless(after)), chance, after.time))

        self._origin, self._next, self._chance, self._time = map(np.array, zip(*edges, strict=True))
        size = len(self.positions)
        steps = sparse.csr_array((self._chance, (self._origin, self._next)), (size, size))
        ends = [number for number, position in enumerate(self.positions) if position.decided]
        can_end = np.isfinite(dijkstra(steps.T, indices=ends, min_only=True))
        # Play stops where no end can be reached, or the equations would have no one solution.
        steps = sparse.diags_array(can_end.astype(float)) @ steps
        self._solve = splu(sparse.csc_array(sparse.eye_array(size) - steps)).solve

    def odds(self, position):
        """The chance of each side's winning, of a draw or a stalemate, and of each one's fall."""

        def chance(of):
            return self._chances(of)[self._numbers[timeless(position)]]

        odds = {side: chance(lambda end, side=side: end.winner == side) for side in position.sides}
        odds["draw"] = chance(lambda end: not end.winner)
        odds["stalemate"] = 1 - sum(odds.values())
        for seat, fighter in enumerate(position.fighters):
            odds[f"{fighter.name} out"] = chance(lambda end, seat=seat: end.fighters[seat].out)
        return odds

    def mean_length(self):
        """How long it takes from the first start, among the fights that end."""
        ending = self._chances(lambda end: True)
        taken = self._chance * self._time * ending[self._next]
        return self._solve(np.bincount(self._origin, taken, len(ending)))[0] / ending[0]

    def _chances(self, of):
        """From each position, the chance of coming to an end of which `of` is true."""
        ends = [each.decided and bool(of(each)) for each in self.positions]
        return self._solve(np.array(ends, float))

    def _number(self, position):
        if position not in self._numbers:
            self._numbers[position] = len(self.positions)
            self.positions.append(position)
        return self._numbers[position]
