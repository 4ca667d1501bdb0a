"""Text for people to read."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import chain, count
from math import ceil
from typing import Any

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_STEM = 55
"""It leaves room in a name for a number."""


def printable(text: str) -> str:
    """The text without anything that could steer a terminal or reorder a line."""
    return _CONTROLS.sub("\ufffd", text)


def in_words(value: Any) -> str:
    """Any value as a person would write it: "yes", "none", "cup, ring" or "knife (speed 3)"."""
    if hasattr(value, "model_dump"):
        value = value.model_dump(mode="json")
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    elif is_dataclass(value):
        value = {each.name: getattr(value, each.name) for each in fields(value)}
    match value:
        case None | "":
            return "none"
        case bool():
            return "yes" if value else "no"
        case Enum():
            return in_words(value.value)
        case float() if value.is_integer():
            return str(int(value))
        case Mapping():
            return _table_in_words(value)
        case Set():
            return in_words(sorted(map(in_words, value)))
        case list() | tuple():
            return ", ".join(map(_item_in_words, value)) or "none"
    return str(value)


def _table_in_words(table: Mapping[Any, Any]) -> str:
    """Its name, and then whatever is not nothing."""
    parts = ", ".join(
        f"{str(key).replace('_', ' ')} {_item_in_words(value)}"
        for key, value in table.items()
        if value and key != "name"
    )
    name = table.get("name")
    if name and parts:
        return f"{name} ({parts})"
    return str(name or parts or "none")


def _item_in_words(item: Any) -> str:
    """One of several, bracketed if it is several things itself."""
    words = in_words(item)
    is_several = not isinstance(item, str) and "," in words.partition("(")[0]
    return f"({words})" if is_several else words


def percent(chance: float) -> str:
    """A chance, never rounded to look impossible or certain when it is not."""
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{abs(chance):.1%}"


def whole_percent(chance: float) -> str:
    """The same, to the nearest point."""
    if 1e-12 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{abs(chance):.0%}"


def plus_or_minus(margin: float) -> str:
    """A margin in percentage points, rounded up."""
    return f"±{ceil(1000 * margin) / 10}"


def points(change: float, margin: float = 0) -> str:
    """A change in a chance, in percentage points: "+4.2 ±0.8"."""
    rounded = round(100 * change, 1)
    figure = f"{rounded:+.1f}" if rounded else "0"
    return f"{figure} {plus_or_minus(margin)}" if margin else figure


def capitalised(text: str) -> str:
    """With a capital first letter, and the rest left alone."""
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    """'1st', '12th' or '23rd'."""
    is_a_teen = 11 <= number % 100 <= 13
    ending = "th" if is_a_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, or else it with the first number that makes it none of these."""
    folded = {each.casefold() for each in taken}
    numbered = (f"{name.rstrip('0123456789 ')[:_LONGEST_STEM]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each.casefold() not in folded)
