"""Change an encounter by keys such as `Ara.willpower`, `foes.tactic` or `rulings.damage`."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from mindfray.core.errors import BadInput, TooLarge
from mindfray.files.changes import figures_of, split_change, split_changes, with_change, with_value
from mindfray.files.encounters import agree_on_names
from mindfray.files.respell import respell_fighter, respell_house_rules
from mindfray.files.text import blaming, shown
from mindfray.odds.lab.knobs import Heading, Knob, knob, value_at
from mindfray.referee.encounter import Encounter
from mindfray.referee.refit import moved
from mindfray.referee.saved import Defaults, resolved

MOST_CELLS = 2_500
_WHOLE_STEP = re.compile(r"(\+=?|-=) *(\d{1,99})")
_RANGE = re.compile(
    r"(?P<sign>[+-]=)?(?P<low>[+-]?\d{1,99})\.\.(?P<high>[+-]?\d{1,99})(?:\.\.(?P<step>\d{1,99}))?"
)


def vary(encounter: Encounter, changes: Mapping[str, Any]) -> Encounter:
    """The encounter with these keys given these values. `+1` adds to each fighter's own."""
    system = encounter.system
    data = encounter.to_data()
    cast = data["fighter"]
    for key, typed in changes.items():
        found = knob(encounter, key)
        if found.table == "heading":
            data = _turned(Heading, data, found, typed, data)
        elif found.table != "fighter":
            settings, table = getattr(encounter, found.table), data.get(found.table, {})
            held = resolved(settings) | table
            with blaming(f"[{found.table}]"):
                data[found.table] = _turned(type(settings), table, found, typed, held)
        for seat in found.seats:
            sheet = encounter.sheets[seat]
            held = figures_of(encounter, sheet) | cast[seat]
            with blaming(f"fighter {sheet.name}"):
                table = _turned(system.sheet, cast[seat], found, typed, held)
                cast[seat] = respell_fighter(system, table)
    data["house_rule"] = respell_house_rules(system, data.get("house_rule"))
    agree_on_names(data, cast)
    varied = Encounter.read(system, data, opposed=len(encounter.sides) > 1)
    arrivals = tuple(moved(each, encounter, varied) for each in encounter.arrivals)
    return replace(varied, varied_from=encounter.varied_from or encounter, arrivals=arrivals)


def _turned(
    model: type[BaseModel],
    table: Mapping[str, Any],
    found: Knob,
    typed: Any,
    held: Mapping[str, Any],
) -> dict[str, Any]:
    """A table as written, with one knob turned."""
    item = found.item
    if item is None:
        return with_change(model, table, found.path, typed, held)
    items = list(value_at(held, found.path) or ())
    place = item.place_in(items)
    if place is None:
        if item.blank is None:
            raise BadInput(f"{item.name} is changed after it has been taken away.")
        place, items = len(items), [*items, item.blank]
    now = Defaults.of(item.model).fill(items[place])
    with blaming(shown(item.name)):
        items[place] = with_change(item.model, items[place], item.path, typed, now)
    return with_value(table, found.path, items)


def read_changes(texts: Iterable[str]) -> dict[str, Any]:
    """`KEY=VALUE`, `KEY+=1` or `KEY-=1`, as typed."""
    changes: dict[str, Any] = {}
    for key, typed in split_changes(texts):
        changes[key] = _after(key, changes.pop(key, None), _value(typed))
    return changes


def read_axis(text: str) -> tuple[str, list[Any] | None]:
    """`KEY=1..5`, `KEY=10..30..5`, `KEY=a,b,c`, or just `KEY` for every value that it can take.

    `KEY=-1..+2`, `KEY+=1,2` and `KEY-=1..3` are steps from the present value.
    """
    key, given = split_change(text) or (text.strip(), "")
    parts = _parts(given)
    # One sign at the front serves every value, unless they have signs of their own.
    sign = given[:2] if given.startswith(("+=", "-=")) else ""
    values: list[Any] = []
    for part in parts:
        has_own_sign = part.startswith(("+", "-="))
        values += _values(part if has_own_sign else sign + part)
        if len(values) > MOST_CELLS:
            raise TooLarge(f"A sweep can have {MOST_CELLS:,} cells.")
    return key, values or None


def _after(key: str, earlier: Any, later: Any) -> Any:
    """One key's two changes as one. A step builds on the earlier, and all else replaces it."""
    if earlier is None or not str(later).startswith(("+", "-=")):
        return later
    first, second = _whole_step(earlier), _whole_step(later)
    if second is not None and type(earlier) is int:
        return earlier + second
    if second is None or first is None:
        raise BadInput(f"{shown(key)} is changed twice. Write the two changes as one.")
    return _spell_step(first + second)


def _whole_step(value: Any) -> int | None:
    found = _WHOLE_STEP.fullmatch(value) if isinstance(value, str) else None
    return int(found[1][0] + found[2]) if found else None


def _spell_step(amount: int) -> str:
    return f"+{amount}" if amount >= 0 else f"-={-amount}"


def _parts(text: str) -> list[str]:
    """What the commas part, other than those inside a list or a table."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]


def _values(part: str) -> list[Any]:
    """One value, or all those of a range."""
    if ".." not in part or part.startswith(("[", "{")):
        return [_value(part)]
    found = _RANGE.fullmatch(part.replace(" ", ""))
    if not found or int(found["high"]) < int(found["low"]) or int(found["step"] or 1) < 1:
        raise BadInput(
            f"A range is LOW..HIGH or LOW..HIGH..STEP in whole numbers, not '{shown(part)}'."
        )
    numbers = range(int(found["low"]), int(found["high"]) + 1, int(found["step"] or 1))
    numbers = numbers[: MOST_CELLS + 1]
    if found["sign"] == "-=":
        return [_spell_step(-each) for each in numbers]
    if "+" in part:
        return [_spell_step(each) for each in numbers]
    return list(numbers)


def _value(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text.casefold() if text.casefold() in ("true", "false") else text)
    return text.strip()
