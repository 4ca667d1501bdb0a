"""Find which traits, rulings and figures the rules read, by handing them tables that keep count."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from mindfray.referee.encounter import Encounter

M = TypeVar("M", bound=BaseModel)
_READ_EVERYTHING = ("model_dump", "model_dump_json", "model_copy", "__iter__")


class Read(NamedTuple):
    """The keys that were read."""

    traits: list[set[str]]
    """By seat."""
    rulings: set[str]
    figures: set[str]


@contextmanager
def watched(encounter: Encounter) -> Iterator[tuple[Encounter, Read]]:
    """An encounter that plays alike. It stops counting, and costs nothing more, after the block."""
    read = Read([set() for _ in encounter.sheets], set(), set())
    sheets = tuple(map(_counting, encounter.sheets, read.traits))
    rulings = _counting(encounter.rulings, read.rulings)
    figures = _counting(encounter.figures, read.figures)
    try:
        yield replace(encounter, sheets=sheets, rulings=rulings, figures=figures), read
    finally:
        for table in (*sheets, rulings, figures):
            del type(table).__getattribute__


def _counting(table: M, read: set[str]) -> M:
    """A copy, of a class of its own, which has remembered nothing that it once worked out."""
    model = type(table)
    members = {"__getattribute__": _reader(model, read), "__module__": model.__module__}
    counting: type[M] = type(model.__name__, (model,), members)
    values = {key: getattr(table, key) for key in model.model_fields}
    return counting.model_construct(table.model_fields_set, **values)


def _reader(model: type[BaseModel], read: set[str]) -> Callable[[Any, str], Any]:
    def get(table: Any, name: str) -> Any:
        read.add(name)
        if name in _READ_EVERYTHING:
            read.update(model.model_fields)
        return object.__getattribute__(table, name)

    return get
