"""Learn an encounter: fight a short bout of many fights, study it, and go on from there."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from functools import partial
from typing import NamedTuple

import numpy as np

from mindfray.odds.batch import timing
from mindfray.odds.batch.arrays import Mask
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Sampler
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.expert.decisions import Entrant
from mindfray.odds.expert.exam import Exam
from mindfray.odds.expert.judge import Judge, hindsight, rewards
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.expert.loop import ExpertLoop
from mindfray.odds.expert.network import Matrix, zeros
from mindfray.odds.expert.playbook import playbook
from mindfray.odds.expert.regimen import Regimen
from mindfray.odds.expert.student import Student, Tries
from mindfray.odds.expert.survey import Survey
from mindfray.odds.workers import Progress
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

_STREAM = 1 << 40
"""Beside the seed. No block of a simulation has this number, so none has these dice."""
_USUAL_LENGTH = 30
_LEAST_STAKES = 0.15
_LEAST_RATE = 0.03
_FEWEST_FIGHTS, _FEWEST_BOUTS = 64, 20
_FIGHTS_FOR_EACH_SURVEYED = 8
_ROW_COST, _BOUT_COST = 3, 3_000
"""A new row of a step table, and the fixed part of a bout, counted in actions."""
_NUMBERS_IN_AN_ACTION = 200
"""An action counts for more where an expert sees more numbers than this."""


class Bout(NamedTuple):
    """Its arrays are indexed [action, row], and have one more position than it has actions."""

    seen: list[Matrix]
    is_on: Mask
    prospects: Matrix
    """A fight that is over has its rewards here."""
    tries: list[list[Tries]]
    """The decisions of each action, and last those that opened the new fights."""
    new: int
    """The first so many fights began with this bout."""


def practise(
    encounter: Encounter,
    seats: Collection[int],
    work: float,
    seed: int,
    *,
    head_start: Lesson | None = None,
    rivals: Sequence[Entrant] = (),
    regimen: Regimen = Regimen(),  # noqa: B008
    progress: Progress | None = None,
) -> Lesson:
    """Learn for these seats, for so many actions' work. Other seats follow tactics, or `rivals`."""
    share_of_a_crowd = min(1, 8 / len(encounter.sheets))
    affordable = min(regimen.fights * share_of_a_crowd, work / (_FEWEST_BOUTS * regimen.bout))
    regimen = regimen._replace(fights=max(_FEWEST_FIGHTS, int(affordable)))
    return _Practice(encounter, seats, work, seed, head_start, rivals, regimen, progress).run()


