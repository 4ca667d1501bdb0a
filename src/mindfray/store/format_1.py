"""From format 1, which left out every ruling and trait that was at its default."""

import inspect
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from mindfray.core import System
from mindfray.referee.saved import Defaults
from mindfray.store.records import Beginning, Record

FILE_NAME = "format-1.json"
_PARTY_NAMES = ("party", "players", "heroes", "pcs")


class Frozen(Record):
    """A system's defaults as they were in format 1."""

    rulings: Defaults = Defaults()
    scene: Defaults = Defaults()
    sheet: Defaults = Defaults()


@cache
def defaults(system: System) -> Frozen | None:
    """From the file beside the module that declares the system's sheet. A plug-in may have none."""
    module = getattr(inspect.getmodule(system.sheet), "__file__", None)
    if not module or not Path(module).with_name(FILE_NAME).is_file():
        return None
    text = Path(module).with_name(FILE_NAME).read_bytes()
    return TypeAdapter(dict[str, Frozen]).validate_json(text).get(system.id)


def beginning(system: System, old: Beginning, last_position: dict[str, Any]) -> Beginning:
    frozen, tables = defaults(system) or Frozen(), old.encounter
    encounter = tables | {
        "players": _players_side(last_position),
        "rulings": frozen.rulings.fill(tables.get("rulings", {})),
        "scene": frozen.scene.fill(tables.get("scene", {})),
        "fighter": frozen.sheet.fill(tables["fighter"]),
    }
    return old.but(
        encounter=encounter,
        written=[list(sheet) for sheet in tables["fighter"]],
        defaults=frozen.sheet.model_dump(),
    )


def position(system: System, old: dict[str, Any]) -> dict[str, Any]:
    """A fighter's state needs nothing: format 1 wrote every field of it."""
    frozen, fighters = defaults(system) or Frozen(), old["fighters"]
    return old | {
        "fighters": [each | {"sheet": frozen.sheet.fill(each["sheet"])} for each in fighters],
        "written": [list(each["sheet"]) for each in fighters],
    }


def _players_side(position: dict[str, Any]) -> str:
    """The side named like a party, or else the first."""
    sides: list[str] = [fighter["sheet"]["side"] for fighter in position["fighters"]]
    return next((side for side in sides if side.casefold() in _PARTY_NAMES), sides[0])
