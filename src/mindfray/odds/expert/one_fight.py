"""An expert's decisions in a single fight, which is put to it as a batch of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from mindfray.core import Choice, Fighter
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Cells, Sampler
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.step_tables import Kind, StepTables
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.expert.loop import ExpertLoop
from mindfray.odds.expert.player import Expert
from mindfray.referee.action import Action
from mindfray.referee.autopilot import at_foe_or_ally, ungranted_answers
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position

T = TypeVar("T")
_ONLY_ROW = np.zeros(1, np.int64)


@dataclass(frozen=True)
class OneFight:
    encounter: Encounter
    lesson: Lesson

    def action(self, position: Position, seat: int) -> Action:
        loop, fights = self._batch(position, seat, seat)
        loop.aiming.aim(fights, _ONLY_ROW)
        loop.pick_targets(fights, _ONLY_ROW)
        (chosen,) = loop.choose_moves(fights, _ONLY_ROW, loop.outlook(fights, _ONLY_ROW)).ids
        moves, target = self._tables.values[chosen], int(fights.target[0])
        return at_foe_or_ally(Answerer(self.encounter), position, seat, moves, target)

    def opening(self, position: Position, seat: int) -> Action | None:
        loop, fights = self._batch(position, seat, seat)
        (chosen,) = loop.pick_openings(fights, _ONLY_ROW, seat)
        action: Action | None = self._tables.values[chosen]
        return action

    def answer(
        self,
        ask: Answerer,
        position: Position,
        engaged: Sequence[Fighter[Any]],
        choice: Choice[T],
        fighter: Fighter[Any],
        situation: Any,
    ) -> T:
        """`engaged` is the actor and any target as the move found them, which practice shows."""
        usual = choice.by_tactic(ask, fighter, situation)
        menu = list(dict.fromkeys([usual, *ungranted_answers(ask, choice, fighter, situation)]))
        if len(menu) == 1:
            return usual
        for each in engaged:
            position = position.put(position.seat(each.name), each)
        actor, target = position.seat(engaged[0].name), position.seat(engaged[-1].name)
        loop, fights = self._batch(position, position.seat(fighter.name), actor)
        fights.target[:] = target
        layout, intern = self._tables.layout, self._tables.intern
        choosing = Cells(Kind.FIGHTER, layout.array([layout.pack(fighter)]))
        values = (
            Cells(Kind.VALUE, np.array([intern(each)]))
            for each in (situation, menu[0], tuple(menu))
        )
        (chosen,) = loop.pick_answers(fights, _ONLY_ROW, choice.word, choosing, *values)
        answer: T = self._tables.values[chosen]
        return answer

    @cached_property
    def _tables(self) -> StepTables:
        return StepTables(self.encounter)

    def _batch(self, position: Position, seat: int, actor: int) -> tuple[ExpertLoop, Fights]:
        lots = np.random.default_rng([position.time, *position.due])  # For `random` targeting.
        cast = Cast(Sampler(self._tables, lots), position)
        fights = cast.fights_at([position])
        fights.actor[:] = actor
        return ExpertLoop([partial(Expert, self.lesson, [seat])], cast), fights
