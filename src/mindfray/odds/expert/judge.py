"""Each side's prospects in a position, learnt from how positions turn out: TD(λ)."""

import numpy as np
from scipy.special import expit

from mindfray.odds.batch.arrays import Ints
from mindfray.odds.expert.network import Adam, Matrix, Network, batches
from mindfray.odds.result import DRAW


def rewards(results: Ints, sides: int) -> Matrix:
    """Indexed [row, side]. A draw is shared, and a stalemate is worth nothing to anyone."""
    by_side = results[:, None]
    shares: Matrix = ((by_side == np.arange(sides)) + (by_side == DRAW) / sides).astype(np.float32)
    return shares


def hindsight(prospects: Matrix, trace: Matrix, discount: Matrix) -> Matrix:
    """What each position turned out to be worth. All are indexed [action, row, side].

    The last prospects are taken as they are. `trace` is how far each later position is judged by
    hindsight in its turn, and not by its prospects.
    """
    worths = prospects.copy()
    for now in reversed(range(len(prospects) - 1)):
        later = prospects[now + 1]
        worths[now] = discount[now] * (later + trace[now + 1] * (worths[now + 1] - later))
    return worths


class Judge:
    def __init__(self, network: Network, batch: int, generator: np.random.Generator) -> None:
        self._network, self._climber = network, Adam(network)
        self._batch, self._generator = batch, generator

    def prospects(self, seen: Matrix) -> Matrix:
        """Indexed [row, side]."""
        prospects: Matrix = expit(self._network.hidden(seen) @ self._network.outer.T)
        return prospects

    def study(self, all_seen: Matrix, worths: Matrix, rate: float) -> None:
        network = self._network
        for some in batches(len(worths), self._batch, self._generator):
            seen = all_seen.take(some, axis=0)
            hidden = network.hidden(seen)
            surprise = (worths.take(some, axis=0) - expit(hidden @ network.outer.T)) / len(some)
            inner = network.slopes(seen, hidden, surprise @ network.outer)
            self._climber.climb([*inner, surprise.T @ hidden], rate)
