"""How a stat is rolled."""

from mindfray.core import Sum
from mindfray.systems.guild.rulings import Ask


def stat(ask: Ask, bonus: int) -> Sum:
    """The dice for a stat."""
    return Sum(1, 10 - bonus if ask.rulings.stat_dice == "spread" else 10, plus=bonus)
