"""Fights that begin in different ways and then have the same dice, with the work counted."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop, LoopMaker, Policy
from mindfray.odds.batch.same_dice import SameDice
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.expert.loop import ExpertLoop
from mindfray.odds.expert.player import Expert
from mindfray.odds.solve.simulate import FightingOut
from mindfray.referee.position import Position

T = TypeVar("T")
SECOND = 1_000_000
"""Work is counted in units of which a core does about so many in a second."""
_ACTION, _STEP, _WITH_EXPERTS = 0.28, 1_000, 1.8
"""The cost of a fighter in an action, and of a batch's action. Experts multiply both."""
_RULE, _RECALLED, _WORTH = 22, 75, 3_500
"""The cost of a run of a rule or a new row, of a result to remember, and of weighing a power."""
_FIGHTERS_IN_A_BATCH = 200_000


class Twins:
    def __init__(
        self,
        dice: SameDice,
        position: Position,
        lesson: Lesson | None,
        spend: Callable[[float], None],
        policy: Policy | None = None,
    ) -> None:
        """Experts go by the lesson. `spend` is told of the work as it is done."""
        self.dice, self._spend = dice, spend
        self.loop = _loop_maker(dice, position, lesson)(Cast(dice, position), policy)
        self._seats, self._price = len(position.fighters), _WITH_EXPERTS if lesson else 1
        self._in_tables = self._table_work()

    def in_batches(self, ways: Sequence[T], copies: int) -> Iterator[Sequence[T]]:
        """As many at a time as there is room for."""
        size = max(1, _FIGHTERS_IN_A_BATCH // (copies * self._seats))
        return (ways[first : first + size] for first in range(0, len(ways), size))

    def deal(self, ways: int, first: int, copies: int) -> None:
        """Get the dice ready for fights whose origins are places in an array of [copy, way]."""
        self.dice.deal(np.arange(first, first + copies).repeat(ways), self._seats)

    def fight_out(self, fights: Fights) -> Fights:
        """They come back in the order of their origins."""
        run = FightingOut(self.loop, fights, self.loop)
        for left in run.steps():
            before, self._in_tables = self._in_tables, self._table_work()
            in_actions = self._price * (_STEP + _ACTION * self._seats * left)
            self._spend(in_actions + self._in_tables - before)
        ended = run.fights()
        return ended.take(ended.origin.argsort())

    def _table_work(self) -> float:
        tables = self.dice.tables
        remembered = _RECALLED * len(tables.replay.memo) + _WORTH * len(tables.encounter.worths)
        return _RULE * (tables.meter.rules + tables.rows()) + remembered


def _loop_maker(dice: SameDice, position: Position, lesson: Lesson | None) -> LoopMaker:
    if lesson is None:
        return BatchLoop
    is_expert = dice.encounter.system.is_expert
    seats = [seat for seat, each in enumerate(position.fighters) if is_expert(each.sheet)]
    return partial(ExpertLoop, [partial(Expert, lesson, seats)])
