"""The top level of an encounter file: its sections, and the ways of listing its fighters."""

from collections.abc import Mapping
from typing import Any

from mindfray.files.respell import named_tables, rekeyed
from mindfray.files.spelling import fold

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
    "figure": ("figures",),
    fold("house_rules"): ("house_rule",),
}


def sections(data: Mapping[Any, Any]) -> dict[str, Any]:
    """The file's sections, with their keys respelt."""
    by_path = rekeyed(data, lambda key: _SECTIONS.get(fold(key)))
    return {key: value for (key,), value in by_path.items()}


def fighter_tables(file: Mapping[str, Any]) -> list[Any]:
    """The fighters as a list, though the file may hold just one, or each under its name."""
    return named_tables(file.get("fighter"), "fighter")
