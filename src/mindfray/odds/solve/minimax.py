"""Solve a game of chance for two: one player wants the final score high, and the other low.

Value iteration comes close quickly, but where both sides can stall it may settle on a score that
nobody could collect. So its choices only start off Hoffman and Karp's strategy iteration, which
values them exactly.
"""

import numpy as np
from scipy.sparse import csr_array

from mindfray.odds.batch.arrays import Floats, Ints
from mindfray.odds.batch.meter import Meter
from mindfray.odds.solve.explore import Edges
from mindfray.odds.solve.markov import Chain

# Scores shrink a little with each move, so that a winning side does not wait for ever.
_PATIENCE = 1 - 1e-8
_ROUGHLY = 1e-7
_TIED = 1e-11


class Minimax:
    """`edges` lead from options to states. An option has a state, rising, and a chooser's sign."""

    def __init__(
        self, edges: Edges, states: Ints, signs: Floats, scores: Floats, meter: Meter
    ) -> None:
        self._leads = csr_array(
            (edges.chance, (edges.origin, edges.state)), (len(states), len(scores))
        )
        self._states, self._signs, self._scores, self._meter = states, signs, scores, meter
        self._firsts = np.flatnonzero(np.diff(states, prepend=-1))
        self._live = states[self._firsts]

    def best_options(self) -> Ints:
        """Each state's best option, the earliest among equals, or -1 where the game is over."""
        chosen = np.full(len(self._scores), -1)
        if not len(self._live):
            return chosen
        chosen[self._live] = self._greedy(self._estimate())[0]
        while True:
            values = self.worth(chosen, self._scores, _PATIENCE)
            better, gains = self._greedy(values)
            improvable = gains[better] > gains[chosen[self._live]] + _TIED
            if not improvable.any():
                chosen[self._live] = better
                return chosen
            # The first player changes only once the second has the best reply, or it could circle.
            second = improvable & (self._signs[better] < 0)
            changing = second if second.any() else improvable
            chosen[self._live[changing]] = better[changing]

    def worth(self, chosen: Ints, scores: Floats, patience: float = 1) -> Floats:
        """The expected final score from each state, if these options are always chosen."""
        self._meter.spend_arithmetic(20 * self._leads.nnz + 100_000)
        shape = len(chosen), len(self._states)
        picks = csr_array(
            (np.full(len(self._live), patience), (self._live, chosen[self._live])), shape
        )
        return Chain(picks @ self._leads, self._meter).worth(scores)

    def _gains(self, values: Floats) -> tuple[Floats, Floats]:
        """What each option is worth to its chooser, and the most that each live state offers."""
        self._meter.spend_arithmetic(self._leads.nnz + 4 * len(self._states) + 10_000)
        gains = self._signs * _PATIENCE * (self._leads @ values)
        return gains, np.maximum.reduceat(gains, self._firsts)

    def _estimate(self) -> Floats:
        values, signs = self._scores.copy(), self._signs[self._firsts]
        for _ in range(200):
            before = values[self._live]
            values[self._live] = signs * self._gains(values)[1]
            if np.abs(values[self._live] - before).max() < _ROUGHLY:
                break
        return values

    def _greedy(self, values: Floats) -> tuple[Ints, Floats]:
        gains, most = self._gains(values)
        good = gains >= np.repeat(most, np.diff(self._firsts, append=len(gains))) - _TIED / 4
        return np.minimum.reduceat(
            np.where(good, np.arange(len(gains)), len(gains)), self._firsts
        ), gains
