"""Questions that take many odds to answer: balance, sweep and compare."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from itertools import pairwise, product
from math import hypot, prod
from typing import Any, get_args

from mindfray.core.errors import BadInput, TooLarge, did_you_mean, listed
from mindfray.odds.budget import Progress
from mindfray.odds.forecast import check_method, odds
from mindfray.odds.result import Odds, margin_of
from mindfray.odds.vary import MOST_CELLS, Knob, knob, vary
from mindfray.odds.workers import each_result
from mindfray.referee.encounter import Encounter
from mindfray.text import percent, plus_or_minus

_FURTHEST = 256
"""How far from its present value `balance` looks, when the sheet sets no nearer bound."""


@dataclass(frozen=True)
class Method:
    """How each of the odds is found, and by whom."""

    exact: bool = False
    simulate: int | None = None
    seed: int = 0
    executor: Executor | None = None
    progress: Progress | None = None

    def each(self, encounters: Sequence[Encounter]) -> Iterator[Odds]:
        check_method(self.exact, self.simulate, self.seed)
        work = partial(odds, exact=self.exact, simulate=self.simulate, seed=self.seed)
        return each_result(work, encounters, self.executor)

    def report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)

    def all(self, encounters: Sequence[Encounter]) -> list[Odds]:
        found: list[Odds] = []
        self.report(0, len(encounters))
        for each in self.each(encounters):
            found.append(each)
            self.report(len(found), len(encounters))
        return found


@dataclass(frozen=True)
class Cell:
    values: dict[str, Any]
    odds: Odds


@dataclass(frozen=True)
class Sweep:
    axes: dict[str, list[Any]]
    cells: list[Cell]
    """The last axis changes fastest."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def conditions(self) -> list[str]:
        """What is true of every cell, of the things behind the figures."""
        first, *others = (cell.odds.conditions() for cell in self.cells)
        return [sentence for sentence in first if all(sentence in other for other in others)]

    def rows(self) -> list[dict[str, Any]]:
        """One flat row for each cell."""
        return [
            {
                **cell.values,
                **{f"win {side}": chance for side, chance in cell.odds.win.items()},
                **{key: getattr(cell.odds, key) for key in ("draw", "stalemate", "margin", "method")},
                f"mean {cell.odds.length.unit}s": cell.odds.length.mean,
                **{f"out {fate.name}": fate.out for fate in cell.odds.fighters},
                **{f"harmed {fate.name}": fate.harmed for fate in cell.odds.fighters},
            }
            for cell in self.cells
        ]


@dataclass(frozen=True)
class Trial:
    value: int
    win: float
    odds: Odds


@dataclass(frozen=True)
class Balance:
    key: str
    side: str
    target: float
    value: int
    win: float
    method: str
    margin: float
    reached: bool
    """Whether the values tried lie on both sides of the target. If not, it may be out of this trait's reach."""
    tried: list[Trial]
    """In order of value. The best one's neighbours are among them."""

    def verdict(self) -> str:
        found = f"With {self.key} at {self.value}, {self.side} wins {percent(self.win)}"
        reach = "" if self.reached else ". No value that was tried reaches it"
        return f"{found}: the closest to {percent(self.target)}{reach}."

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Difference:
    side: str
    change: float
    """B's chance of winning less A's."""
    margin: float
    real: bool
    """Whether the change exceeds the margin."""

    def verdict(self) -> str:
        change = f"{100 * self.change:+.1f} points"
        if not self.margin:
            return f"{change}, exactly" if self.real else "no change"
        return f"{change}, {'beyond' if self.real else 'within'} the margin of {plus_or_minus(self.margin)}"


@dataclass(frozen=True)
class Comparison:
    labels: tuple[str, str]
    a: Odds
    b: Odds
    differences: list[Difference]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def sweep(encounter: Encounter, axes: Mapping[str, Sequence[Any] | None], method: Method) -> Sweep:
    if not 1 <= len(axes) <= 2:
        raise BadInput("A sweep varies one or two traits or switches.")
    knobs = {knob(encounter, key).key: values for key, values in axes.items()}
    spans = {key: values or knob(encounter, key).every_value(encounter) for key, values in knobs.items()}
    if (size := prod(map(len, spans.values()))) > MOST_CELLS:
        raise TooLarge(f"A sweep can have {MOST_CELLS:,} cells, and this one has {size:,}.")
    settings = [dict(zip(spans, values, strict=True)) for values in product(*spans.values())]
    found = method.all([vary(encounter, each) for each in settings])
    return Sweep({key: list(values) for key, values in spans.items()}, list(map(Cell, settings, found)))


