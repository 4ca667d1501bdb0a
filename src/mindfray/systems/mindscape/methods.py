"""The table of attacks."""

from typing import NamedTuple

from mindfray.systems.mindscape.figures import figures
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet


class Method(NamedTuple):
    """A way of attacking."""

    attribute: str
    ability: str
    speed: int
    rate: int
    """The most attacks in one flurry."""
    accuracy: int = 0
    lowers_mdv: int = 0
    needs_ritual: bool = False
    needs_flurry: bool = False


# [page] All but the names and the Rates. [core] Presence has Rate 2. [ruling] The other Rates.
METHODS = {
    "direct": Method("charisma", "presence", speed=4, rate=2),
    "guile": Method("manipulation", "presence", speed=6, rate=2, lowers_mdv=1),
    "display": Method("charisma", "performance", speed=5, rate=3, needs_flurry=True),
    "quick": Method("wits", "occult", speed=4, rate=2, needs_ritual=True),
    "deep": Method("intelligence", "occult", speed=6, rate=2, lowers_mdv=1, needs_ritual=True),
}


def method_of(ask: Ask, sheet: Sheet, name: str) -> Method:
    """One of the five attacks, or a Grace's."""
    if name in METHODS:
        return METHODS[name]
    grace = figures(ask, name)
    return Method(grace.attack, grace.ability(sheet), grace.speed, grace.rate, grace.accuracy)


def counts_as(name: str) -> str:
    """[ruling] Attacks with the same Ability share their Rate. Each Grace has its own."""
    return METHODS[name].ability if name in METHODS else name


def mdv_penalty(ask: Ask, name: str) -> int:
    """What an attack takes off its maker's MDV.

    [core] A social attack takes 2. [ruling] So do the five, and a Grace has its own figure.
    """
    return ask.rulings.attack_mdv_penalty if name in METHODS else figures(ask, name).penalty
