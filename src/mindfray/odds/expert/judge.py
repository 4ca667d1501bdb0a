"""Each side's prospects in a position, learnt from how positions turn out: TD(λ)."""

import numpy as np
from scipy.special import expit

from mindfray.odds.batch import endings
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.expert.network import Adam, Matrix, Network, batches
from mindfray.odds.expert.sight import Sight
from mindfray.odds.result import DRAW

_FOR_VIGOUR = 0.05
"""It keeps an expert fighting where it can't hope to win, or can't lose."""


def rewards(cast: Cast, sight: Sight, fights: Fights) -> Matrix:
    """What fights that are over are worth, from 0 to 1, indexed [row, side]. A draw is shared."""
    sides = np.arange(len(cast.position.sides))
    results = endings.results(cast, fights)[:, None]
    wins = (results == sides) + (results == DRAW) / len(sides)
    own = cast.side[:, None] == sides
    lead = sight.vigours(fights) @ (own / own.sum(axis=0) - ~own / (~own).sum(axis=0))
    worths: Matrix = (1 - 2 * _FOR_VIGOUR) * wins + _FOR_VIGOUR * (1 + lead)
    return worths.astype(np.float32)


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
