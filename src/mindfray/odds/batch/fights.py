"""Many fights of one encounter, side by side. Each is a row; `fighters` and `due` are indexed [seat, row]."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mindfray.odds.batch.arrays import Floats, Ints, Mask, distinct, fingerprint
from mindfray.odds.batch.columns import Outcomes
from mindfray.odds.batch.packing import Layout
from mindfray.referee.position import Position


@dataclass
class Fights:
    fighters: Ints
    due: NDArray[np.int32]
    opening: Mask
    """Whether a tick or round has come, and has yet to be opened by refreshing and ordering."""
    shaken: Mask
    """Whether someone has dropped since the fight was last checked for an end."""
    time: Ints
    origin: Ints
    """A label that a row hands on to its branches."""
    chance: Floats
    actor: Ints
    target: Ints
    plan: Ints
    """The id of the moves that `actor` is about to make on `target`, or -1 for none."""

    @classmethod
    def of(cls, fighters: Ints, due: NDArray[np.int32], opening: Mask, origin: Ints) -> Self:
        rows = len(origin)
        time, actor, target = np.zeros((3, rows), np.int64)
        shaken, plan = np.zeros(rows, bool), np.full(rows, -1)
        return cls(fighters, due, opening, shaken, time, origin, np.ones(rows), actor, target, plan)

    @classmethod
    def at(cls, layout: Layout, position: Position, copies: int) -> Self:
        fighters = np.array([[layout.pack(fighter)] for fighter in position.fighters]).repeat(
            copies, axis=1
        )
        due = np.array([[due] for due in position.due], np.int32).repeat(copies, axis=1)
        return cls.of(fighters, due, np.zeros(copies, bool), np.zeros(copies, np.int64))

    @classmethod
    def joined(cls, batches: Sequence[Self]) -> Self:
        return cls(
            *(
                np.concatenate(arrays, axis=-1)
                for arrays in zip(*(c._arrays() for c in batches), strict=True)
            )
        )

    def __len__(self) -> int:
        return len(self.time)

    def take(self, rows: Ints) -> Self:
        return type(self)(*(array.take(rows, axis=-1) for array in self._arrays()))

    def cells(self, seats: Ints | int, rows: Ints) -> Ints:
        """Places in the flattened `fighters` and `due`. They last until the fights next forks."""
        return seats * len(self) + rows

    def fork(self, rows: Ints, outcomes: Outcomes) -> Ints:
        """Give each branch of these rows a row of its own, and return those. Existing rows keep their places."""
        if outcomes.source is None or outcomes.chance is None:
            return rows
        rows = rows[outcomes.source]
        later = np.flatnonzero(outcomes.source[1:] == outcomes.source[:-1]) + 1
        copies = self.take(rows[later])
        rows[later] = np.arange(len(self), len(self) + len(later))
        vars(self).update(vars(self.joined([self, copies])))
        self.chance[rows] *= outcomes.chance
        return rows

    def keys(self) -> Ints:
        """A fingerprint of each row's state."""
        return fingerprint([*self.fighters, *self.due, self.opening])

    def merged(self) -> Self:
        """Branches of one origin that have come to the same state at the same time, as one."""
        kept, alike = distinct(fingerprint([self.keys(), self.origin, self.time]))
        merged = self.take(kept)
        merged.chance = np.bincount(alike, self.chance).astype(np.float64)
        return merged

    def _arrays(self) -> list[NDArray[Any]]:
        return list(vars(self).values())
