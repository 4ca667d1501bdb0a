"""The table of attacks."""

from collections.abc import Mapping
from typing import NamedTuple

from mindfray.systems.mindscape.figures import Figures
from mindfray.systems.mindscape.grace_table import GRACES, row_of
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


def five_attacks(ask: Ask) -> Mapping[str, Method]:
    if _table not in ask.memo:
        ask.memo[_table] = _table(ask.figures)
    table: Mapping[str, Method] = ask.memo[_table]
    return table


def _table(given: Figures) -> Mapping[str, Method]:
    """[page] All but the names and the Rates."""
    direct = Method("charisma", "presence", given.direct_speed, given.presence_rate)
    guile = Method("manipulation", "presence", given.guile_speed, given.presence_rate)
    display = Method("charisma", "performance", given.display_speed, given.performance_rate)
    quick = Method("wits", "occult", given.quick_speed, given.occult_rate)
    deep = Method("intelligence", "occult", given.deep_speed, given.occult_rate)
    return {
        "direct": direct,
        "guile": guile._replace(lowers_mdv=given.guile_lowers_mdv),
        "display": display._replace(needs_flurry=True),
        "quick": quick._replace(needs_ritual=True),
        "deep": deep._replace(lowers_mdv=given.deep_lowers_mdv, needs_ritual=True),
    }


def method_of(ask: Ask, sheet: Sheet, name: str) -> Method:
    """One of the five attacks, or a Grace's."""
    if name not in GRACES:
        return five_attacks(ask)[name]
    grace = row_of(ask, name)
    return Method(grace.attack, grace.ability(sheet), grace.speed, grace.rate, grace.accuracy)


def counts_as(ask: Ask, name: str) -> str:
    """[ruling] Attacks with the same Ability share their Rate. Each Grace has its own."""
    return name if name in GRACES else five_attacks(ask)[name].ability


def mdv_penalty(ask: Ask, name: str) -> int:
    """What an attack takes off its maker's MDV.

    [core] A social attack takes 2. [ruling] So do the five, and a Grace has its own figure.
    """
    penalty = row_of(ask, name).penalty if name in GRACES else ask.rulings.attack_mdv_penalty
    return ask.boosted("MDV penalty", penalty, least=0)
