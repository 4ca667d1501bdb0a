"""What some positions of a fight were worth, and what its decisions gained or cost."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from mindfray.core.errors import IllegalMove, TooLarge
from mindfray.odds.batch.arrays import Floats
from mindfray.odds.expert import lessons
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.expert.one_fight import OneFight
from mindfray.odds.lab.decision import Candidate, Decision
from mindfray.odds.lab.effort import Budget
from mindfray.odds.lab.review.docket import Answers, Unfollowable, Wins, rolled_out, solved
from mindfray.odds.lab.review.made import Contest, Made, Mentor, as_it_stands
from mindfray.odds.lab.standings import margin_of_mean
from mindfray.odds.lab.twins import SECOND
from mindfray.odds.result import margin_of
from mindfray.odds.workers import Progress, part_of
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position

Chances = dict[str, float]
"""By side."""
Standard = Literal["best play", "expert", "smart"]
_SECONDS, _SECONDS_AFTER_A_LESSON, _USUAL_LENGTH = 14, 4, 50
"""The work for a fight of up to so many actions."""
_FEWEST, _MOST = 40, 8_000
_SOLVING, _LEARNING = 0.1, 0.6
"""The shares of the time by which each is done."""


class Estimate(NamedTuple):
    chances: Chances
    margin: float


class Verdict(NamedTuple):
    change: Chances
    """What the decision added, beside the rival."""
    cost: float
    """To its maker, for whom a draw counts as a share of a win."""
    margin: float
    played: Candidate
    rival: Candidate


class Appraisal(NamedTuple):
    estimates: list[Estimate]
    verdicts: list[Verdict | None]
    """None where the decision was the standard's own, or could not be weighed."""
    standard: Standard
    rollouts: int


class Appraiser:
    """Everyone in the encounter and the positions is an expert by now."""

    def __init__(
        self, encounter: Encounter, positions: Sequence[Position], made: Sequence[Made]
    ) -> None:
        self._encounter, self._made = encounter, made
        self._ask = Answerer(encounter)
        self._standing = [as_it_stands(each) for each in positions]
        every = [*positions, *(each.position for each in made)]
        self._rosters = {_roster(each): each for each in reversed(every)}

    def appraise(
        self, actions: int, expert: bool | None, effort: float, seed: int, progress: Progress | None
    ) -> Appraisal:
        with suppress(TooLarge):
            return self._exactly(part_of(progress, 0, _SOLVING))
        learnt = self._learn(expert, seed, part_of(progress, _SOLVING, _LEARNING))
        experts = {key: OneFight(self._encounter, each) for key, each in learnt.items()}
        seconds = _SECONDS_AFTER_A_LESSON if learnt else _SECONDS
        work = seconds * SECOND * effort * max(1, actions / _USUAL_LENGTH)
        rest = part_of(progress, _LEARNING if learnt else _SOLVING, 1)
        answer = partial(
            rolled_out,
            self._encounter,
            lesson_for=lambda position: learnt.get(_roster(position)),
            budget=Budget(work, rest),
            rollouts=(_FEWEST, max(_FEWEST, round(_MOST * effort))),
            seed=seed,
        )
        mentors = [Mentor(self._ask, expert=experts.get(_roster(m.position))) for m in self._made]
        return self._weighed(mentors, answer, "expert" if learnt else "smart")

    def _exactly(self, progress: Progress | None) -> Appraisal:
        solve = partial(solved, self._encounter, progress=progress)
        solve(self._standing[:1])  # Most fights are too large, and this soon shows it.
        mentors = [Mentor(self._ask, is_exact=True)] * len(self._made)
        return self._weighed(mentors, solve, "best play")

    def _learn(
        self, expert: bool | None, seed: int, progress: Progress | None
    ) -> dict[object, Lesson]:
        casts = {
            roster: replace(self._encounter, sheets=tuple(f.sheet for f in position.fighters))
            for roster, position in self._rosters.items()
        }
        is_quick = len(casts) == 1 and all(map(lessons.is_soon_learnt, casts.values()))
        learnt = {}
        for number, roster in enumerate(casts if (is_quick if expert is None else expert) else ()):
            report = part_of(progress, number / len(casts), (number + 1) / len(casts))
            if lesson := lessons.learn_afresh(casts[roster], seed, report, briefly=not expert):
                learnt[roster] = lesson
        return learnt

    def _weighed(
        self,
        mentors: Sequence[Mentor],
        answer: Callable[[Sequence[Decision]], Answers],
        standard: Standard,
    ) -> Appraisal:
        contests = list(map(_contest, self._made, mentors))
        while True:
            asked = [question for each in contests if each for question in each]
            try:
                answers = answer([*self._standing, *asked])
                break
            except Unfollowable as fault:
                contests = _without(fault.question, contests)
        found = [answers[id(each)][0] for each in self._standing]
        verdicts = [each and _verdict(each, answers) for each in contests]
        return Appraisal(list(map(_estimate, found)), verdicts, standard, len(found[0].each))


def _roster(position: Position) -> object:
    return tuple((each.name, each.side) for each in position.fighters)


def _contest(made: Made, mentor: Mentor) -> Contest | None:
    with suppress(IllegalMove, TooLarge):
        return made.contest(mentor)
    return None


def _without(question: Decision, contests: list[Contest | None]) -> list[Contest | None]:
    for place, contest in enumerate(contests):
        if contest and any(each is question for each in contest):
            return [*contests[:place], None, *contests[place + 1 :]]
    raise IllegalMove("The rules can't fight on from one of this fight's positions.")


def _chances(wins: Wins) -> Chances:
    return dict(zip(wins.sides, wins.each.mean(axis=0).tolist(), strict=True))


def _estimate(wins: Wins) -> Estimate:
    chances, rollouts = _chances(wins), len(wins.each)
    margin = max(margin_of(each, rollouts) for each in chances.values()) if rollouts > 1 else 0
    return Estimate(chances, margin)


def _verdict(contest: Contest, answers: Answers) -> Verdict:
    (played,), rivals = answers[id(contest.played)], answers[id(contest.rivals)]
    side = contest.played.side
    best = max(range(len(rivals)), key=lambda each: _scores(rivals[each], side).mean())
    losses = _scores(rivals[best], side) - _scores(played, side)
    theirs = _chances(rivals[best])
    return Verdict(
        {name: chance - theirs[name] for name, chance in _chances(played).items()},
        cost=float(losses.mean()),
        margin=margin_of_mean(losses) if len(losses) > 1 else 0,
        played=contest.played.candidates[0],
        rival=contest.rivals.candidates[best],
    )


def _scores(wins: Wins, side: int) -> Floats:
    scores: Floats = wins.each[:, side] + (1 - wins.each.sum(axis=1)) / len(wins.sides)
    return scores
