"""An encounter as a file holds it, which may be unfinished or wrong."""

from collections.abc import Mapping
from typing import Any

from mindfray.core import System
from mindfray.core.errors import MindfrayError
from mindfray.files import tidy_encounter
from mindfray.store.shelves import Listing
from mindfray.text import printable

Draft = dict[str, Any]
UNFINISHED = "Unfinished."


def has_the_shape_of_one(draft: Any, system: System) -> bool:
    """Whether the builder can show it, whatever is wrong with its values."""
    cast = draft.get("fighter")
    if not (cast and _are_tables(cast)):
        return False
    lists = [[draft.get(key, {}) for key in ("rulings", "scene", "figures")]]
    lists.append(draft.get("house_rule", []))
    if system.powers:
        lists += [fighter.get("powers", []) for fighter in cast]
    return all(map(_are_tables, lists))


def listing(draft: Mapping[str, Any], system: System) -> Listing:
    names = ", ".join(_text(fighter.get("name")) for fighter in draft["fighter"])
    try:
        encounter = tidy_encounter(draft, system, opposed=False)
    except MindfrayError:
        return Listing(_text(draft.get("title")) or "Untitled", UNFINISHED, names)
    sides = [sheet.side for sheet in encounter.sheets]
    status = " against ".join(str(sides.count(side)) for side in encounter.sides)
    if len(encounter.sides) == 1:
        status = "One side, for a campaign"
    names = ", ".join(sheet.name for sheet in encounter.sheets)
    return Listing(encounter.title or "Untitled", f"{status}.", names)


def without_blanks(value: Any) -> Any:
    """A copy without what a form leaves behind it: None for an emptied field, and empty tables."""
    if isinstance(value, dict):
        inner = {key: without_blanks(each) for key, each in value.items()}
        return {key: each for key, each in inner.items() if each not in (None, {})}
    return list(map(without_blanks, value)) if isinstance(value, list) else value


def _text(value: Any) -> str:
    return printable(" ".join(str(value or "").split())[:200])


def _are_tables(values: Any) -> bool:
    return isinstance(values, list) and all(isinstance(each, dict) for each in values)
