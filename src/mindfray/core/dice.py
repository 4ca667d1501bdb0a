"""Rolls, asked for by meaning. Play reads faces; analysis lists the results that they can give."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from mindfray.core import limits
from mindfray.core.errors import TooLarge

Chances = Mapping[int, float]


class Dice(ABC):
    """A handful of like dice and the way to read them. Subclasses are frozen dataclasses."""

    count: int
    sides: int
    words: ClassVar[Mapping[str, int]] = {}
    """Results that are typed as a word, such as a botch."""
    label: ClassVar[str] = ""
    """What the log calls the roll, if its purpose would not be understood."""

    @abstractmethod
    def read(self, faces: Sequence[int]) -> int:
        """The result that these faces give."""

    @abstractmethod
    def chances(self) -> Chances:
        """Every possible result, with its probability."""

    def wanted(self, faces: Sequence[int]) -> int:
        """How many faces the roll takes, given those seen so far."""
        return self.count

    def describe(self, result: int) -> str:
        """The result in the game's words."""
        return str(result)

    def explain(self, faces: Sequence[int]) -> str:
        """How these faces give their result, where a reader could not tell."""
        return ""


@dataclass(frozen=True)
class Sum(Dice):
    """Dice added together, with a fixed bonus: 3d6, or 4+d6."""

    count: int
    sides: int
    plus: int = 0

    def read(self, faces: Sequence[int]) -> int:
        return self.plus + sum(faces)

    def chances(self) -> Chances:
        die = tuple((face, 1 / self.sides) for face in range(1, self.sides + 1))
        return {self.plus + total: chance for total, chance in added(die, self.count).items()}

    def __str__(self) -> str:
        dice = f"{self.count if self.count != 1 else ''}d{self.sides}"
        return f"{self.plus}+{dice}" if self.plus else dice


def within_limit(dice: Dice) -> Dice:
    if dice.count > limits.DICE_IN_A_POOL:
        raise TooLarge(
            f"A pool can hold {limits.DICE_IN_A_POOL} dice, and this one has {dice.count:,}."
        )
    return dice


@cache
def added(die: tuple[tuple[int, float], ...], count: int) -> Chances:
    """The distribution of the sum of `count` dice, each with these (value, probability) pairs."""
    if count == 0:
        return {0: 1.0}
    totals: dict[int, float] = defaultdict(float)
    for total, chance in added(die, count - 1).items():
        for value, likelihood in die:
            totals[total + value] += chance * likelihood
    return dict(sorted(totals.items()))
