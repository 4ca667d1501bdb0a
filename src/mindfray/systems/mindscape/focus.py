"""Focus."""

from mindfray.systems.exalted.sheet import begins
from mindfray.systems.mindscape.moves import Attack, Defence
from mindfray.systems.mindscape.sheet import Charm, Sheet

Effort = Attack | Defence


def half_up(number: int) -> int:
    return (number + 1) // 2


def focus(sheet: Sheet, effort: Effort) -> int:
    """Half of the Ability acted out and the minimums of the Charms used, added first and rounded up."""
    ability = sheet.focus if effort.focus == "usual" else effort.focus
    rating = 0 if ability is None or ability == "none" else sheet.rating(ability)
    return half_up(rating + effort.minimum + sum(charm.minimum for charm in _charms(sheet, effort)))


def _charms(sheet: Sheet, effort: Effort) -> set[Charm]:
    return {charm for typed in _charm_names(sheet, effort) for charm in _called(sheet, typed)[:1]}


def _charm_names(sheet: Sheet, effort: Effort) -> list[str]:
    if not effort.charm:
        return []
    return [effort.charm] if _called(sheet, effort.charm) else effort.charm.split(",")


def _called(sheet: Sheet, typed: str) -> list[Charm]:
    exactly = [charm for charm in sheet.charms if charm.name.casefold() == typed.strip().casefold()]
    return exactly[:1] or [charm for charm in sheet.charms if begins(charm.name, typed)]
