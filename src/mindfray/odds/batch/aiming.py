"""Whom each tactic attacks, in a batch of fights."""

from functools import cached_property
from typing import Any

import numpy as np

from mindfray.core import Fighter, Sum
from mindfray.odds.batch.arrays import Ints, Mask
from mindfray.odds.batch.cast import LAST_SEAT, Cast, best_seat
from mindfray.odds.batch.columns import Cells
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.step_tables import Kind
from mindfray.referee.encounter import Answerer
from mindfray.referee.targeting import is_within_reach, score

_ANY_CELL = np.zeros(1, np.int64)
_OUT = -(1 << 55)
"""The score of a fighter who is out."""


class Aiming:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        targetings = np.array(cast.targetings)
        self._users = {each: targetings == each for each in dict.fromkeys(cast.targetings)}
        self._countdown = (LAST_SEAT - cast.seats).astype(np.int8)

    @cached_property
    def _sides(self) -> list[Ints | slice]:
        side = self._cast.side
        return [_run_of(np.flatnonzero(side == each)) for each in np.unique(side)]

    def aim(self, fights: Fights, rows: Ints) -> Ints:
        """Set these rows' targets. Returns the rows, with any that have branched off."""
        before = len(fights)
        for targeting, users in self._users.items():
            theirs = rows if len(self._users) == 1 else rows[users.take(fights.actor.take(rows))]
            if not len(theirs):
                continue
            if targeting == "random":
                self._draw_lots(fights, theirs)
            elif targeting in self._cast.scored and (
                targeting != "first" or self._reach_varies(fights)
            ):
                fights.target[theirs] = self._highest_scoring(fights, theirs, targeting)
            else:
                foes = self._cast.foes(fights).view(np.int8)
                first = LAST_SEAT - (foes * self._countdown).max(axis=0)
                fights.target[theirs] = first.take(theirs)
        if len(fights) == before:
            return rows
        return np.concatenate([rows, np.arange(before, len(fights))])

    def _highest_scoring(self, fights: Fights, rows: Ints, targeting: str) -> Ints:
        scores = self._cast.scores(fights, targeting, _score, targeting)
        by_side = np.array([scores[seats].max(axis=0) for seats in self._sides]).take(rows, axis=1)
        own_side = self._cast.side.take(fights.actor.take(rows))
        by_side[own_side, np.arange(len(rows))] = np.iinfo(np.int64).min
        return best_seat(by_side.max(axis=0))

    def _draw_lots(self, fights: Fights, rows: Ints) -> None:
        cast = self._cast
        cast.ask.hand_dice_to(fights.origin, fights.actors(rows), _lot)
        outcomes = cast.ask.step(_lot, Cells(Kind.NUMBER, self._to_pick(fights, rows).sum(axis=0)))
        rows = fights.fork(rows, outcomes)
        lot = cast.tables.numbers(outcomes.results[0])
        passed_over = self._to_pick(fights, rows).cumsum(axis=0) < lot
        fights.target[rows] = passed_over.sum(axis=0)

    def _reach_varies(self, fights: Fights) -> bool:
        """It can't until somebody has hidden, which in most fights nobody does."""
        table, _ = self._cast.ask.look_up(is_within_reach, fights.at(_ANY_CELL))
        return table.tells_fighters_apart

    def _to_pick(self, fights: Fights, rows: Ints) -> Mask:
        """These rows' foes who are within reach, or all of them where nobody is."""
        foes = self._cast.foes(fights)[:, rows]
        if "random" not in self._cast.scored or not self._reach_varies(fights):
            return foes
        in_reach = foes & (self._cast.scores(fights, "random", _score, "random")[:, rows] >= 0)
        return np.where(in_reach.any(axis=0), in_reach, foes)


def _run_of(seats: Ints) -> Ints | slice:
    """The seats as a slice if they are evenly spaced, which spares copying them."""
    steps = set(np.diff(seats).tolist()) or {1}
    return slice(seats[0], seats[-1] + 1, steps.pop()) if len(steps) == 1 else seats


def _score(ask: Answerer, foe: Fighter[Any], targeting: str) -> int:
    return _OUT if foe.out else score(ask, foe, targeting)


def _lot(ask: Answerer, foes: int) -> int:
    return ask.roll("target", Sum(1, foes))
