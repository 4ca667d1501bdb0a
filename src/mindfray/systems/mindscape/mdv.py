"""Mental Defence Values."""

from typing import NamedTuple

from mindfray.systems.mindscape.focus import focus, half_up
from mindfray.systems.mindscape.moves import Defence
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet

NOTHING = Defence()


class Value(NamedTuple):
    """One way to defend, with the two traits that cap its Excellencies."""

    rating: int
    attribute: str
    ability: str


def dodge_mdv(sheet: Sheet, defence: Defence = NOTHING) -> Value:
    total = (
        sheet.willpower
        + sheet.integrity
        + sheet.specialty("integrity", defence.specialty)
        + sheet.essence
    )
    return Value(total // 2, "willpower", "integrity")


def parry_mdvs(ask: Ask, sheet: Sheet, ritual: bool, defence: Defence = NOTHING) -> list[Value]:
    """Parry MDV with each Ability that can give it."""
    social = max("charisma", "manipulation", key=sheet.rating)
    pairs = [(social, "presence"), (social, "performance"), (social, "investigation")]
    if ritual:
        pairs.append((max("wits", "intelligence", key=sheet.rating), "occult"))
    bonus = focus(sheet, defence)
    before, after = (bonus, 0) if ask.rulings.parry_focus == "before_halving" else (0, bonus)

    def parry(attribute: str, ability: str) -> Value:
        total = sheet.rating(attribute) + sheet.rating(ability) + before
        total += sheet.specialty(ability, defence.specialty)
        halved = half_up(total) if ask.rulings.parry_rounding == "up" else total // 2
        return Value(halved + after, attribute, ability)

    return [parry(*pair) for pair in pairs]


def parry_mdv(ask: Ask, sheet: Sheet, ritual: bool) -> int:
    return max(parry_mdvs(ask, sheet, ritual)).rating
