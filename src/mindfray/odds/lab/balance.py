"""Find the value of a trait that gives a side the chance that is wanted."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from typing import Any, Literal, get_args

from mindfray.core.errors import BadInput, did_you_mean, listed
from mindfray.odds.lab.knobs import Knob, knob
from mindfray.odds.lab.method import Method
from mindfray.odds.lab.vary import vary
from mindfray.odds.result import ROUGH, Odds, in_one_breath
from mindfray.referee.encounter import Encounter
from mindfray.text import capitalised, percent, whole_percent

_FURTHEST = 256
"""How far from its present value `balance` looks, when the sheet sets no nearer bound."""


@dataclass(frozen=True)
class Trial:
    value: int
    win: float
    odds: Odds


@dataclass(frozen=True)
class GoodBalance:
    """The same search, if some of the fighters were experts. It tries only a few values."""

    who: Literal["foes", "everyone"]
    when: str
    """Such as "if the foes play well"."""
    balance: "Balance"
    rough: bool = False
    """As for `GoodPlay`."""

    def verdict(self) -> str:
        return f"{capitalised(self.when)}, with {self.balance.finding()}"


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
    """Whether the values tried lie on both sides of the target. If not, it may be out of reach."""
    tried: list[Trial]
    """In order of value. The best one's neighbours are among them."""
    good_play: list[GoodBalance] = field(default_factory=list)
    """Where it was asked for: if the foes play well, and then if everyone does."""

    @property
    def odds(self) -> Odds:
        """At the value that was found."""
        return next(trial.odds for trial in self.tried if trial.value == self.value)

    def summary(self) -> str:
        """The value for each way of playing, in one sentence."""
        found = [self, *(each.balance for each in self.good_play)]
        whens = in_one_breath([self.odds.as_played(), *(each.when for each in self.good_play)])
        values = (
            f"{each.value} {when} ({whole_percent(each.win)})"
            for each, when in zip(found, whens, strict=True)
        )
        wanted = f"{self.side} comes closest to {whole_percent(self.target)}"
        rough = ROUGH * any(each.rough for each in self.good_play)
        return f"{wanted} with {self.key} at {'; '.join(values)}.{rough}"

    def verdict(self) -> str:
        return f"With {self.finding()}"

    def finding(self) -> str:
        found = f"{self.key} at {self.value}, {self.side} wins {percent(self.win)}"
        reach = "" if self.reached else ". No value that was tried reaches it"
        return f"{found}: the closest to {percent(self.target)}{reach}."

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def balance(encounter: Encounter, key: str, side: str, target: float, method: Method) -> Balance:
    """Look outwards from the present value until the target is bracketed, and then bisect."""
    found = knob(encounter, key)
    side = side_named(side, encounter.sides)
    if not 0 <= target <= 1:
        raise BadInput("The target is a chance from 0 to 1, such as 0.6.")
    least, present, most = span(encounter, found)
    tried: dict[int, Trial] = {}
    wanted = [present]
    while wanted:
        casts = possible(encounter, found, wanted)
        least = max(
            [least, *(value + 1 for value in wanted if value < present and value not in casts)]
        )
        most = min(
            [most, *(value - 1 for value in wanted if value > present and value not in casts)]
        )
        odds = method.all(list(casts.values()), before=len(tried), after=2)
        for value, each in zip(casts, odds, strict=True):
            tried[value] = Trial(value, each.win[side], each)
        best = closest(tried.values(), target, present)
        gaps = [
            (a, b)
            for a, b in pairwise(sorted(tried))
            if (tried[a].win - target) * (tried[b].win - target) <= 0
        ]
        reach = max(1, 2 * max(abs(value - present) for value in tried))
        further = [(a + b) // 2 for a, b in gaps] or [
            max(least, present - reach),
            min(most, present + reach),
        ]
        neighbours = [best.value - 1, best.value + 1]
        wanted = _new(further, tried, least, most) or _new(neighbours, tried, least, most)
    trials = [tried[value] for value in sorted(tried)]
    return Balance(
        found.key,
        side,
        target,
        best.value,
        best.win,
        best.odds.method,
        best.odds.margin,
        bool(gaps),
        trials,
    )


def closest(tried: Iterable[Trial], target: float, start: int) -> Trial:
    """Of equals, the one nearest to the value that the search began from."""
    return min(tried, key=lambda each: (round(abs(each.win - target), 9), abs(each.value - start)))


def side_named(name: str, sides: Sequence[str]) -> str:
    """The side of this name, as the encounter spells it."""
    for side in sides:
        if side.casefold() == name.casefold():
            return side
    raise BadInput(f"The side is {listed(sides)}, not {name[:60]!r}.{did_you_mean(name, sides)}")


def _new(values: list[int], tried: Mapping[int, Trial], least: int, most: int) -> list[int]:
    return [
        value for value in dict.fromkeys(values) if least <= value <= most and value not in tried
    ]


def span(encounter: Encounter, found: Knob) -> tuple[int, int, int]:
    """The least, present and greatest values of a trait that is a whole number."""
    present, (least, most) = found.value(encounter), found.bounds()
    if present is None and (
        least is not None or int in (found.field.annotation, *get_args(found.field.annotation))
    ):
        present = least or 0
    if type(present) not in (int, float):
        raise BadInput(
            f"Only a number can be balanced, and {found.key} is not one. Try sweep or compare."
        )
    present = round(present)
    vary(encounter, {found.key: present})
    low, high = present - _FURTHEST, present + _FURTHEST
    return (
        low if least is None else max(low, int(least)),
        present,
        high if most is None else min(high, int(most)),
    )


def possible(encounter: Encounter, found: Knob, values: list[int]) -> dict[int, Encounter]:
    """The encounter at each of these values that its sheets allow."""
    casts = {}
    for value in values:
        with suppress(BadInput):
            casts[value] = vary(encounter, {found.key: value})
    return casts
