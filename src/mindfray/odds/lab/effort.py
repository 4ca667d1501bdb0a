"""A budget of counted work, and the progress through it. One seed gives one result."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isfinite

from mindfray.core.errors import BadInput
from mindfray.odds.workers import Progress

MOST_EFFORT = 100
_GROWTH = 4
"""A round has at most so many times the fights of all before it."""


def check_effort(effort: float) -> None:
    if not (isfinite(effort) and 0 < effort <= MOST_EFFORT):
        raise BadInput(f"The effort must be above 0 and at most {MOST_EFFORT}.")


@dataclass
class Budget:
    whole: float
    progress: Progress | None = None
    spent: float = 0

    @property
    def left(self) -> float:
        return self.whole - self.spent

    def spend(self, work: float) -> None:
        self.spent += work
        if self.progress:
            self.progress(min(99, int(100 * self.spent / self.whole)), 100)

    def rounds(self, work: float, fewest: int, most: int) -> Iterator[tuple[int, int]]:
        """The first copy and the number of copies, for each round that this much work pays for.

        The first is had whatever it costs.
        """
        end, done, copies = self.spent + work, 0, fewest
        while copies > done / _GROWTH:
            before = self.spent
            yield done, copies
            done += copies
            affordable = int(copies * (end - self.spent) / max(1, self.spent - before))
            copies = min(affordable, _GROWTH * done, most - done)
