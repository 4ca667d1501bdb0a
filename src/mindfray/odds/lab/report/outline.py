"""A report as sections of a few kinds of part, which the terminal and a page each lay out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from mindfray.text import points


@dataclass(frozen=True)
class Change:
    """A change in a chance. With `top`, it is drawn as a bar, of which that is the longest."""

    amount: float
    margin: float
    top: float = 0
    shows_margin: bool = True

    @property
    def is_clear(self) -> bool:
        """As the two are printed."""
        return round(1000 * abs(self.amount)) > ceil(1000 * self.margin)

    def __str__(self) -> str:
        return points(self.amount, self.margin * self.shows_margin)


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Change]]
    figures: Sequence[int] = ()
    """The columns that hold numbers."""


@dataclass(frozen=True)
class Item:
    heading: str
    change: Change | None = None
    lines: Sequence[str] = ()
    mark: str = ""


@dataclass(frozen=True)
class Items:
    each: Sequence[Item]


@dataclass(frozen=True)
class Graph:
    side: str
    chances: Sequence[float]
    marks: dict[int, str] = field(default_factory=dict)
    """By place among the chances."""


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Note:
    text: str


Part = str | Table | Items | Graph | Heading | Note


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[Part]
