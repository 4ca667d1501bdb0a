"""What tactics notice about their foes. None of this is a rule."""

from typing import Any

from mindfray.core import Ask, recalled
from mindfray.systems.exalted.sheet import Sheet


def drains_attackers(sheet: Sheet) -> bool:
    """Against such a foe, only the first attack of an action is sure to be affordable."""
    return any(power.use == "defend" and power.drain for power in sheet.powers)


def foes_for_each(ask: Ask[Any], side: str) -> float:
    """How many foes there are for each fighter of a side, the fallen included."""
    return recalled(ask, _foes_for_each, side)


def _foes_for_each(ask: Ask[Any], side: str) -> float:
    sides = [sheet.side for sheet in ask.encounter.sheets]
    return (len(sides) - sides.count(side)) / max(1, sides.count(side))
