"""How a stat is rolled."""

from mindfray.core import Sum
from mindfray.systems.guild.rulings import Ask


def stat_dice(ask: Ask, bonus: int) -> Sum:
    """[core] Speed is 4+d6 on average, 5+d5 when faster and 3+d7 when slower.

    [ruling] Every stat is rolled in that way, unless the switch adds the bonus to a whole d10.
    """
    whole = ask.figures.stat_die
    sides = whole - bonus if ask.rulings.stat_dice == "spread" else whole
    return Sum(1, sides, plus=bonus)
