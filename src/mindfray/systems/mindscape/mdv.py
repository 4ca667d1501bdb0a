"""Mental Defence Values, as they are worked out from a sheet."""

from math import ceil
from typing import Literal, NamedTuple

from mindfray.systems.mindscape.focus import focus
from mindfray.systems.mindscape.moves import NOTHING, Defence
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import SOCIAL_ABILITIES, SOCIAL_ATTRIBUTES, Sheet


class DV(NamedTuple):
    """One way to defend, with the two traits that cap its Excellencies."""

    rating: int
    attribute: str
    ability: str
    name: Literal["Dodge MDV", "Parry MDV"] = "Parry MDV"

    def with_powers(self, ask: Ask) -> int:
        """Its rating, with whatever is added to this kind of defence alone."""
        return ask.boosted(self.name, self.rating)


def mdvs(ask: Ask, sheet: Sheet, ritual: bool, defence: Defence) -> list[DV]:
    return [dodge_mdv(sheet, defence), *parry_mdvs(ask, sheet, ritual, defence)]


def dodge_mdv(sheet: Sheet, defence: Defence = NOTHING) -> DV:
    """[core] Half of permanent Willpower + Integrity + specialty + Essence, rounded down.

    [page] Focus does not help. [ruling] Willpower stands for the Attribute in an Excellency's cap.
    """
    specialty = sheet.specialty("integrity", defence.specialty)
    traits = sheet.willpower + sheet.integrity + sheet.essence
    if sheet.stated and sheet.stated.dodge_mdv is not None:
        traits = 2 * sheet.stated.dodge_mdv
    return DV((traits + specialty) // 2, "willpower", "integrity", "Dodge MDV")


def parry_mdvs(ask: Ask, sheet: Sheet, ritual: bool, defence: Defence = NOTHING) -> list[DV]:
    """[core] Parry with Charisma or Manipulation, and Presence, Performance or Investigation.

    [ruling] After the ritual, Wits or Intelligence with Occult can parry too.
    """
    social = max(SOCIAL_ATTRIBUTES, key=sheet.rating)
    pairs = [(social, ability) for ability in SOCIAL_ABILITIES]
    if ritual:
        mental = max("wits", "intelligence", key=sheet.rating)
        pairs.append((mental, "occult"))
    bonus = focus(ask, sheet, defence)

    def parry(attribute: str, ability: str) -> DV:
        """[core] Half of Attribute + Ability + specialty. [page] Focus is a bonus to it.

        [ruling] Focus is added before halving, like a weapon's defence.
        """
        specialty = sheet.specialty(ability, defence.specialty)
        total = _parry_traits(sheet, attribute, ability) + specialty
        if ask.rulings.parry_focus == "before_halving":
            return DV(_halve_parry(ask, total + bonus), attribute, ability)
        return DV(_halve_parry(ask, total) + bonus, attribute, ability)

    return [parry(attribute, ability) for attribute, ability in pairs]


def _parry_traits(sheet: Sheet, attribute: str, ability: str) -> int:
    """[ruling] A stated MDV stands for twice as much in traits, so bonuses still add to it."""
    if sheet.stated and sheet.stated.parry_mdv is not None and ability in SOCIAL_ABILITIES:
        return 2 * sheet.stated.parry_mdv
    return sheet.dice(attribute, ability)


def _halve_parry(ask: Ask, total: int) -> int:
    """[core] It rounds up. [ruling] Accounts differ, so a switch rounds it down."""
    return ceil(total / 2) if ask.rulings.parry_rounding == "up" else total // 2


def parry_mdv(ask: Ask, sheet: Sheet, ritual: bool) -> DV:
    """[ruling] The best parry counts, whatever the fighter attacks with."""
    return max(parry_mdvs(ask, sheet, ritual), key=lambda parry: parry.rating)


def as_it_stands(ask: Ask, dv: DV, penalty: int) -> int:
    """What a defence is before any attack changes it. It may be below 0."""
    return ask.boosted("MDV", dv.with_powers(ask) - penalty)
