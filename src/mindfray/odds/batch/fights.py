"""Many fights of one encounter, side by side. Each is a row, and that is every array's last axis.

A *cell* is one seat of one row.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mindfray.odds.batch.arrays import Floats, Ints, Mask, distinct, fingerprint
from mindfray.odds.batch.columns import Cells, Outcomes
from mindfray.odds.batch.packing import Layout, Packed, digest, widened
from mindfray.odds.batch.step_tables import Kind
from mindfray.referee.clock import NEVER

Dues = NDArray[np.int32]
NO_PLAN = -1
UNKNOWN = np.iinfo(np.int64).max


@dataclass
class Fights:
    """A fight is over when all its seats are due NEVER."""

    fighters: Packed
    """Indexed [word, seat, row]."""
    due: Dues
    """Indexed [seat, row]."""
    time: Ints
    opening: Mask
    """Whether opening moves can still be made."""
    fresh: Mask
    """Whether a tick or round has come, and has yet to be opened by refreshing and ordering."""

    origin: Ints
    """A label that a row hands on to its branches."""
    chance: Floats

    actor: Ints
    target: Ints
    plan: Ints
    """The number of what `actor` is about to do, or NO_PLAN."""
    delay: Dues
    """What that action costs on the clock."""

    shaken: Mask
    """Whether someone has dropped since the fight was last checked for an end."""
    scores: Ints
    """Numbers kept about each fighter until they change, indexed [score, seat, row], or UNKNOWN."""

    @classmethod
    def of(cls, fighters: Packed, due: Dues, origin: Ints, scores: int) -> Self:
        rows = len(origin)
        time, actor, target = np.zeros((3, rows), np.int64)
        opening, fresh, shaken = np.zeros((3, rows), bool)
        return cls(
            fighters=fighters,
            due=due,
            time=time,
            opening=opening,
            fresh=fresh,
            origin=origin,
            chance=np.ones(rows),
            actor=actor,
            target=target,
            plan=np.full(rows, NO_PLAN),
            delay=np.zeros(rows, np.int32),
            shaken=shaken,
            scores=np.full((scores, *due.shape), UNKNOWN),
        )

    @classmethod
    def joined(cls, batches: Sequence[Self]) -> Self:
        words = max([len(each.fighters) for each in batches])
        for each in batches:
            each.fighters = widened(each.fighters, words)
        alike = zip(*[each._arrays() for each in batches], strict=True)
        return cls(*[np.concatenate(arrays, axis=-1) for arrays in alike])

    def __len__(self) -> int:
        return len(self.time)

    def take(self, rows: Ints) -> Self:
        return type(self)(*[array.take(rows, axis=-1) for array in self._arrays()])

    def over(self) -> Mask:
        over: Mask = self.due.min(axis=0) == NEVER
        return over

    def cells(self, seats: Ints | int, rows: Ints) -> Ints:
        """The numbers of some cells. They last until the fights next fork."""
        return seats * len(self.time) + rows

    def actors(self, rows: Ints) -> Ints:
        return self.cells(self.actor.take(rows), rows)

    def targets(self, rows: Ints) -> Ints:
        return self.cells(self.target.take(rows), rows)

    def at(self, cells: Ints) -> Cells:
        """The fighters in these cells."""
        return Cells(Kind.FIGHTER, self.fighters.reshape(len(self.fighters), -1).take(cells, 1))

    def everyone(self) -> Cells:
        return Cells(Kind.FIGHTER, self.fighters.reshape(len(self.fighters), -1))

    def write(self, cells: Ints, fighters: Packed) -> None:
        self.fighters = widened(self.fighters, len(fighters))
        fighters = widened(fighters, len(self.fighters))
        for word in range(len(fighters)):
            self.fighters[word].reshape(-1)[cells] = fighters[word]

    def put(self, cells: Ints, fighters: Packed, layout: Layout) -> None:
        """Replace fighters. Those who are out leave the clock."""
        self.write(cells, fighters)
        for score in range(len(self.scores)):
            self.scores[score].reshape(-1)[cells] = UNKNOWN
        fallen = cells[layout.are_out(fighters)]
        if len(fallen):
            self.due.reshape(-1)[fallen] = NEVER
            self.shaken[fallen % len(self)] = True

    def fork(self, rows: Ints, outcomes: Outcomes) -> Ints:
        """Give each branch of these rows a row, and return those. Old rows keep their places."""
        if outcomes.source is None or outcomes.chance is None:
            return rows
        rows = rows[outcomes.source]
        later = np.flatnonzero(outcomes.source[1:] == outcomes.source[:-1]) + 1
        old = len(self)
        vars(self).update(vars(self.take(np.concatenate([np.arange(old), rows[later]]))))
        rows[later] = np.arange(old, len(self))
        self.chance[rows] *= outcomes.chance
        return rows

    def keys(self) -> Ints:
        """A fingerprint of each row's state."""
        stage = self.fresh + 2 * self.opening
        return fingerprint([*digest(self.fighters), *self.due, stage])

    def merged(self) -> Self:
        """Branches of one origin that have come to the same state at the same time, as one."""
        kept, alike = distinct(fingerprint([self.keys(), self.origin, self.time]))
        merged = self.take(kept)
        merged.chance = np.bincount(alike, self.chance).astype(np.float64)
        return merged

    def _arrays(self) -> list[NDArray[Any]]:
        return list(vars(self).values())
