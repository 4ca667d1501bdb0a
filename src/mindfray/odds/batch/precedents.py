"""Spare a step table from running its rule again where only unread fields differ.

A table is keyed on every field that its step has ever read, but one run reads fewer: an attack
that costs nothing never looks at the motes. That run is a precedent for any fighter who agrees
on the fields that it did read. Precedents make a tree, which forks on each field in its turn.
"""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from mindfray.odds.batch.packing import Reads

T = TypeVar("T", bound=dict[Any, Any])
_TRIAL = 1_000
_RUNS_A_FIND = 8


class Precedents(Generic[T]):
    """They are found and added for the fighters who are being watched."""

    def __init__(self) -> None:
        self._added = self._found = 0
        self._trees: dict[Hashable, Any] = {}
        """By the step's values. A tree is a result, or a field and a tree for each of its codes."""

    @property
    def pay(self) -> bool:
        """Whether they are found often enough to be worth keeping."""
        return self._added < _TRIAL + _RUNS_A_FIND * self._found

    def find(self, values: Hashable) -> T | None:
        tree = self._trees.get(values)
        while type(tree) is tuple:
            read, branches = tree
            tree = branches.get(read.watcher.fighter & read.field.mask)
        self._found += tree is not None
        return tree

    def add(self, values: Hashable, reads: Reads, result: T) -> None:
        """Add the run for which none was found. This uses up its reads."""
        self._added += 1
        branches, code = self._trees, values
        while code in branches:
            read, branches = branches[code]
            code = read.watcher.fighter & read.field.mask
            reads.pop(read, None)
        for read in reads:
            further: dict[Hashable, Any] = {}
            branches[code] = read, further
            branches, code = further, read.watcher.fighter & read.field.mask
        branches[code] = result
