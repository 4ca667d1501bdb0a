"""The Virtue that soaks. [ruling] Armour and Stamina add nothing."""

from mindfray.core import Role
from mindfray.systems.dream.blow import Blow
from mindfray.systems.dream.moves import Soak
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.exalted.sheet import VIRTUES, Virtue


def best_virtue(sheet: Sheet) -> Virtue:
    return max(VIRTUES, key=sheet.rating)


def soak_dice(ask: Ask, target: Sheet, virtue: Virtue) -> int:
    """[page] Soak is the Virtue's rating."""
    return ask.boosted("Soak dice", target.rating(virtue), least=0, of=Role.TARGET)


def virtue_against(ask: Ask, target: Sheet, soaked_by: Virtue) -> Virtue:
    """[page] The Virtue that answers the attack's emotion soaks it, or else Conviction.

    [ruling] The attacker's sheet says which that is, unless the switch always allows the best.
    """
    return best_virtue(target) if ask.rulings.soak == "best" else soaked_by


def soaking_virtue(ask: Ask, target: Sheet, blow: Blow, named: Soak) -> Virtue:
    """[page] A player who justifies it may use their best. [ruling] Any attack can name one."""
    if named.virtue == "usual":
        return virtue_against(ask, target, blow.soaked_by)
    if named.virtue == "best":
        return best_virtue(target)
    return named.virtue
