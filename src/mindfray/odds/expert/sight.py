"""What an expert sees: every fighter's state and the clock, as rows of numbers."""

from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mindfray.core import Ticks
from mindfray.odds.batch.arrays import Index, Ints, distinct, fingerprint
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Cells
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.packing import Field, Packed, digest, ledgers, unpacked
from mindfray.odds.batch.step_tables import Kind
from mindfray.odds.expert.decisions import Decisions
from mindfray.odds.expert.network import Matrix, Shelf, zeros
from mindfray.odds.expert.numbers import Reader, Scales
from mindfray.referee.clock import LAP
from mindfray.referee.targeting import need

_LONG_WAIT = 20
"""In ticks."""
_STANDS, _VIGOUR, _STATE = range(3)
"""Where each begins, among the numbers that stand for a fighter."""


def fields_in_sight(cast: Cast) -> dict[str, Field]:
    """Ledgers matter only after the fight, and exact odds drop them."""
    fighter = cast.system.fighter
    names = {each.name for each in fields(fighter)} - ledgers(fighter) - {"sheet", "out"}
    return {name: cast.tables.layout.fields[name] for name in sorted(names)}


class Sight:
    def __init__(self, cast: Cast, of_fighters: Scales, of_situations: Scales) -> None:
        self._cast, self._layout = cast, cast.tables.layout
        self._fields = fields_in_sight(cast)
        self._states, self._situations = Reader(of_fighters), Reader(of_situations)
        self._met, self._fighters = Index(), Shelf(_STATE + len(of_fighters))
        self._seats = np.eye(len(cast.names), dtype=np.float32)

    def fights(self, fights: Fights, rows: Ints) -> Matrix:
        """A row for each of these fights."""
        return np.concatenate(self._everyone(fights, rows), axis=1, dtype=np.float32)

    def decisions(self, fights: Fights, decisions: Decisions) -> Matrix:
        """A row for each: its fight, and then who decides, against whom, and in what situation."""
        rows, seats, others = decisions.rows, decisions.seats, decisions.others
        fighters, *clock = self._everyone(fights, rows)
        each, by_seat = np.arange(len(rows)), fighters.reshape(len(rows), len(self._seats), -1)
        if decisions.fighters is None:
            own = [by_seat[each, seats], self._seats.take(seats, axis=0)]
        else:
            own = [self._see(decisions.fighters), self._seats.take(seats, axis=0)]
        if others is None:
            other = [np.zeros_like(part) for part in own]
        else:
            other = [by_seat[each, others], self._seats.take(others, axis=0)]
        parts = [fighters, *clock, *own, *other, self._situation(decisions)]
        return np.concatenate(parts, axis=1, dtype=np.float32)

    def vigours(self, fights: Fights) -> Matrix:
        """The share of their vigour that each fighter has left, indexed [row, seat]."""
        shares = self._see(fights.everyone().ids)[:, _VIGOUR].clip(0, 1)
        return shares.reshape(fights.due.shape).T

    def no_decision(self) -> Matrix:
        """A row as wide as a decision's, of 0."""
        seats, fighter = len(self._seats), self._fighters.width
        return zeros(1, seats * (fighter + 3) + 2 * (fighter + seats) + self._situations.width)

    def _everyone(self, fights: Fights, rows: Ints) -> list[NDArray[Any]]:
        seats = self._cast.seats.T.astype(np.int64)
        cells = fights.cells(seats, rows[:, None])
        fighters = self._see(fights.at(cells.reshape(-1)).ids).reshape(len(rows), -1)
        due = fights.due.take(cells)
        if isinstance(self._cast.clock, Ticks):
            is_due, waits = due == 0, np.minimum(due, _LONG_WAIT) / _LONG_WAIT
        else:  # Exact odds forget a place in the round once it has been used.
            is_due = due < LAP
            waits = due * is_due / seats.size
        return [fighters, is_due, waits, self._seats.take(fights.actor.take(rows), axis=0)]

    def _situation(self, decisions: Decisions) -> Matrix:
        if decisions.situations is None:
            return zeros(len(decisions.rows), self._situations.width)
        firsts, which = distinct(decisions.situations)
        ids = decisions.situations.take(firsts).tolist()
        rows = self._situations.read(decisions.matter, ids, self._cast.tables.values)
        return rows.take(which, axis=0)

    def _see(self, fighters: Packed) -> Matrix:
        keys = fingerprint([digest(fighters)])
        places, new = self._met.number(keys)
        if len(new):
            self._fighters.extend(self._read(fighters.take(new, axis=1)))
            self._met.add(keys[new])
        return self._fighters.take(places)

    def _read(self, fighters: Packed) -> Matrix:
        """Whether each stands, their share of vigour, and their state. All who are out are 0."""
        seen = zeros(fighters.shape[1], self._fighters.width)
        standing = np.flatnonzero(~self._layout.are_out(fighters))
        if not len(standing):
            return seen
        fighters = fighters.take(standing, axis=1)
        wholes = unpacked(fighters)
        seen[standing, _STANDS] = 1
        needs = self._cast.ask.numbers(need, Cells(Kind.FIGHTER, fighters))
        seen[standing, _VIGOUR] = 1 - needs / 1000
        seen[standing, _STATE:] = sum(
            self._states.read(name, [whole & field.mask for whole in wholes], field.values)
            for name, field in self._fields.items()
            if self._states.knows(name)
        )
        return seen
