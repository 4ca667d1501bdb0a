"""Spare a step table from running its rule again where only unread fields differ.

A table is keyed on every field that its step has ever read, but one run reads fewer: an attack
that costs nothing never looks at the motes. That run is a precedent for any fighter who agrees
on the fields that it did read.
"""

from collections.abc import Hashable
from typing import Generic, TypeVar

from mindfray.odds.batch.packing import Field

T = TypeVar("T")
Reads = tuple[frozenset[Field], ...]
"""For each of a step's fighters."""
_TRIAL = 1_000
_RUNS_A_FIND = 4


class _Mask:
    """The bits of one set of reads, in each of a step's fighters."""

    def __init__(self, reads: Reads) -> None:
        self._reads = reads
        self.refresh()

    def refresh(self) -> None:
        masks = [sum([field.mask for field in each]) for each in self._reads]
        self.first, self.second = masks[0], masks[1] if len(masks) > 1 else 0


class Precedents(Generic[T]):
    def __init__(self) -> None:
        self._added = self._found = 0
        self._masks: dict[Reads, _Mask] = {}
        self._results: dict[Hashable, dict[_Mask, dict[tuple[int, int], T]]] = {}

    @property
    def pay(self) -> bool:
        """Whether they are found often enough to be worth keeping."""
        return self._added < _TRIAL + _RUNS_A_FIND * self._found

    def refresh(self) -> None:
        """Fields gain bits, so call this before looking for fighters who are newly packed."""
        for mask in self._masks.values():
            mask.refresh()

    def find(self, values: Hashable, first: int, second: int) -> T | None:
        if by_mask := self._results.get(values):
            for mask, results in by_mask.items():
                if found := results.get((first & mask.first, second & mask.second)):
                    self._found += 1
                    return found
        return None

    def add(self, values: Hashable, first: int, second: int, reads: Reads, result: T) -> None:
        self._added += 1
        mask = self._masks.get(reads) or self._masks.setdefault(reads, _Mask(reads))
        results = self._results.setdefault(values, {}).setdefault(mask, {})
        results[first & mask.first, second & mask.second] = result
