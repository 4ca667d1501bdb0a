"""The Excellencies."""

from mindfray.systems.mindscape.focus import Effort
from mindfray.systems.mindscape.sheet import Sheet


def dice_cap(sheet: Sheet, attribute: str, ability: str, specialty: str = "") -> int:
    """The most dice that Excellencies can add to a roll."""
    if sheet.excellencies is not None and ability not in sheet.excellencies:
        return 0
    match sheet.kind:
        case "mortal" | "extra":
            return 0
        case "sidereal":
            return sheet.essence
        case "lunar":
            return sheet.rating(attribute)
        case "dragon_blooded":
            return sheet.rating(ability) + sheet.specialty(ability, specialty)
        case _:
            return sheet.rating(attribute) + sheet.rating(ability)


def dice_per_mote(sheet: Sheet) -> int:
    """What the First Excellency gives."""
    return 2 if sheet.kind == "dragon_blooded" else 1


def excellency_dice(effort: Effort) -> int:
    """How much of the cap is used. A bought success counts as two dice."""
    return effort.first + 2 * effort.second
