"""Find the lesson for an encounter's experts: in the cache, or else by practice.

A lesson depends only on the encounter, its changes, the seed and the work. So what happens to be in
the cache alters how long it takes, and never the result.
"""

import os
from dataclasses import dataclass, replace
from math import isfinite

from mindfray.core.errors import BadInput
from mindfray.core.system import OPTIMAL
from mindfray.odds.expert.cache import Cache
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.workers import Progress, part_of
from mindfray.referee.encounter import Encounter, fighting_like
from mindfray.referee.position import Position

WORK = 1_400_000
"""For a small fight, in actions."""
_REAL_SIZE, _REAL_SIZE_WORK = 5, 2.5
"""So many fighters, or any powers, take so many times the work."""
_SOON_LEARNT = 6
"""Fighters, and powers among them all."""
_AFTER_A_HEAD_START = 1 / 3
_WORK_VARIABLE, _MOST_WORK = "MINDFRAY_EXPERT_WORK", 100
_NOT_LEARNT_FROM = ("title", "public_title", "players")


def experts(encounter: Encounter, position: Position) -> list[int]:
    """The seats of the experts who are still standing."""
    is_expert = encounter.system.is_expert
    return [seat for seat in position.standing if is_expert(position.fighters[seat].sheet)]


def known(
    encounter: Encounter, position: Position | None = None, *, seed: int = 0
) -> Lesson | None:
    """What has already been learnt, if anything. It takes only a moment."""
    course = _Course.of(encounter, position, seed)
    return course.cache.get() if course else None


def learn(
    encounter: Encounter,
    position: Position | None = None,
    *,
    seed: int = 0,
    progress: Progress | None = None,
) -> Lesson | None:
    """None if there are no experts. A fight is learnt from its start, with its present cast."""
    course = _Course.of(encounter, position, seed)
    return course.take(progress) if course else None


def learn_afresh(
    encounter: Encounter, seed: int, progress: Progress | None, *, briefly: bool = False
) -> Lesson | None:
    """With no head start. A brief lesson has the work of a small fight, whatever its size."""
    course = _Course.of(replace(encounter, varied_from=None), None, seed)
    share = 1 / _REAL_SIZE_WORK if briefly and is_real_size(encounter) else 1
    return replace(course, share=share).take(progress) if course else None


def is_soon_learnt(encounter: Encounter) -> bool:
    """Whether a brief lesson would be both quick and of some use."""
    powers = sum(len(sheet.known_powers()) for sheet in encounter.sheets)
    return max(powers, len(encounter.sheets)) <= _SOON_LEARNT


def usual_work(encounter: Encounter) -> float:
    return WORK * (_REAL_SIZE_WORK if is_real_size(encounter) else 1) * _work_asked_for()


@dataclass(frozen=True)
class _Course:
    encounter: Encounter
    seed: int
    earlier: "_Course | None" = None
    """The one whose lesson this begins from."""
    share: float = 1

    @classmethod
    def of(cls, encounter: Encounter, position: Position | None, seed: int) -> "_Course | None":
        sheets = tuple(each.sheet for each in position.fighters) if position else encounter.sheets
        if not any(map(encounter.system.is_expert, sheets)):
            return None
        # It practises with everyone fresh, so one lesson serves a party however hurt it comes.
        course = cls(replace(encounter, sheets=sheets, arrivals=()), seed)
        origin = encounter.varied_from or encounter
        cast = [[(each.name, each.side) for each in some] for some in (origin.sheets, sheets)]
        if cast[0] != cast[1]:
            return course
        fighting_alike = tuple(map(fighting_like, origin.sheets, sheets))
        earlier = cls(replace(origin, sheets=fighting_alike, arrivals=()), seed)
        return course if earlier._name() == course._name() else replace(course, earlier=earlier)

    @property
    def cache(self) -> Cache:
        return Cache(self.encounter.system, self._name())

    def take(self, progress: Progress | None) -> Lesson:
        if lesson := self.cache.get():
            return lesson
        from mindfray.odds.expert.practice import practise  # It needs SciPy, which is slow to load.

        head_start, first_part = None, 0.0
        if self.earlier:
            first_part = 0 if self.earlier.cache.get() else 1 / (1 + _AFTER_A_HEAD_START)
            head_start = self.earlier.take(part_of(progress, 0, first_part))
        lesson = practise(
            self.encounter,
            self._learners(),
            self._work(),
            self.seed,
            head_start=head_start,
            progress=part_of(progress, first_part, 1),
        )
        self.cache.put(lesson)
        return lesson

    def _learners(self) -> list[int]:
        """In practice, an expert stands in for best play."""
        return [
            seat
            for seat, sheet in enumerate(self.encounter.sheets)
            if self.encounter.system.is_expert(sheet) or sheet.tactic == OPTIMAL
        ]

    def _work(self) -> float:
        return usual_work(self.encounter) * (_AFTER_A_HEAD_START if self.earlier else self.share)

    def _name(self) -> object:
        """All that the lesson depends on, beside the code."""
        tables = self.encounter.to_saved()
        unseen = {"notes": "", "public_name": None}
        tables["fighter"] = [each | unseen for each in tables["fighter"]]
        fought = {key: table for key, table in tables.items() if key not in _NOT_LEARNT_FROM}
        return [fought, self.seed, self._work(), self.earlier and self.earlier._name()]


def is_real_size(encounter: Encounter) -> bool:
    sheets = encounter.sheets
    return len(sheets) >= _REAL_SIZE or any(sheet.known_powers() for sheet in sheets)


def _work_asked_for() -> float:
    text = os.environ.get(_WORK_VARIABLE) or "1"
    try:
        share = float(text)
    except ValueError:
        share = 0
    if not (isfinite(share) and 0 < share <= _MOST_WORK):
        raise BadInput(
            f"{_WORK_VARIABLE} must be a number above 0 and at most {_MOST_WORK}, "
            f"not {text[:40]!r}."
        )
    return share
