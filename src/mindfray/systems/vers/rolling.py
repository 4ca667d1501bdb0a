"""Rolling."""

from mindfray.core import Sum
from mindfray.systems.vers.rulings import Ask

DICE = Sum(3, 6)


def degrees(ask: Ask, purpose: str, name: str, terms: dict[str, int]) -> int:
    """3d6 against a target number. 0 or more is a success, by that many degrees."""
    target = ask.total(name, {"": ask.rulings.base_target, **terms})
    return target - ask.roll(purpose, DICE)
