"""Read any value of a system's as numbers, knowing nothing of what it means."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from mindfray.odds.expert.network import Matrix, Shelf, zeros

Scales = dict[str, float]
"""The names of some numbers, each with the largest that it was seen to be."""
_MOST_NAMES = 40
_DEEPEST = 3
_FURTHEST = 2
"""A number is held within so many times its scale."""


def numbers_in(name: str, value: Any, depth: int = 0) -> Iterator[tuple[str, float]]:
    """Any value of a system's, as named numbers. A word counts as 1 under its own name."""
    if isinstance(value, int | float):
        yield name, float(value)
    elif isinstance(value, str) and value:
        yield f"{name}={value}", 1.0
    elif depth < _DEEPEST:
        for label, part in _parts(value):
            yield from numbers_in(f"{name}.{label}", part, depth + 1)


def _parts(value: Any) -> Iterable[tuple[object, Any]]:
    if hasattr(value, "_fields"):
        return zip(value._fields, value, strict=True)
    if is_dataclass(value) and not isinstance(value, type):
        return [(each.name, getattr(value, each.name)) for each in fields(value)]
    if not isinstance(value, tuple | frozenset):
        return ()
    if isinstance(value, tuple) and all(isinstance(each, int) for each in value):
        return enumerate(value)
    return [("count", len(value)), *(("", getattr(each, "name", each)) for each in value)]


def scales_of(kinds: Mapping[str, Iterable[Any]]) -> Scales:
    """The numbers that tell apart the values of each kind. Those met most often are kept."""
    scales, counts = {}, {}
    for kind, values in kinds.items():
        each_value = [dict(numbers_in(kind, value)) for value in values]
        for name in {name for numbers in each_value for name in numbers}:
            amounts = [numbers.get(name, 0.0) for numbers in each_value]
            if min(amounts) < max(amounts):
                scales[name] = max(map(abs, amounts))
                counts[name] = sum(map(bool, amounts)) / len(amounts)
    kept = sorted(scales, key=lambda name: ("=" in name, -counts[name], name))[:_MOST_NAMES]
    return {name: scales[name] for name in sorted(kept)}


class Reader:
    """Turns values into rows of the named numbers, and remembers each row."""

    def __init__(self, scales: Scales) -> None:
        self._scales, self.width = scales, len(scales)
        self._kinds = {re.split("[.=]", name)[0] for name in scales}
        self._columns = {name: place for place, name in enumerate(scales)}
        self._rows = Shelf(len(scales))
        self._places: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def knows(self, kind: str) -> bool:
        return kind in self._kinds

    def read(self, kind: str, keys: list[int], values: Mapping[int, Any] | list[Any]) -> Matrix:
        """A row for each key, whose value is `values[key]`."""
        places = self._places[kind]
        for key in set(keys).difference(places):
            places[key] = len(self._rows)
            self._rows.extend(self._row(kind, values[key]))
        return self._rows.take(np.array([places[key] for key in keys]))

    def _row(self, kind: str, value: Any) -> Matrix:
        row = zeros(1, self.width)
        for name, amount in numbers_in(kind, value):
            if name in self._columns:
                row[0, self._columns[name]] = amount / self._scales[name]
        return row.clip(-_FURTHEST, _FURTHEST)