def compare(a: Encounter, b: Encounter, labels: tuple[str, str], method: Method) -> Comparison:
    if not (shared := [side for side in a.sides if side in b.sides]):
        raise BadInput("The two encounters have no side in common, so there is nothing to compare.")
    first, second = method.all([a, b])
    differences = []
    for side in shared:
        change = second.win[side] - first.win[side]
        margin = hypot(*(margin_of(each.win[side], each.fights) if each.fights else 0 for each in (first, second)))
        differences.append(Difference(side, change, margin, real=abs(change) > margin + 1e-9))
    return Comparison(labels, first, second, differences)


def balance(encounter: Encounter, key: str, side: str, target: float, method: Method) -> Balance:
    """Look outwards from the present value until the target is bracketed, and then bisect."""
    found = knob(encounter, key)
    sides = {each.casefold(): each for each in encounter.sides}
    if side.casefold() not in sides:
        raise BadInput(
            f"The side is {listed(encounter.sides)}, not {side[:60]!r}.{did_you_mean(side, encounter.sides)}"
        )
    if not 0 <= target <= 1:
        raise BadInput("The target is a chance from 0 to 1, such as 0.6.")
    side, (least, present, most) = sides[side.casefold()], _span(encounter, found)
    tried: dict[int, Trial] = {}
    wanted = [present]
    while wanted:
        method.report(len(tried), len(tried) + len(wanted) + 2)
        casts = _possible(encounter, found, wanted)
        least = max([least, *(value + 1 for value in wanted if value < present and value not in casts)])
        most = min([most, *(value - 1 for value in wanted if value > present and value not in casts)])
        for value, each in zip(casts, method.each(list(casts.values())), strict=True):
            tried[value] = Trial(value, each.win[side], each)
        best = min(tried.values(), key=lambda each: (round(abs(each.win - target), 9), abs(each.value - present)))
        gaps = [(a, b) for a, b in pairwise(sorted(tried)) if (tried[a].win - target) * (tried[b].win - target) <= 0]
        reach = max(1, 2 * max(abs(value - present) for value in tried))
        further = [(a + b) // 2 for a, b in gaps] or [max(least, present - reach), min(most, present + reach)]
        neighbours = [best.value - 1, best.value + 1]
        wanted = _new(further, tried, least, most) or _new(neighbours, tried, least, most)
    trials = [tried[value] for value in sorted(tried)]
    return Balance(
        found.key, side, target, best.value, best.win, best.odds.method, best.odds.margin, bool(gaps), trials
    )


def _new(values: list[int], tried: Mapping[int, Trial], least: int, most: int) -> list[int]:
    return [value for value in dict.fromkeys(values) if least <= value <= most and value not in tried]


def _span(encounter: Encounter, found: Knob) -> tuple[int, int, int]:
    """The least, present and greatest values of a trait that is a whole number."""
    present, (least, most) = found.value(encounter), found.bounds()
    if present is None and (least is not None or int in (found.field.annotation, *get_args(found.field.annotation))):
        present = least or 0
    if type(present) not in (int, float):
        raise BadInput(f"Only a number can be balanced, and {found.key} is not one. Try sweep or compare.")
    present = round(present)
    vary(encounter, {found.key: present})
    low, high = present - _FURTHEST, present + _FURTHEST
    return (low if least is None else max(low, int(least)), present, high if most is None else min(high, int(most)))


def _possible(encounter: Encounter, found: Knob, values: list[int]) -> dict[int, Encounter]:
    """The encounter at each of these values that its sheets allow."""
    casts = {}
    for value in values:
        with suppress(BadInput):
            casts[value] = vary(encounter, {found.key: value})
    return casts
