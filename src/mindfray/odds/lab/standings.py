"""What rollouts have shown so far. Candidates are compared only on dice that both have had."""

from dataclasses import dataclass
from math import hypot, sqrt

import numpy as np

from mindfray.odds.batch.arrays import Floats, Growing, Ints
from mindfray.odds.lab.rollouts import Rolled
from mindfray.odds.result import Z95, margin_of

_HOPELESS = 1.3
"""So many margins behind, which is 2.5 standard errors, a candidate gets no more rollouts."""
_ENOUGH, _MOST = 40_000, 400_000
"""Rollouts: for a chance to within half a point, and for any candidate."""
_FEW = 1_500
_NO_MATTER = 0.001


@dataclass(frozen=True)
class Standing:
    """Margins are 95% half-widths."""

    win: float
    margin: float
    behind: float = 0
    behind_margin: float = 0

    @property
    def is_tied(self) -> bool:
        return self.behind <= self.behind_margin


class Standings:
    def __init__(self, candidates: int) -> None:
        self._worths = [Growing(np.float32) for _ in range(candidates)]
        self._unfinished = 0
        self.each: list[Standing] = []

    @property
    def counts(self) -> Ints:
        return np.array([len(each) for each in self._worths])

    @property
    def unfinished(self) -> float:
        """The share of all the rollouts that time cut short."""
        return self._unfinished / max(1, int(self.counts.sum()))

    @property
    def is_rough(self) -> bool:
        """Whether even moves that are far apart could still seem tied."""
        return bool(self.unfinished or self.counts.max() < _FEW)

    def add(self, candidates: Ints, rolled: Rolled) -> None:
        for candidate, worths in zip(candidates, rolled.worth.T, strict=True):
            self._worths[candidate].extend(worths)
        self._unfinished += int(rolled.unfinished.sum())
        self.each = self._compared()

    def contenders(self) -> Ints:
        """Those that more rollouts should go to. There are none once the matter is settled."""
        if not self.each:
            return np.arange(len(self._worths))
        gaps = np.array([each.behind for each in self.each])
        margins = np.array([each.behind_margin for each in self.each])
        hopeful = gaps <= _HOPELESS * margins
        most = self.counts.max()
        if most >= _MOST or (most >= _ENOUGH and margins[hopeful].max() < _NO_MATTER):
            return np.arange(0)
        hopeful[gaps.argsort()[:2]] = True  # The runner-up's figure is shown beside the best.
        return np.flatnonzero(hopeful)

    def _compared(self) -> list[Standing]:
        """The one with the most rollouts sets the scale, so bad dice count against nobody."""
        worths = [each.array.astype(np.float64) for each in self._worths]
        scale = max(worths, key=lambda each: (len(each), each.mean()))
        wins = [float(scale.mean() + _difference(each, scale).mean()) for each in worths]
        best = int(np.argmax(wins))
        standings = []
        for candidate, (own, win) in enumerate(zip(worths, wins, strict=True)):
            chance, margin = min(1.0, max(0.0, win)), _margin_of_win(own, scale)
            of_gap = 0 if candidate == best else _margin_of_gap(own, worths[best])
            margin, of_gap = (min(1.0, each + self.unfinished) for each in (margin, of_gap))
            standings.append(Standing(chance, margin, wins[best] - win, of_gap))
        return standings


def _margin_of_win(own: Floats, scale: Floats) -> float:
    """As if it had had all the scale's rollouts, and wider for those that it has not."""
    missed = 1 - len(own) / len(scale)
    return hypot(margin_of(own.mean(), len(scale)), sqrt(missed) * _margin_of_gap(own, scale))


def _margin_of_gap(one: Floats, other: Floats) -> float:
    return margin_of_mean(_difference(one, other))


def margin_of_mean(differences: Floats) -> float:
    """One more each way is supposed, so that a few that all agree don't seem a certainty."""
    count = len(differences)
    return Z95 * sqrt((differences.var() + 2 / count) / count)


def _difference(one: Floats, other: Floats) -> Floats:
    shared = min(len(one), len(other))
    return one[:shared] - other[:shared]
