"""The First Excellency, which buys dice, and the Second, which buys successes."""

from collections.abc import Iterator
from math import ceil
from typing import Protocol

from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.effort import say_dice
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape.sheet import Sheet

MOTES_PER_SUCCESS = 2
"""[core] The price of the Second Excellency, for a success or for a point of MDV."""
DICE_PER_SUCCESS = 2
"""[recalled] How much of the dice cap a bought success uses."""


class Effort(Protocol):
    """An attack or a defence that Excellencies can go into."""

    @property
    def first(self) -> int: ...
    @property
    def second(self) -> int: ...
    @property
    def specialty(self) -> str: ...


def dice_per_mote(sheet: Sheet) -> int:
    """[core] The First Excellency gives a die for a mote, and the Dragon-Blooded get two."""
    return 2 if sheet.kind == "dragon_blooded" else 1


def first_motes(sheet: Sheet, effort: Effort) -> int:
    return ceil(effort.first / dice_per_mote(sheet))


def second_motes(effort: Effort) -> int:
    return MOTES_PER_SUCCESS * effort.second


def excellency_motes(sheet: Sheet, effort: Effort) -> int:
    return first_motes(sheet, effort) + second_motes(effort)


def say_first(sheet: Sheet, effort: Effort) -> str:
    motes = first_motes(sheet, effort)
    return f"First Excellency: {say_dice(effort.first)}, {counted(motes, 'mote')}"


def say_second(sheet: Sheet, effort: Effort) -> str:
    bought = counted(effort.second, "success", "successes")
    return f"Second Excellency: +{bought}, {second_motes(effort)} motes"


def say_second_on_mdv(sheet: Sheet, effort: Effort) -> str:
    return f"Second Excellency: +{effort.second} MDV, {second_motes(effort)} motes"


def excellency_dice(effort: Effort) -> int:
    """How much of the dice cap is used."""
    return effort.first + DICE_PER_SUCCESS * effort.second


def dice_cap(sheet: Sheet, attribute: str, ability: str, specialty: str = "") -> int:
    """[core] The most dice that Excellencies can add to a roll, for each kind of Exalt.

    [ruling] Mortals and extras have no Excellencies. Any other kind has a Solar's cap.
    """
    if not sheet.has_excellency(ability):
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
            return sheet.dice(attribute, ability)


def cap_objections(sheet: Sheet, effort: Effort, attribute: str, ability: str) -> Iterator[str]:
    if effort.first and ability in sheet.second_only:
        yield f"{sheet.name} has only the Second Excellency for {titled(ability)}."
    if effort.second and ability in sheet.first_only:
        yield f"{sheet.name} has only the First Excellency for {titled(ability)}."
    used = excellency_dice(effort)
    cap = dice_cap(sheet, attribute, ability, effort.specialty)
    if used > cap:
        yield (
            f"{sheet.name}'s Excellencies can add {counted(cap, 'die', 'dice')} "
            f"to {titled(ability)}, and this counts as {used}."
        )
