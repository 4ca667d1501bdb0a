"""What a model's annotations say about the keys that it has and the values that each one takes."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from mindfray.files.spelling import fold

KeyPath = tuple[str, ...]
"""A key, after those of the tables that hold it: `("weapon", "speed")`."""


@dataclass
class Shape:
    """The kinds of value that one annotation allows. A union allows several."""

    optional: bool = False
    flag: bool = False
    number: bool = False
    text: bool = False
    words: list[str] = field(default_factory=list)
    model: type[BaseModel] | None = None
    items: "Shape | None" = None
    """What a list holds."""
    any_length: bool = False
    """Whether that list can be empty, as a pair can't."""
    pairs: "tuple[Shape, Shape] | None" = None
    """The keys and the values of a table that is not a model."""
    description: str = ""

    @property
    def is_optional_list(self) -> bool:
        """Then an empty list and no list at all are different things."""
        return self.optional and self.any_length and not (self.text or self.number or self.model)

    @property
    def is_all_if_unset(self) -> bool:
        """Whether no list stands for every word. Its description says so, with "if not all"."""
        says_so = re.search(r"\bif not all\b", self.description)
        return bool(says_so and self.is_optional_list and self.items and self.items.words)

    def inner_keys(self) -> list[str]:
        """The keys that it declares, if it is a table."""
        if self.model:
            return list(self.model.model_fields)
        if self.pairs:
            keys, _ = self.pairs
            return keys.words
        return []


def shape_of(*annotations: Any, description: str = "") -> Shape:
    shape = Shape(description=description)
    waiting = list(annotations)
    while waiting:
        annotation = waiting.pop(0)
        kind = get_origin(annotation) or annotation
        arguments = get_args(annotation)
        if kind is Annotated:
            waiting.append(arguments[0])
        elif kind in (Union, UnionType):
            waiting += arguments
        elif kind is Literal:
            shape.words += [each for each in arguments if isinstance(each, str)]
            waiting += [type(each) for each in arguments if not isinstance(each, str)]
        elif hasattr(kind, "__value__"):  # A `type` statement.
            waiting.append(kind.__value__)
        elif isinstance(kind, type):
            _allow(shape, kind, arguments)
    return shape


def _allow(shape: Shape, kind: type, arguments: tuple[Any, ...]) -> None:
    if kind is NoneType:
        shape.optional = True
    elif kind is bool:
        shape.flag = True
    elif issubclass(kind, int | float):
        shape.number = True
    elif issubclass(kind, Enum):
        shape.words += [member.value for member in kind if isinstance(member.value, str)]
    elif issubclass(kind, str):
        shape.text = True
    elif issubclass(kind, BaseModel):
        shape.model = kind
    elif issubclass(kind, Mapping):
        shape.pairs = shape_of(*arguments[:1]), shape_of(*arguments[1:])
    elif hasattr(kind, "_fields"):  # A NamedTuple is written as a table, or in order.
        parts = get_type_hints(kind)
        shape.pairs = Shape(words=list(parts)), shape_of(*parts.values())
        shape.items = shape_of(*parts.values())
    elif issubclass(kind, Sequence | Set):
        shape.items = shape_of(*arguments)
        shape.any_length = kind is not tuple or not arguments or ... in arguments


@cache
def shapes(model: type[BaseModel]) -> dict[str, Shape]:
    return {
        key: shape_of(declared.annotation, description=declared.description or "")
        for key, declared in model.model_fields.items()
    }


def locate(model: type[BaseModel], key: str) -> KeyPath | None:
    """Where a key belongs, however spelt. `Weapon speed` and `weapon.speed` reach into a table."""
    if key in model.model_fields:
        return (key,)
    if path := _paths(model).get(fold(key)):
        return path
    outer, _, inner = key.partition(".")
    path = _paths(model).get(fold(outer), ())
    table = shape_at(model, path) if path and inner.strip() else Shape()
    return (*path, inner.strip()) if table.pairs and not table.inner_keys() else None


@cache
def _paths(model: type[BaseModel]) -> dict[str, KeyPath]:
    paths: dict[str, KeyPath] = {}
    for outer, shape in shapes(model).items():
        paths |= {fold(outer + inner): (outer, inner) for inner in shape.inner_keys()}
    for alias, key in getattr(model, "aliases", {}).items():
        paths[fold(alias)] = tuple(key.split("."))
    return paths | {fold(key): (key,) for key in model.model_fields}


def shape_at(model: type[BaseModel], path: KeyPath) -> Shape:
    """What the key at the end of a path takes."""
    shape = Shape(model=model)
    for key in path:
        inner = shape.pairs[1] if shape.pairs else Shape()
        shape = shapes(shape.model).get(key, inner) if shape.model else inner
    return shape


def field_at(model: type[BaseModel], path: KeyPath) -> FieldInfo | None:
    """The declaration of the key at the end of a path, unless its table takes any key."""
    holder = shape_at(model, path[:-1]).model
    return holder.model_fields.get(path[-1]) if holder else None


def bounds(declared: FieldInfo) -> tuple[int | None, int | None]:
    """The least and the most that a number can be."""
    limits = [*declared.metadata]
    for member in get_args(declared.annotation):  # As in `Annotated[int, Field(ge=0)] | None`.
        for note in getattr(member, "__metadata__", ()):
            limits += getattr(note, "metadata", ())
    least = next((each.ge for each in limits if hasattr(each, "ge")), None)
    most = next((each.le for each in limits if hasattr(each, "le")), None)
    return least, most


def extra(declared: FieldInfo, key: str) -> str:
    """A note that a field declares for people, such as its "group"."""
    notes = declared.json_schema_extra
    return str(notes.get(key, "")) if isinstance(notes, dict) else ""