class _Practice:
    def __init__(
        self,
        encounter: Encounter,
        seats: Collection[int],
        work: float,
        seed: int,
        head_start: Lesson | None,
        rivals: Sequence[Entrant],
        regimen: Regimen,
        progress: Progress | None,
    ) -> None:
        self._seats, self._rivals, self._regimen = seats, rivals, regimen
        self._work, self._done, self._progress = work, 0.0, progress
        self._generator = generator = np.random.default_rng([abs(seed), _STREAM])
        self._tables, self._start = StepTables(encounter), Position.before(encounter)

        surveyed = regimen.fights // _FIGHTS_FOR_EACH_SURVEYED
        self._survey = Survey(self._cast(), seats, rivals, surveyed, generator, self._report)
        self._lesson = lesson = deepcopy(head_start) or self._survey.blank_lesson(regimen)
        lesson.patience, lesson.failed = self._survey.patience, []
        self._is_a_beginner = head_start is None
        self._brevity = min(1, _USUAL_LENGTH / self._survey.length)
        """In a long fight each decision matters less."""

        student = partial(Student, lesson, seats, regimen, generator)
        self._loop = ExpertLoop([student, *rivals], self._cast())
        assert isinstance(self._loop.players[0], Student)
        self._student = self._loop.players[0]
        self._judge = Judge(lesson.judge, regimen.batch, generator)

    def run(self) -> Lesson:
        regimen, lesson = self._regimen, self._lesson
        fights = self._survey.some_moments(regimen.fights)
        action_cost = max(1, len(lesson.chooser.inner) / _NUMBERS_IN_AN_ACTION)
        while (share := self._done / self._work) < 1:
            stage = share if self._is_a_beginner else (1 + share) / 2
            lesson.temperature = regimen.temperature.at(stage) * self._brevity**0.5
            self._student.straying = regimen.straying.at(stage)
            rows = self._tables.rows()
            fights, bout = self._fight(fights)
            self._study(bout, max(_LEAST_RATE, 1 - stage), stage >= regimen.warm_up)
            self._done += action_cost * int(bout.is_on[:-1].sum()) + _BOUT_COST
            self._done += _ROW_COST * (self._tables.rows() - rows)
        lesson.temperature = regimen.temperature.last * self._brevity**0.5
        exam = Exam(lesson, self._rivals, self._cast, regimen.fights // 2, self._report)
        lesson.failed = exam.failures(self._seats)
        lesson.playbook = playbook(exam, self._seats)
        return lesson

    def _fight(self, fights: Fights) -> tuple[Fights, Bout]:
        """Replace the fights that are over, and take some actions in all."""
        loop, student, regimen = self._loop, self._student, self._regimen
        fights = fights.take(np.flatnonzero(self._go_on(fights)))
        if new := regimen.fights - len(fights):
            begun = loop.start(new)
            student.whims.deal(begun, regimen.whims, self._lesson.patience)
            fights = Fights.joined([begun, fights])
        openings, sides = student.hand_in(), len(self._start.sides)

        seen, tries = [], []
        is_on = np.zeros((regimen.bout + 1, len(fights)), bool)
        prospects = zeros(*is_on.shape, sides)
        for action in range(regimen.bout + 1):
            self._report()
            loop.open(fights)
            timing.call_up(loop.cast, fights)
            is_on[action] = self._go_on(fights)
            if not len(rows := np.flatnonzero(is_on[action])):
                break
            position = student.sight.fights(fights, rows)
            prospects[action, rows] = self._judge.prospects(position)
            if action < regimen.bout:
                loop.advance(fights)
                seen.append(position)
                tries.append(student.hand_in())
        final = rewards(loop.cast, student.sight, fights)
        prospects = np.where(is_on[..., None], prospects, final)
        return fights, Bout(seen, is_on, prospects, [*tries, openings], new)

    def _go_on(self, fights: Fights) -> Mask:
        """One that outlasts the expert's patience is a stalemate, which nobody wins."""
        return ~fights.over() & (fights.time <= self._lesson.patience)

    def _study(self, bout: Bout, vigour: float, learns_to_choose: bool) -> None:
        regimen = self._regimen
        if not bout.seen:
            return
        trust = np.ones_like(bout.prospects)
        for action, tries in enumerate(bout.tries[:-1]):
            for each in tries:
                trust[action, each.rows, self._loop.cast.side.take(each.seats)] *= each.trust
        discount = 1 - regimen.haste * self._brevity / _USUAL_LENGTH * bout.is_on[..., None]
        worths = hindsight(bout.prospects, regimen.trace * trust, discount.astype(np.float32))
        gains = worths - bout.prospects
        judged = (bout.prospects + trust * gains)[:-1][bout.is_on[:-1]]
        self._judge.study(np.concatenate(bout.seen), judged, regimen.judge_rate * vigour)

        if bout.new:  # An opening is judged against the average of all the new fights.
            gains[-1] = worths[0] - worths[0, : bout.new].mean(axis=0)
            bout.prospects[-1] = worths[0, : bout.new].mean(axis=0)
        actions = [*range(len(bout.tries) - 1), -1]
        dated = [(a, each) for a, tries in zip(actions, bout.tries, strict=True) for each in tries]
        if not (dated and learns_to_choose):
            return
        all_tries = Tries.joined([each for _, each in dated])
        when = np.concatenate([np.full(len(each.rows), action) for action, each in dated])
        cells = when, all_tries.rows, self._loop.cast.side.take(all_tries.seats)
        chance = bout.prospects[cells]
        stakes = regimen.worth * np.maximum(_LEAST_STAKES, 4 * chance * (1 - chance))
        self._student.study(all_tries, gains[cells], stakes, regimen.chooser_rate * vigour)

    def _cast(self) -> Cast:
        return Cast(Sampler(self._tables, self._generator), self._start)

    def _report(self) -> None:
        if self._progress:
            self._progress(min(99, int(100 * self._done / self._work)), 100)
