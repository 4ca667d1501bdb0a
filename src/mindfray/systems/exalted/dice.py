"""Pools of ten-sided dice, counted for successes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from mindfray.core import Ask, Chances, Dice, FreeRoll, Role, added

BOTCH = -1
"""What a roll gives in place of a number of successes when it is botched."""
TARGET_NUMBER = 7


@dataclass(frozen=True)
class Successes(Dice):
    """Dice that can't botch. [core] Each 7 or more is a success, and a 10 is usually two."""

    count: int
    tens_double: bool = True
    sides: int = 10

    def worth(self, face: int) -> int:
        if face == 10 and self.tens_double:
            return 2
        return 1 if face >= TARGET_NUMBER else 0

    def read(self, faces: Sequence[int]) -> int:
        return sum(map(self.worth, faces))

    def chances(self) -> Chances:
        worths = [self.worth(face) for face in range(1, 11)]
        one_die = tuple((worth, worths.count(worth) / 10) for worth in set(worths))
        return added(one_die, self.count)

    def describe(self, result: int) -> str:
        return "botch" if result == BOTCH else counted(result, "success", "successes")

    def __str__(self) -> str:
        return counted(self.count, "die", "dice")


@dataclass(frozen=True)
class Pool(Successes):
    """The usual roll. A 1 with no successes is a botch: [core] in 2e, [recalled] in 1e."""

    words: ClassVar[Mapping[str, int]] = {"botch": BOTCH}

    def read(self, faces: Sequence[int]) -> int:
        scored = super().read(faces)
        return BOTCH if scored == 0 and 1 in faces else scored

    def chances(self) -> Chances:
        counts = super().chances()
        if not self.count:
            return counts
        plain_failure = 0.5**self.count  # Every die shows 2 to 6.
        return {BOTCH: counts[0] - plain_failure, **counts, 0: plain_failure}


FREE_ROLL = FreeRoll[Any](lambda ask, dice: Pool(dice), "the size of the pool")


class Roll(NamedTuple):
    """A roll about to be made."""

    dice: int
    bought: int = 0
    """Successes paid for beforehand."""
    tens_double: bool = True


def successes(ask: Ask[Any], purpose: str, roll: Roll, by: Role | None = None) -> int:
    """Make a roll, and give its successes or BOTCH.

    With a bought success it can't botch: [core] in 1e, [recalled] in 2e.
    [ruling] Powers add to the total "<purpose> successes", but undo no botch.
    """
    name = f"{purpose.capitalize()} successes"
    if roll.dice <= 0:
        return ask.boosted(name, roll.bought, least=0, of=by)
    if not roll.bought:
        rolled = ask.roll(purpose, Pool(roll.dice, roll.tens_double), by)
        return BOTCH if rolled == BOTCH else ask.boosted(name, rolled, least=0, of=by)
    rolled = ask.roll(purpose, Successes(roll.dice, roll.tens_double), by)
    return ask.total(name, {"": rolled, "bought": roll.bought}, least=0, of=by)


def counted(number: int, one: str, many: str = "") -> str:
    """'1 mote', or '3 motes'."""
    plural = many or f"{one}s"
    return f"{number} {one if number == 1 else plural}"
