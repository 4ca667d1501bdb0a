"""Read a value for a field of a fighter's state, by what the field's annotation allows."""

import re
from dataclasses import fields
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, create_model

from mindfray.core import Fighter, System, limits
from mindfray.core.errors import BadInput
from mindfray.core.fighter import FoeName, Signed
from mindfray.fight.language.parse import Context
from mindfray.fight.language.words import Words, fold
from mindfray.files.changes import step_in, with_change
from mindfray.files.shapes import KeyPath, Shape, shape_at
from mindfray.files.spelling import plain_signs
from mindfray.referee.annotations import annotations_of, is_declared
from mindfray.referee.notation import quoted
from mindfray.referee.position import fighter_data
from mindfray.referee.validation import validated

_NOT_FOR_SETTING = ("sheet", "active_effects", "powers_in_use")
_NOTHING = ("no", "none")


def state_keys(system: System) -> list[str]:
    return [each.name for each in fields(system.fighter) if each.name not in _NOT_FOR_SETTING]


def read_state(context: Context, fighter: Fighter[Any], path: KeyPath, text: str) -> Any:
    """The new value of the field that a path begins with. Raises BadInput."""
    key = path[0]
    model = _model(context.system, key)
    shape = shape_at(model, path)
    held = {key: fighter_data(fighter)[key]}
    is_a_count = type(held[key]) is int
    table = with_change(model, held, path, _as_a_change(shape, text, is_a_count), held)
    value = getattr(validated(model, table, fighter.name), key)
    _check_size(key, value)
    may_be_negative = not is_a_count or held[key] < 0 or is_declared(context.system, key, Signed)
    if not may_be_negative and value is not None and value < 0:
        raise BadInput(f"That would leave {fighter.name}'s {key} at {value}.")
    if isinstance(value, str) and value and shape.text and key != "out":
        return _respelt_name(context, fighter, key, value)
    return value


def _as_a_change(shape: Shape, text: str, is_a_count: bool) -> str:
    """State is set in a hurry, so it has short forms that a file does not."""
    if is_a_count and plain_signs(text).startswith("-") and not step_in(shape, text):
        return f"-={text[1:]}"
    if text.casefold() in _NOTHING and (shape.text or "" in shape.words):
        return "none" if shape.optional else ""
    if shape.items and not shape.items.text and not re.search("[{=]", text):
        return re.sub(r"[\s,]+", ",", text.strip("[]() "))
    return text


def _check_size(key: str, value: Any) -> None:
    if isinstance(value, tuple | frozenset):
        for each in value:
            _check_size(key, each)
    elif isinstance(value, int | float) and abs(value) > limits.OVERRIDE:
        raise BadInput(f"{key} takes a number up to {limits.OVERRIDE:,}.")
    elif isinstance(value, str) and len(value) > limits.NOTE_LENGTH:
        raise BadInput(f"{key} takes up to {limits.NOTE_LENGTH:,} characters.")


def _respelt_name(context: Context, fighter: Fighter[Any], key: str, text: str) -> str:
    """A foe's name must be one. Other text is respelt if it happens to be somebody's name."""
    if not is_declared(context.system, key, FoeName):
        return next((name for name in context.names if fold(name) == fold(text)), text)
    name = Words(quoted(text)).name(context.names)
    foes = context.foes(fighter.name)
    if name not in foes:
        choices = ", ".join([*foes, "none"])
        raise BadInput(f"{key} takes a standing foe of {fighter.name}, not '{text}': {choices}.")
    return str(name)


@cache
def _model(system: System, key: str) -> type[BaseModel]:
    """A table of this one key, so that it is read and judged as a sheet's key is."""
    field: dict[str, Any] = {key: (annotations_of(system)[key], ...)}
    config = ConfigDict(protected_namespaces=(), allow_inf_nan=False)
    return create_model("State", __config__=config, **field)
