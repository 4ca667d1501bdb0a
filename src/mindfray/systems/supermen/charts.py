"""The Action Charts, the EP Use chart and the dice of an Action Roll."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from mindfray.core import Dice

LOWEST_ROW = -13


def _chart(
    entry: Callable[[int], float],
    fractions: Sequence[float],
    wholes: Sequence[int],
) -> Callable[[float], int]:
    """[core] A look-up gives the row of the greatest entry that does not exceed the number.

    `entry` gives rows 1 and up. Rows 0 to -13 each have a fraction and a whole number.
    [ruling] The fractions serve for a number above 0, and nothing is lower than row -13.
    """

    @lru_cache(maxsize=1024)
    def look_up(number: float) -> int:
        if number >= 1:
            return next(row for row in count(1) if entry(row + 1) > number)
        column = fractions if number > 0 else wholes
        return next((-row for row, each in enumerate(column) if each <= number), LOWEST_ROW)

    return look_up


_SPHERE = (
    1, 2, 3, 4, 5, 6, 7, 8, 10, 14, 18, 24, 32, 43, 57, 75, 100, 133, 178, 237, 316, 421, 561, 748,
    997, 1329, 1772, 2363, 3150, 4200, 5600, 7467, 9955, 13274, 17698, 23597,
)  # fmt: skip
_DOUBLES_FRACTIONS = (
    0.5, 0.25, 0.13, 0.063, 0.031, 0.016, 0.008, 0.004, 0.002, 0.001, 0.0005, 0.00024, 0.00012,
    0.000061,
)  # fmt: skip


def _sphere_entry(row: int) -> float:
    """[ruling] Past the last printed row, each is 4/3 of the one before."""
    if row <= len(_SPHERE):
        return _SPHERE[row - 1]
    return _SPHERE[-1] * (4 / 3) ** (row - len(_SPHERE))


sphere = _chart(
    _sphere_entry,
    (0.75, 0.56, 0.42, 0.32, 0.24, 0.18, 0.13, 0.10, 0.075, 0.056, 0.042, 0.032, 0.024, 0.018),
    (0, -1, -2, -3, -4, -5, -6, -7, -8, -10, -14, -18, -24, -32),
)
doubles = _chart(
    lambda row: 2 ** (row - 1),
    _DOUBLES_FRACTIONS,
    (0, -1, -2, -4, -8, -16, -32, -64, -128, -256, -512, -1024, -2048, -4096),
)
square = _chart(
    lambda row: row**2,
    (0.81, 0.49, 0.25, 0.11, 0.063, 0.04, 0.028, 0.020, 0.016, 0.012, 0.01, 0.0083, 0.0069, 0.0059),
    (0, -1, -4, -9, -16, -25, -36, -49, -64, -81, -100, -121, -144, -169),
)


class Rate(NamedTuple):
    ep: int
    per: str


_SLOW_RATES = {
    0: Rate(0, "action"),
    1: Rate(1, "day"),
    2: Rate(1, "hour"),
    3: Rate(1, "50 actions"),
    4: Rate(1, "5 actions"),
}


def ep_use(row: int) -> Rate:
    """[core] What something on this row of the EP Use chart costs."""
    return _SLOW_RATES.get(row, Rate(row - 4, "action"))


@dataclass(frozen=True)
class ActionDice(Dice):
    """[core] 2d10, where low is good. A 1 stays, and may be rolled again to be subtracted.

    [ruling] It always is, once. A second 1 is not rolled again.
    """

    count: int = 2
    sides: int = 10

    def wanted(self, faces: Sequence[int]) -> int:
        return self.count + list(faces[: self.count]).count(1)

    def read(self, faces: Sequence[int]) -> int:
        return sum(faces[: self.count]) - sum(faces[self.count :])

    def chances(self) -> dict[int, float]:
        faces = range(1, self.sides + 1)
        as_rolled = {face: 1 / self.sides for face in faces if face != 1}
        after_a_one = {1 - face: self.sides**-2 for face in faces}
        die = as_rolled | after_a_one
        totals: dict[int, float] = defaultdict(float)
        for first, chance in die.items():
            for second, likelihood in die.items():
                totals[first + second] += chance * likelihood
        return dict(sorted(totals.items()))

    def explain(self, faces: Sequence[int]) -> str:
        if not (again := faces[self.count :]):
            return ""
        added = " + ".join(map(str, faces[: self.count]))
        return f"Each 1 is rolled again and subtracted: {' - '.join([added, *map(str, again)])}"

    def __str__(self) -> str:
        return "2d10"
