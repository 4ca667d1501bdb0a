"""Initiative."""

from mindfray.core import Sum
from mindfray.systems.dream.pools import own_style
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter


def base_initiative(sheet: Sheet) -> int:
    return sheet.wits + sheet.charisma


def initiative(ask: Ask, fighter: Fighter) -> tuple[int, int]:
    """A tie goes to the higher Wits + Charisma."""
    base, speed = base_initiative(fighter.sheet), own_style(fighter).weapon.speed
    return ask.roll("initiative", Sum(1, 10, plus=base + speed)), base


def tiebreak(ask: Ask, fighter: Fighter) -> int:
    return ask.roll("tiebreak", Sum(1, 10))


def step_in(ask: Ask, fighter: Fighter, early: int) -> Fighter | None:
    return fighter if fighter.turn == "held" else None
