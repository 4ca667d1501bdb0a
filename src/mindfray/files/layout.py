"""The top level of an encounter file: its sections, and the ways of listing its fighters."""

from collections.abc import Mapping
from typing import Any

from mindfray.core.errors import BadInput
from mindfray.files.respell import rekeyed
from mindfray.files.spelling import fold
from mindfray.files.text import shown

_KEYS = (
    "system",
    "title",
    "public_title",
    "players",
    "rulings",
    "scene",
    "figures",
    "house_rule",
    "fighter",
)
_SECTIONS = {fold(key): (key,) for key in _KEYS} | {
    "fighters": ("fighter",),
    "ruling": ("rulings",),
}


def sections(data: Mapping[Any, Any]) -> dict[str, Any]:
    """The file's sections, with their keys respelt."""
    by_path = rekeyed(data, lambda key: _SECTIONS.get(fold(key)))
    return {key: value for (key,), value in by_path.items()}


def fighter_tables(file: Mapping[str, Any]) -> list[Any]:
    """The fighters as a list, though the file may hold just one, or each under its name."""
    fighters = file.get("fighter") or []
    if isinstance(fighters, list | tuple):
        return list(fighters)
    if not isinstance(fighters, Mapping):
        raise BadInput(f"fighter should be a list of tables, not '{shown(fighters)}'.")
    if not all(isinstance(table, Mapping) for table in fighters.values()):
        return [fighters]
    return [
        table if name_in(table) else {"name": name, **table} for name, table in fighters.items()
    ]


def name_in(table: Mapping[Any, Any]) -> str:
    """The name in a table that has not been tidied, for messages."""
    names = (shown(value) for key, value in table.items() if fold(key) == "name" and value)
    return next(names, "")
