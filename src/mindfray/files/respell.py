"""Respell a table's keys and values as a model spells them. This is the only place that does.

What can't be respelt is passed on as it came, and the model says what is wrong with it.
"""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel

from mindfray.core import HouseRule, Power, System
from mindfray.core.errors import BadInput
from mindfray.files.powers import with_words_of
from mindfray.files.shapes import KeyPath, Shape, locate, shape_at
from mindfray.files.spelling import YES_OR_NO, exact, fold, number, respelt
from mindfray.files.text import blaming, shown
from mindfray.referee.encounter import TARGETINGS

ALL = "all"
_NOTHING = ("", "none", "null", "-", "–", "—")
_UNITS = dict.fromkeys(["kg", "kgs", "kilos", "kilograms"], "kg|kilograms")
_WITH_UNIT = re.compile(r"(.*\d) ?([a-z]{2,10})")


def respell_fighter(system: System, table: Mapping[Any, Any]) -> dict[str, Any]:
    powers = [key for key, value in table.items() if _lists_powers(system, key, value)]
    tidied = respell_table(system.sheet, {key: table[key] for key in table if key not in powers})
    if powers:
        (given,) = rekeyed({key: table[key] for key in powers}, lambda _: ("powers",)).values()
        tidied["powers"] = _respell_named(system, Power, given, "power")
    for key, words in (("tactic", system.tactic_names), ("targeting", TARGETINGS)):
        if key in tidied:
            tidied[key] = respelt(tidied[key], words)
    return tidied


def respell_house_rules(system: System, given: Any) -> list[Any]:
    return _respell_named(system, HouseRule, given, "house rule")


def named_tables(given: Any, what: str) -> list[Any]:
    """A list of tables, though there may be just one, or each may be under its name."""
    if isinstance(given or [], list | tuple):
        return list(given or [])
    if not isinstance(given, Mapping):
        raise BadInput(f"{what} should be a list of tables, not '{shown(given)}'.")
    if not all(isinstance(table, Mapping) for table in given.values()):
        return [given]
    return [table if name_in(table) else {"name": name, **table} for name, table in given.items()]


def name_in(table: Mapping[Any, Any]) -> str:
    """The name in a table that has not been tidied, for messages."""
    names = (shown(value) for key, value in table.items() if fold(key) == "name" and value)
    return next(names, "")


def _lists_powers(system: System, key: Any, value: Any) -> bool:
    """A system may have a trait of its own called `power` or `powers`."""
    if fold(key) not in ("power", "powers") or not isinstance(value, Mapping | list | tuple):
        return False
    items = shape_at(system.sheet, locate(system.sheet, str(key)) or ("powers",)).items
    return items is not None and items.model is Power


def _respell_named(system: System, model: type[BaseModel], given: Any, what: str) -> list[Any]:
    tables = named_tables(given, what)
    for place, table in enumerate(tables):
        if isinstance(table, Mapping):
            with blaming(f"{what} {name_in(table) or place + 1}"):
                tables[place] = with_words_of(system, respell_table(model, table))
    return tables


def respell_table(model: type[BaseModel], table: Mapping[Any, Any]) -> dict[str, Any]:
    tidied: dict[str, Any] = {}
    for path, value in rekeyed(table, lambda key: locate(model, key)).items():
        with blaming(shown(".".join(path))):
            put(tidied, path, respell_value(shape_at(model, path), value))
    return tidied


def rekeyed(table: Mapping[Any, Any], place: Callable[[str], KeyPath | None]) -> dict[KeyPath, Any]:
    """Each value under the path where its key belongs. Two keys can't share a place."""
    values: dict[KeyPath, Any] = {}
    owners: dict[KeyPath, str] = {}
    holders: dict[KeyPath, str] = {}
    for key, value in table.items():
        path = place(str(key)) or (str(key),)
        other = owners.get(path) or owners.get(path[:1]) or holders.get(path)
        if other is not None:
            raise BadInput(
                f"'{shown(other)}' and '{shown(key)}' both give {shown(path[0])}. Keep one."
            )
        owners[path] = holders[path[:1]] = str(key)
        values[path] = value
    return values


def put(table: dict[str, Any], path: KeyPath, value: Any) -> None:
    for key in path[:-1]:
        table = table.setdefault(key, {})
    table[path[-1]] = value


def respell_value(shape: Shape, value: Any) -> Any:
    if isinstance(value, Mapping):
        if shape.model:
            return respell_table(shape.model, value)
        if shape.pairs:
            keys, values = shape.pairs
            pairs = rekeyed(value, lambda key: (str(respell_value(keys, key)),))
            return {key: respell_value(values, each) for (key,), each in pairs.items()}
    elif isinstance(value, list | tuple):
        if shape.is_all_if_unset and [*map(fold, value)] == [ALL]:
            return None
        if shape.items:
            return [respell_value(shape.items, each) for each in value]
    elif isinstance(value, str):
        return _from_text(shape, value)
    elif isinstance(value, bool):
        if shape.number and not shape.flag:
            raise BadInput(f"It should be a number, not {str(value).lower()}.")
    elif isinstance(value, int | float) and math.isfinite(value):
        return exact(value) if shape.number or not shape.text else str(exact(value))
    elif value is None and not shape.optional:
        return _from_text(shape, "")
    return value


def _from_text(shape: Shape, text: str) -> Any:
    bare = text.strip()
    word = respelt(bare, shape.words)
    if word in shape.words:
        return word
    amount = _amount(bare, shape.description) if shape.number else None
    if amount is not None:
        return amount
    answer = YES_OR_NO.get(fold(bare) or bare) if shape.flag else None
    if answer is not None:
        return answer
    says_nothing = bare.lower() in _NOTHING
    if shape.is_all_if_unset and fold(bare) == ALL:
        return None
    if shape.is_optional_list and says_nothing:
        return None if bare.lower() == "null" else []
    if shape.optional and (not bare or (says_nothing and not shape.text)):
        return None
    if shape.text:
        return bare
    if shape.items:
        parts = [] if says_nothing else re.split("[,;]", bare)
        return [respell_value(shape.items, part) for part in parts if part.strip()]
    if (shape.model or shape.pairs) and says_nothing:
        return {}
    if not bare and (shape.number or shape.flag or shape.words):
        raise BadInput("It has no value. Give it one, or leave the key out.")
    return text


def _amount(text: str, description: str) -> int | float | None:
    """A number, which may carry the unit that its field's description names, as in "Mass in kg"."""
    if found := _WITH_UNIT.fullmatch(text[:50].lower()):
        unit = _UNITS.get(found[2], found[2])
        if re.search(rf"\bin (?:{unit})\b", description, re.IGNORECASE):
            text = found[1]
    return number(text)
