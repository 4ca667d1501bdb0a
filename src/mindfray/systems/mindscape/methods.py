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
    """The most attacks in one flurry. Methods with the same Ability share it."""
    lowers_mdv: int = 0
    needs_ritual: bool = False
    needs_flurry: bool = False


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
    return Method(grace.attack, grace.ability(sheet), grace.speed, grace.rate)
