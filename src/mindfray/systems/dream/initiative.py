"""Who acts when."""

from mindfray.core import Sum
from mindfray.systems.dream.pools import own_style
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter


def base_initiative(sheet: Sheet) -> int:
    """[page] Wits + Charisma."""
    return sheet.wits + sheet.charisma


def initiative_bonus(fighter: Fighter) -> int:
    """[core] A weapon adds its speed. [ruling] Wounds take nothing off."""
    return base_initiative(fighter.sheet) + own_style(fighter).weapon.speed


def roll_initiative(ask: Ask, fighter: Fighter) -> tuple[int, int]:
    """[core] A die is added every round, and a tie goes to the higher base.

    [recalled] The highest goes first.
    """
    bonus = ask.boosted("Initiative bonus", initiative_bonus(fighter))
    rolled = ask.roll("initiative", Sum(1, ask.figures.initiative_die, plus=bonus))
    return rolled, base_initiative(fighter.sheet)


def roll_off(ask: Ask, fighter: Fighter) -> int:
    """[core] Those who are still tied roll off."""
    return ask.roll("tiebreak", Sum(1, 10))


def step_in(ask: Ask, fighter: Fighter, early: int) -> Fighter | None:
    """[core] Whoever held their action may step in later in the round."""
    return fighter if fighter.turn == "held" else None
