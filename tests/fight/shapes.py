"""The keys, types and bounds of all that a system saves.

`python -m tests.fight.shapes` records them for each version that has no record yet.
"""

import json
from dataclasses import is_dataclass
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from mindfray.systems import find_system, system_ids
from tests.fight.saves_kit import SAVED

BOUNDS = ("ge", "gt", "le", "lt", "min_length", "max_length", "pattern")
ADDED = [("sheet", "public_name")]
"""Every system's, and left out of a save while empty, so that no system needs an upgrade for it."""


def shape(system):
    """Defaults, descriptions, the order of keys and the names of classes are no part of it."""
    state = _keys(system.fighter)
    del state["sheet"]
    parts = {part: _keys(getattr(system, part)) for part in ("rulings", "scene", "sheet")}
    return {
        f"{part}.{key}": _described(annotation)
        for part, keys in (parts | {"state": state}).items()
        for key, annotation in sorted(keys.items())
        if (part, key) not in ADDED
    }


def record_of(system):
    return SAVED / "shapes" / f"{system.id}-{system.version}.json"


def _keys(kind):
    if issubclass(kind, BaseModel):
        return {key: Annotated[field.annotation, field] for key, field in kind.model_fields.items()}
    return get_type_hints(kind, include_extras=True)


def _described(annotation):
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return " ".join([_described(inner[0]), *sorted(_bounds(inner[1:]))])
    if origin is Literal:
        return "|".join(sorted(map(repr, inner)))
    if origin in (Union, UnionType):
        return " or ".join(sorted(map(_described, inner)))
    if origin:
        return f"{origin.__name__}[{', '.join(map(_described, inner))}]"
    if is_dataclass(annotation) or any(hasattr(annotation, a) for a in ("_fields", "model_fields")):
        keys = sorted(_keys(annotation).items())
        return "{" + ", ".join(f"{key}: {_described(each)}" for key, each in keys) + "}"
    return getattr(annotation, "__name__", "...")


def _bounds(notes):
    for note in notes:
        yield from _bounds(getattr(note, "metadata", ()))
        yield from (f"{name}={getattr(note, name)}" for name in BOUNDS if hasattr(note, name))


if __name__ == "__main__":
    for each in map(find_system, system_ids()):
        if not record_of(each).exists():
            record_of(each).write_text(json.dumps(shape(each), indent=1) + "\n")
