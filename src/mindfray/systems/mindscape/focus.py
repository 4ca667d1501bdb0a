"""Focus: what the mental body acts out, and the physical Charms that it uses."""

from collections.abc import Iterator
from math import ceil

from mindfray.core import listed
from mindfray.systems.mindscape.moves import Attack, E, Effort
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Charm, Sheet
from mindfray.systems.mindscape.state import Fighter


def focus(ask: Ask, sheet: Sheet, effort: Effort) -> int:
    """[page] Add the Ability acted out to the Charm's minimum, halve it and round up.

    [ruling] Several Charms add their minimums. Specialties don't count.
    """
    minimums = effort.minimum + sum(charm.minimum or 0 for charm in charms_used(sheet, effort))
    divisor: int = ask.figures.focus_divisor
    return ceil((_ability_acted_out(sheet, effort) + minimums) / divisor)


def _ability_acted_out(sheet: Sheet, effort: Effort) -> int:
    ability = sheet.focus if effort.focus == "usual" else effort.focus
    if ability is None or ability == "none":
        return 0
    return sheet.rating(ability)


def charm_motes(sheet: Sheet, effort: Effort) -> int:
    """[ruling] A Charm that is used for focus is still paid for, unless its power has been."""
    unpaid = (charm for charm in charms_used(sheet, effort) if not sheet.power_of(charm))
    return effort.cost + sum(charm.cost or 0 for charm in unpaid)


def with_powers_in_use(fighter: Fighter, effort: E) -> E:
    """[ruling] A Charm adds to focus whenever its power is used, however that was named."""
    if not fighter.powers_in_use:
        return effort
    sheet = fighter.sheet
    counted = charms_used(sheet, effort)
    in_use = {name.casefold() for name in fighter.powers_in_use}
    others = (
        each for each in sheet.charms if each.name.casefold() in in_use and each not in counted
    )
    return effort._replace(minimum=effort.minimum + sum(charm.minimum or 0 for charm in others))


def charms_named(sheet: Sheet, move: object) -> list[str]:
    """Those that an attack names, whose powers go into it."""
    return [charm.name for charm in charms_used(sheet, move)] if isinstance(move, Attack) else []


def charms_used(sheet: Sheet, effort: Effort) -> list[Charm]:
    """Those from the sheet. A move gives any other by its `minimum` and `cost`."""
    used: list[Charm] = []
    for typed in sheet.names_in(effort.charm):
        used += [charm for charm in sheet.charms_called(typed)[:1] if charm not in used]
    return used


def charm_objections(sheet: Sheet, effort: Effort) -> Iterator[str]:
    for typed in sheet.names_in(effort.charm):
        found = sheet.charms_called(typed)
        if len(found) != 1:
            known = listed(charm.name for charm in found or sheet.charms)
            yield (
                f"'{typed.strip()}' must name one of {sheet.name}'s Charms: {known}. "
                "For any other, give its minimum and cost, as in 'minimum 3 cost 4'."
            )
