"""Two encounters side by side."""

from dataclasses import asdict, dataclass
from math import hypot
from typing import Any

from mindfray.core.errors import BadInput
from mindfray.odds.lab.method import Method
from mindfray.odds.result import Odds, margin_of
from mindfray.referee.encounter import Encounter
from mindfray.text import plus_or_minus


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
        where = "beyond" if self.real else "within"
        return f"{change}, {where} the margin of {plus_or_minus(self.margin)}"


@dataclass(frozen=True)
class Comparison:
    labels: tuple[str, str]
    a: Odds
    b: Odds
    differences: list[Difference]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def compare(a: Encounter, b: Encounter, labels: tuple[str, str], method: Method) -> Comparison:
    if not (shared := [side for side in a.sides if side in b.sides]):
        raise BadInput("The two encounters have no side in common, so there is nothing to compare.")
    first, second = method.all([a, b])
    differences = []
    for side in shared:
        change = second.win[side] - first.win[side]
        margin = hypot(
            *(
                margin_of(each.win[side], each.fights) if each.fights else 0
                for each in (first, second)
            )
        )
        differences.append(Difference(side, change, margin, real=abs(change) > margin + 1e-9))
    return Comparison(labels, first, second, differences)
