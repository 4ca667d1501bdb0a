"""The odds at every value of one or two traits or switches."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import product
from math import prod
from typing import Any

from mindfray.core.errors import BadInput, TooLarge
from mindfray.odds.lab.knobs import knob
from mindfray.odds.lab.method import Method
from mindfray.odds.lab.vary import MOST_CELLS, vary
from mindfray.odds.result import Odds
from mindfray.referee.encounter import Encounter


@dataclass(frozen=True)
class Cell:
    values: dict[str, Any]
    odds: Odds


@dataclass(frozen=True)
class Sweep:
    axes: dict[str, list[Any]]
    cells: list[Cell]
    """The last axis changes fastest."""
    side: str
    """Whose chance to show where there is room for one: the players', or else the first side's."""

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
                **{
                    key: getattr(cell.odds, key)
                    for key in ("draw", "stalemate", "margin", "method")
                },
                f"mean {cell.odds.length.unit}s": cell.odds.length.mean,
                **{f"out {fate.name}": fate.out for fate in cell.odds.fighters},
                **{f"harmed {fate.name}": fate.harmed for fate in cell.odds.fighters},
            }
            for cell in self.cells
        ]


def sweep(encounter: Encounter, axes: Mapping[str, Sequence[Any] | None], method: Method) -> Sweep:
    if not 1 <= len(axes) <= 2:
        raise BadInput("A sweep varies one or two traits, switches or figures.")
    knobs = {knob(encounter, key).key: values for key, values in axes.items()}
    spans = {
        key: values or knob(encounter, key).every_value(encounter) for key, values in knobs.items()
    }
    if (size := prod(map(len, spans.values()))) > MOST_CELLS:
        raise TooLarge(f"A sweep can have {MOST_CELLS:,} cells, and this one has {size:,}.")
    settings = [dict(zip(spans, values, strict=True)) for values in product(*spans.values())]
    found = method.all([vary(encounter, each) for each in settings])
    side = encounter.players_side() or encounter.sides[0]
    cells = list(map(Cell, settings, found))
    return Sweep({key: list(values) for key, values in spans.items()}, cells, side)
