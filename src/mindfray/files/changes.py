"""Changes as people type them. Every command, flag and form that changes a value reads it here.

`6` replaces a number. `+1` and `+=1` add to it, and `-=1` takes from it. A list or a table is
written as in a file, and `+=` and `-=` add to a list and take from it.
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import BaseModel

from mindfray.core import Sheet
from mindfray.core.errors import BadInput
from mindfray.files.documents import parse_document
from mindfray.files.respell import ALL, respell_value
from mindfray.files.shapes import KeyPath, Shape, bounds, field_at, shape_at
from mindfray.files.spelling import exact, fold, number, plain_signs
from mindfray.files.text import blaming, shown
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.saved import resolved
from mindfray.text import in_words

_STEP = re.compile(r"\s*(\+=|-=|\+)\s*(.*)", re.DOTALL)


class Step(NamedTuple):
    """A change to what is there, rather than something to put in its place."""

    adds: bool
    amount: str


def step_in(shape: Shape, typed: Any) -> Step | None:
    """Only a number or a list can be stepped. Elsewhere "+1" is just text."""
    if not isinstance(typed, str) or not (shape.number or shape.items):
        return None
    found = _STEP.fullmatch(plain_signs(typed[:2]) + typed[2:])
    return Step(adds=found[1] != "-=", amount=found[2]) if found else None


def split_changes(texts: Iterable[str]) -> list[tuple[str, str]]:
    """The key and the value of each, which must have both."""
    changes = []
    for text in texts:
        change = split_change(text)
        if change is None:
            raise BadInput(
                f"A change is written KEY=VALUE, with an equals sign, not '{shown(text, 80)}'."
            )
        changes.append(change)
    return changes


def split_change(text: str) -> tuple[str, str] | None:
    """The key and the value of `KEY=VALUE`. In `KEY+=1` and `KEY-=1`, the sign is the value's."""
    key, equals, value = text.partition("=")
    key = key.strip()
    if not equals:
        return None
    if key.endswith(("+", "-")):
        return key[:-1].strip(), f"{key[-1]}={value.strip()}"
    return key, value


def read_value(shape: Shape, typed: Any, now: Any = None) -> Any:
    """What a key holds once this is typed for it, given what it holds now."""
    step = step_in(shape, typed)
    says_none = isinstance(typed, str) and typed.strip().casefold() == "none"
    if says_none and shape.optional and not shape.is_optional_list:
        return "none" if "none" in shape.words else None
    if step is None:
        return respell_value(shape, _unpacked(shape, typed))
    if shape.items and shape.is_all_if_unset:
        return _stepped_words(shape, step, shape.items.words, now)
    if shape.items:
        return _stepped_list(shape, step, list(now or ()))
    amount = number(step.amount)
    if amount is None:
        raise BadInput(f"'{shown(step.amount)}' is not a number to add or take away.")
    if not isinstance(now, int | float):
        raise BadInput("It has no number of its own yet to adjust. Give the whole number.")
    return exact(now + amount if step.adds else now - amount)


def with_change(
    model: type[BaseModel],
    table: Mapping[str, Any],
    path: KeyPath,
    typed: Any,
    held: Mapping[str, Any],
) -> dict[str, Any]:
    """A table as written, with one change. `held` is what every key stands for, written or not."""
    with blaming(shown(".".join(path))):
        _check_parts(model, path)
        now = _held_at(model, held, path)
        value = read_value(shape_at(model, path), typed, now)
        if not step_in(shape_at(model, path), typed):
            _check_sign(model, path, value)
        return with_value(table, path, value)


def figures_of(encounter: Encounter, sheet: Sheet) -> dict[str, Any]:
    """What a sheet's keys stand for. A number left to a formula stands for the formula's result."""
    system = encounter.system
    held = resolved(sheet)
    for key, figure in system.derived(Answerer(encounter), sheet).items():
        if key in held and held[key] is None and shape_at(system.sheet, (key,)).number:
            held[key] = figure
    for key, value in held.items():
        if value is None and shape_at(system.sheet, (key,)).is_all_if_unset:
            held[key] = ALL
    return held


def _unpacked(shape: Shape, typed: Any) -> Any:
    """A list or a table, from its text. One table will do for a list of them."""
    holds_more = shape.items or shape.model or shape.pairs
    if holds_more and isinstance(typed, str) and typed.lstrip().startswith(("[", "{")):
        typed = _parsed(typed.strip())
    if isinstance(typed, Mapping) and shape.items and not (shape.model or shape.pairs):
        return [typed]
    return typed


def _parsed(text: str) -> Any:
    with suppress(BadInput):
        return parse_document(f"value = {text}", "toml")["value"]
    with suppress(BadInput):
        return parse_document(text, "json")
    with suppress(BadInput):
        # YAML needs no quotes, and is lent TOML's equals signs.
        return parse_document(re.sub(r"([{,][\w\s]+)=", r"\1: ", text), "yaml")
    raise BadInput(
        f"{shown(text)} can't be read. Write a list as [a, b], and a table as {{name = a, b = 2}}."
    )


def _stepped_words(shape: Shape, step: Step, every: list[str], now: Any) -> list[Any] | None:
    """A list that stands for every word while it is unset."""
    if fold(step.amount) == ALL:
        return None if step.adds else []
    has_all = now in (None, ALL)
    words = _stepped_list(shape, step, list(every if has_all else now))
    return None if has_all and step.adds and all(word in every for word in words) else words


def _stepped_list(shape: Shape, step: Step, items: list[Any]) -> list[Any]:
    if step.adds:
        more = read_value(shape, step.amount.strip('"'))
        return [*items, *(more if isinstance(more, list) else [more])]
    for unwanted in read_value(Shape(items=Shape(text=True)), step.amount.strip('"')):
        alike = [each for each in items if _label(each) == _label(unwanted)]
        if not alike:
            raise BadInput(f"It holds no {shown(in_words(unwanted))}. It holds {in_words(items)}.")
        items.remove(alike[0])
    return items


def _label(item: Any) -> str:
    """What an item of a list is known by. A table is known by its name."""
    name = item.get("name", item) if isinstance(item, Mapping) else item
    return in_words(name).casefold().replace("_", " ")


def _check_parts(model: type[BaseModel], path: KeyPath) -> None:
    holder = shape_at(model, path[:-1])
    if not (holder.model or holder.pairs):
        raise BadInput(f"{shown(path[-2])} is not a table, so it has no {shown(path[-1])}.")


def _held_at(model: type[BaseModel], held: Mapping[str, Any], path: KeyPath) -> Any:
    """Inside a table, a key that is not there stands for its default, or else for 0."""
    value: Any = held
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else None
    if value is not None or len(path) == 1:
        return value
    declared = field_at(model, path)
    return declared.default if declared else 0


def _check_sign(model: type[BaseModel], path: KeyPath, value: Any) -> None:
    """`-1` is a number in its own right. Where it can't be, the likely meaning is pointed out."""
    declared = field_at(model, path)
    least = bounds(declared)[0] if declared else None
    if isinstance(value, int | float) and least is not None and value < 0 <= least:
        raise BadInput(f"It can't be {value}. To lower it by {-value}, write -={-value}.")


def with_value(table: Mapping[str, Any], path: KeyPath, value: Any) -> dict[str, Any]:
    key, *inner = path
    if not inner:
        return {**table, key: value}
    within = table.get(key) or {}
    if not isinstance(within, Mapping):
        raise BadInput(
            f"{key} is {shown(in_words(within))}. To change a part of it, write {key} as a table."
        )
    return {**table, key: with_value(within, tuple(inner), value)}
