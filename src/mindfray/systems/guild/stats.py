"""How a stat is rolled."""

from mindfray.core import Role, Sum
from mindfray.systems.guild.rulings import Ask


def stat_dice(ask: Ask, bonus: int) -> Sum:
    """[core] Speed is 4+d6 on average, 5+d5 when faster and 3+d7 when slower.

    [ruling] Every stat is rolled in that way, unless the switch adds the bonus to a whole d10.
    [ruling] A bonus that powers take past the die's size still rolls a 1.
    """
    whole = ask.figures.stat_die
    sides = whole - bonus if ask.rulings.stat_dice == "spread" else whole
    return Sum(1, max(1, sides), plus=bonus)


def bonus_for(ask: Ask, what: str, bonus: int, of: Role | None = None) -> int:
    """[ruling] Powers add to a stat's bonus, as if the sheet said so. It never falls below 0."""
    return ask.boosted(f"{what} bonus", bonus, least=0, of=of)
