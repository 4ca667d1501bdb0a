"""Many questions about one fight, answered together: by solving it, or by rollouts."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mindfray.core.errors import IllegalMove
from mindfray.odds.batch import endings
from mindfray.odds.batch.arrays import Floats, Ints
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.lottery import Lottery
from mindfray.odds.batch.same_dice import SameDice
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.lab.decision import Decision
from mindfray.odds.lab.effort import Budget
from mindfray.odds.lab.twins import Twins
from mindfray.odds.solve import best_play
from mindfray.odds.solve.budget import game_budget
from mindfray.odds.workers import Progress
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position
from mindfray.referee.powers.boosting import has_none


class Wins(NamedTuple):
    """How one candidate of a question turns out."""

    sides: list[str]
    each: Floats
    """Indexed [rollout, side]: 1 for a win. If it was solved, its one row has the chances."""


class Unfollowable(Exception):
    """The rules do not allow what this question supposes, so analysis can't follow it."""

    def __init__(self, question: Decision) -> None:
        self.question = question


Answers = dict[int, list[Wins]]
"""For each candidate, by the `id` of its question."""


@dataclass(frozen=True)
class _Batch:
    """Questions about one cast. Their candidates are numbered straight through, as *ways*."""

    questions: Sequence[Decision]

    @property
    def position(self) -> Position:
        """It stands for them all."""
        return max((each.position for each in self.questions), key=lambda each: len(each.standing))

    @property
    def firsts(self) -> Ints:
        """Each question's first way, and last the number of ways."""
        return np.cumsum([0, *(len(each.candidates) for each in self.questions)])

    def forks(self, loop: BatchLoop) -> Fights:
        forks = []
        for question, first in zip(self.questions, self.firsts, strict=False):
            with _following(question):
                forks.append(question.forks(loop))
            forks[-1].origin += first
            forks[-1].time += question.position.time - loop.position.time
        return Fights.joined(forks)

    def carried_out(self, loop: BatchLoop, forks: Fights, ways: Ints) -> Fights:
        parts = []
        asked = self.firsts.searchsorted(ways, side="right") - 1
        for number, question in enumerate(self.questions):
            parts.append(forks.take(np.flatnonzero(asked == number)))
            with _following(question):
                question.carry_out(loop, parts[-1])
        return Fights.joined(parts)

    def answers(self, sides: list[str], wins: Floats) -> Answers:
        """`wins` is indexed [way, rollout, side]."""
        parts = zip(self.questions, np.split(wins, self.firsts[1:-1]), strict=True)
        return {id(question): [Wins(sides, each) for each in part] for question, part in parts}


@dataclass(frozen=True)
class _AllAtOnce:
    """A batch, as the ways that a game could begin."""

    batch: _Batch

    def forks(self, loop: BatchLoop) -> Fights:
        forks = self.batch.forks(loop)
        return self.batch.carried_out(loop, forks, forks.origin)

    def carry_out(self, loop: BatchLoop, forks: Fights) -> None:
        """They have been."""


def solved(
    encounter: Encounter, questions: Sequence[Decision], progress: Progress | None
) -> Answers:
    """Under best play. Raises TooLarge."""
    answers: Answers = {}
    for batch in _by_cast(encounter, questions):
        position = batch.position
        budget = game_budget(len(position.standing))
        game = best_play.solve(encounter, position, budget, _AllAtOnce(batch), progress)
        chances = np.array([game.chances(side) for side in range(len(position.sides))])
        answers |= batch.answers(position.sides, chances.T[:, None])
    return answers


def rolled_out(
    encounter: Encounter,
    questions: Sequence[Decision],
    lesson_for: Callable[[Position], Lesson | None],
    budget: Budget,
    rollouts: tuple[int, int],
    seed: int,
) -> Answers:
    """Each candidate gets as many as the budget pays for, between the fewest and the most."""
    dice = SameDice(StepTables(encounter), seed)
    casts = [
        (
            batch,
            Twins(
                dice.for_rules(dice.tables),
                batch.position,
                lesson_for(batch.position),
                budget.spend,
            ),
        )
        for batch in _by_cast(encounter, questions)
    ]
    results: list[list[Ints]] = [[] for _ in casts]
    for first, copies in budget.rounds(budget.left, *rollouts):
        for (batch, twins), so_far in zip(casts, results, strict=True):
            parts = twins.in_batches(batch.questions, copies)
            so_far.append(
                np.hstack([_fought(twins, _Batch(each), first, copies) for each in parts])
            )
    answers: Answers = {}
    for (batch, _), rounds in zip(casts, results, strict=True):
        sides = batch.position.sides
        wins = np.vstack(rounds).T[:, :, None] == np.arange(len(sides))
        answers |= batch.answers(sides, wins.astype(np.float64))
    return answers


def _fought(twins: Twins, batch: _Batch, first: int, copies: int) -> Ints:
    """The results, indexed [rollout, way]."""
    forks, lottery, count = batch.forks(twins.loop), Lottery(), int(batch.firsts[-1])
    lottery.add_rows(np.bincount(forks.origin).tolist(), forks.chance.tolist())
    ways = np.tile(np.arange(count), copies)
    twins.deal(count, first, copies)
    fights = forks.take(twins.dice.draw(lottery, ways))
    fights.origin = np.arange(len(fights))
    ended = twins.fight_out(batch.carried_out(twins.loop, fights, ways))
    return endings.results(twins.loop.cast, ended).reshape(copies, count)


def _by_cast(encounter: Encounter, questions: Sequence[Decision]) -> list[_Batch]:
    ask = Answerer(encounter)
    casts: defaultdict[Hashable, list[Decision]] = defaultdict(list)
    for question in questions:
        position = question.position
        is_bare = all(has_none(ask, each) for each in position.fighters)
        is_short = position.stage == "unstarted" and len(position.standing) < len(position.due)
        sheets = tuple(each.sheet for each in position.fighters)
        casts[sheets, is_bare, is_short and tuple(position.standing)].append(question)
    return [_Batch(each) for each in casts.values()]


@contextmanager
def _following(question: Decision) -> Iterator[None]:
    try:
        yield
    except IllegalMove:
        raise Unfollowable(question) from None
