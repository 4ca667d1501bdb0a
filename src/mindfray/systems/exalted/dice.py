"""Pools of ten-sided dice, counted for successes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from mindfray.core import Ask, Chances, Dice, Role, added

BOTCH = -1
TARGET_NUMBER = 7


@dataclass(frozen=True)
class Successes(Dice):
    """Dice that can't botch. Each 7 or more is a success."""

    count: int
    tens_double: bool = True
    sides: int = 10

    def worth(self, face: int) -> int:
        return 2 if face == 10 and self.tens_double else int(face >= TARGET_NUMBER)

    def read(self, faces: Sequence[int]) -> int:
        return sum(map(self.worth, faces))

    def chances(self) -> Chances:
        worths = [self.worth(face) for face in range(1, 11)]
        return added(tuple((worth, worths.count(worth) / 10) for worth in set(worths)), self.count)

    def describe(self, result: int) -> str:
        return "botch" if result == BOTCH else counted(result, "success", "successes")

    def __str__(self) -> str:
        return counted(self.count, "die", "dice")


@dataclass(frozen=True)
class Pool(Successes):
    """The usual roll, in which a 1 with no successes is a botch."""

    words: ClassVar[Mapping[str, int]] = {"botch": BOTCH}

    def read(self, faces: Sequence[int]) -> int:
        return super().read(faces) or (BOTCH if 1 in faces else 0)

    def chances(self) -> Chances:
        counts = super().chances()
        no_ones = 0.5**self.count  # Every die shows 2 to 6.
        return {BOTCH: counts[0] - no_ones, **counts, 0: no_ones} if self.count else counts


class Roll(NamedTuple):
    """A roll about to be made."""

    dice: int
    bought: int = 0
    """Successes paid for beforehand. With any, the roll can't botch."""
    tens_double: bool = True


def successes(ask: Ask[Any], purpose: str, roll: Roll, by: Role | None = None) -> int:
    """Make a roll, and give its successes or BOTCH."""
    if roll.dice <= 0:
        return roll.bought
    if not roll.bought:
        return ask.roll(purpose, Pool(roll.dice, roll.tens_double), by)
    rolled = ask.roll(purpose, Successes(roll.dice, roll.tens_double), by)
    return ask.total(
        f"{purpose.capitalize()} successes", {"": rolled, "bought": roll.bought}, of=by
    )


def counted(number: int, one: str, many: str = "") -> str:
    """'1 mote', or '3 motes'."""
    return f"{number} {one if number == 1 else many or one + 's'}"
