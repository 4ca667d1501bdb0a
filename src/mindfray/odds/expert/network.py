"""A neural network of one hidden layer, and Adam's way of training it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mindfray.odds.batch.arrays import Ints

Matrix = NDArray[np.float32]
_LEAST_SPREAD = 0.2
_MOMENTUM, _MEMORY = 0.9, 0.99


def zeros(*shape: int) -> Matrix:
    return np.zeros(shape, np.float32)


class Shelf:
    """A matrix that is cheap to add rows to."""

    def __init__(self, width: int) -> None:
        self.width = width
        self._store, self._used = zeros(64, width), 0

    def __len__(self) -> int:
        return self._used

    def extend(self, rows: Matrix) -> None:
        size = self._used + len(rows)
        if size > len(self._store):
            self._store = lengthened(self._store, 2 * size)
        self._store[self._used : size] = rows
        self._used = size

    def take(self, places: Ints) -> Matrix:
        return self._store.take(places, axis=0)


def lengthened(matrix: Matrix, rows: int) -> Matrix:
    """With rows of 0 added, to make so many."""
    if len(matrix) >= rows:
        return matrix
    return np.concatenate([matrix, zeros(rows - len(matrix), *matrix.shape[1:])])


@dataclass
class Network:
    """Each output is the hidden layer times one row of `outer`."""

    centre: Matrix
    scale: Matrix
    """Inputs are centred and scaled, so that all are learnt from alike."""
    inner: Matrix
    bias: Matrix
    outer: Matrix

    @classmethod
    def untrained(
        cls, sample: Matrix, hidden: int, outputs: int, generator: np.random.Generator
    ) -> Self:
        """For inputs like those of a sample. All its outputs are 0."""
        scale = 1 / np.maximum(sample.std(axis=0), _LEAST_SPREAD)
        variance = max(1.0, float((sample.var(axis=0) * scale**2).sum()))
        inner = generator.normal(0, variance**-0.5, (sample.shape[1], hidden)).astype(np.float32)
        bias = zeros(hidden) + 0.3
        return cls(sample.mean(axis=0), scale, inner, bias, zeros(outputs, hidden))

    @property
    def weights(self) -> list[Matrix]:
        return [self.inner, self.bias, self.outer]

    def hidden(self, inputs: Matrix) -> Matrix:
        """Its first unit is always 1, which gives each output a bias."""
        inner = self.inner * self.scale[:, None]
        hidden: Matrix = inputs @ inner
        hidden += self.bias - self.centre @ inner
        np.maximum(hidden, 0, out=hidden)
        hidden[:, 0] = 1
        return hidden

    def slopes(self, inputs: Matrix, hidden: Matrix, by_hidden: Matrix) -> list[Matrix]:
        """The slopes for `inner` and `bias`, from those for the hidden layer."""
        by_hidden *= hidden > 0
        by_bias = by_hidden.sum(axis=0)
        by_inner = inputs.T @ by_hidden - np.outer(self.centre, by_bias)
        return [by_inner * self.scale[:, None], by_bias]


class Adam:
    """Climbs a slope, with each weight's step scaled by how noisy its own slope is."""

    def __init__(self, network: Network) -> None:
        self._network, self._steps = network, 0
        self._means = [np.zeros_like(each) for each in network.weights]
        self._squares = [np.zeros_like(each) for each in network.weights]

    def climb(self, slopes: Sequence[Matrix], rate: float) -> None:
        self._steps += 1
        rate *= (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        for place, (weights, slope) in enumerate(zip(self._network.weights, slopes, strict=True)):
            mean = self._means[place] = lengthened(self._means[place], len(weights))
            square = self._squares[place] = lengthened(self._squares[place], len(weights))
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _MEMORY) * (slope * slope - square)
            weights += rate * mean / np.sqrt(square + 0.01 * square.mean() + 1e-20)


def batches(count: int, size: int, generator: np.random.Generator) -> list[Ints]:
    """The numbers below `count`, shuffled and dealt into batches of about this size."""
    return np.array_split(generator.permutation(count), max(1, count // size))
