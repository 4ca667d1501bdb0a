"""The options of many decisions, laid end to end, and sums over each decision's own."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mindfray.odds.batch.arrays import Ints, spread
from mindfray.odds.expert.network import Matrix


@dataclass(frozen=True)
class Menus:
    sizes: Ints
    options: Ints
    """Numbers in a catalogue."""

    @cached_property
    def starts(self) -> Ints:
        starts: Ints = self.sizes.cumsum() - self.sizes
        return starts

    def places(self, decisions: Ints) -> Ints:
        """Where these decisions' options lie."""
        return spread(self.starts.take(decisions), self.sizes.take(decisions))[1]

    def take(self, decisions: Ints) -> "Menus":
        return Menus(self.sizes.take(decisions), self.options.take(self.places(decisions)))

    def for_each_option(self, by_decision: NDArray[Any]) -> NDArray[Any]:
        return by_decision.repeat(self.sizes, axis=0)

    def sums(self, by_option: Matrix) -> Matrix:
        return np.add.reduceat(by_option, self.starts)

    def highest(self, scores: Matrix) -> Ints:
        """The place of each decision's highest score, or of the first of equals."""
        best = np.flatnonzero(scores == self._highest_beside(scores))
        return best if len(best) == len(self.sizes) else best.take(best.searchsorted(self.starts))

    def softmax(self, scores: Matrix) -> Matrix:
        """Chances, which sum to 1 in each decision."""
        weights = np.exp(scores - self._highest_beside(scores))
        chances: Matrix = weights / self.for_each_option(self.sums(weights))
        return chances

    def draw(self, chances: Matrix, generator: np.random.Generator) -> Ints:
        """The place of one option of each decision, taken with these chances."""
        waits = generator.standard_exponential(len(chances), np.float32)
        return self.highest(chances / (waits + np.finfo(np.float32).eps))

    def _highest_beside(self, scores: Matrix) -> Matrix:
        return self.for_each_option(np.maximum.reduceat(scores, self.starts))
