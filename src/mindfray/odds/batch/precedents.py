"""Spare a step table from running its rule again where only unread fields differ.

A table is keyed on every field that its step has ever read, but one run reads fewer: an attack
that costs nothing never looks at the motes. That run is a precedent for any fighter who agrees
on the fields that it did read.
"""

from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

from mindfray.odds.batch.packing import Field

T = TypeVar("T")
Reads = tuple[frozenset[Field], ...]
"""For each of a step's fighters."""


class Precedents(Generic[T]):
    def __init__(self) -> None:
        self._results: dict[Reads, dict[Hashable, T]] = {}
        self._masked: list[tuple[int, int, dict[Hashable, T]]] = []

    def refresh(self) -> None:
        """Fields gain bits, so call this before looking for fighters who are newly packed."""
        self._masked = [(*_masks(reads), results) for reads, results in self._results.items()]

    def find(self, values: Hashable, first: int, second: int) -> T | None:
        for mask, second_mask, results in self._masked:
            if (found := results.get((values, first & mask, second & second_mask))) is not None:
                return found
        return None

    def add(self, values: Hashable, first: int, second: int, reads: Reads, result: T) -> None:
        if reads not in self._results:
            self._results[reads] = {}
            self.refresh()
        mask, second_mask = _masks(reads)
        self._results[reads][values, first & mask, second & second_mask] = result


def _masks(reads: Sequence[frozenset[Field]]) -> tuple[int, int]:
    first, second, *_ = [*(sum([field.mask for field in each]) for each in reads), 0]
    return first, second
