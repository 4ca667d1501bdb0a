"""Fight an encounter as it is and with one thing changed, on the same dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mindfray.core import Sheet
from mindfray.odds.batch import endings, timing
from mindfray.odds.batch.arrays import Ints, fingerprint
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.same_dice import SameDice
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.lab.audit.habits import Habits
from mindfray.odds.lab.audit.result import Effect, Worth
from mindfray.odds.lab.effort import Budget
from mindfray.odds.lab.standings import margin_of_mean
from mindfray.odds.lab.twins import Twins
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.loop import at_the_start
from mindfray.referee.position import Position
from mindfray.referee.refit import entering

RESULT, TIME, COURSE = range(3)
Ends = Ints
"""Indexed [fight, RESULT or TIME or COURSE]. A course is the other two, and who was left."""
_IDLE_AFTER = 1_000
"""A change that has made no odds to so many fights gets no more."""
_AT_A_TIME = 12


class Start(NamedTuple):
    position: Position
    precedence: tuple[int, ...] = ()
    """By seat, if given. The lower have the earlier of the places that the opening rolls give."""


class Ring:
    """One encounter's fights, under one way of playing."""

    def __init__(self, dice: SameDice, lesson: Lesson | None, budget: Budget) -> None:
        self.encounter, self.lesson, self.budget = dice.encounter, lesson, budget
        self.start = Start(at_the_start(Position.before(self.encounter)))
        self.habits = Habits(dice, self.start.position)
        self._twins = Twins(dice, self.start.position, lesson, budget.spend)
        self._as_it_is: Ends = np.zeros((0, 3), np.int64)

    def under(self, encounter: Encounter, lesson: Lesson | None) -> "Ring":
        return Ring(self._twins.dice.for_rules(StepTables(encounter)), lesson, self.budget)

    def with_sheet(self, seat: int, sheet: Sheet) -> Start:
        sheets = self.encounter.sheets
        changed = replace(self.encounter, sheets=(*sheets[:seat], sheet, *sheets[seat + 1 :]))
        fighter = entering(Answerer(changed), sheet)
        return Start(self.start.position.put(seat, fighter))

    def watch(self, fights: int) -> Ends:
        """Its first fights, in which `habits` sees what is done."""
        self.habits.begin(fights)
        dice, position = self._twins.dice, self.start.position
        watched = Twins(dice, position, self.lesson, self.budget.spend, self.habits.note)
        begun = _begun(watched, [self.start], 0, fights)
        self.habits.note_openings(watched.loop.make_openings(begun))
        self._as_it_is = _ends(watched, watched.fight_out(begun))
        return self._as_it_is

    def as_it_is(self, fights: int = 0) -> Ends:
        """The first so many, or all that have been fought."""
        if (done := len(self._as_it_is)) < fights:
            (more,) = self.fight([self.start], done, fights - done)
            self._as_it_is = np.concatenate([self._as_it_is, more])
        return self._as_it_is[: fights or None]

    def fight(self, starts: Sequence[Start], first: int, copies: int) -> list[Ends]:
        found: list[Ends] = []
        for some in self._twins.in_batches(starts, copies):
            begun = _begun(self._twins, some, first, copies)
            self._twins.loop.make_openings(begun)
            ends = _ends(self._twins, self._twins.fight_out(begun))
            found += list(ends.reshape(copies, len(some), -1).swapaxes(0, 1))
        return found


@dataclass(frozen=True)
class Trials:
    """How many fights each change gets."""

    usual: Ring
    fewest: int
    most: int
    is_strict: bool
    """Whether changes are left untried, sooner than overspend."""

    def of(self, ring: Ring, starts: Sequence[Start], work: float) -> list[Ends]:
        """The fights of each start that was tried. They are as many as the work pays for."""
        rounds = ring.budget.rounds(work, self.fewest, self.most)
        next(rounds)
        ends = self._first_round(ring, starts, ring.budget.spent + work)
        live = list(range(len(ends)))
        for first, copies in rounds:
            if first >= _IDLE_AFTER:
                live = [each for each in live if (ends[each] != self.usual.as_it_is(first)).any()]
            if not live:
                break
            more = ring.fight([starts[each] for each in live], first, copies)
            for each, theirs in zip(live, more, strict=True):
                ends[each] = np.concatenate([ends[each], theirs])
            self.usual.as_it_is(first + copies)
        return ends

    def _first_round(self, ring: Ring, starts: Sequence[Start], until: float) -> list[Ends]:
        size = _AT_A_TIME if self.is_strict else len(starts)
        ends = ring.fight(starts[:size], 0, self.fewest)
        while len(ends) < len(starts) and ring.budget.spent < until:
            ends += ring.fight(starts[len(ends) : len(ends) + size], 0, self.fewest)
        return ends


def worth(ends: Ends, others: Ends, side: int) -> Worth:
    """What the first fights gain a side, beside their twins."""
    fights = min(len(ends), len(others))
    ends, others = ends[:fights], others[:fights]
    gains = (ends[:, RESULT] == side).astype(np.float64) - (others[:, RESULT] == side)
    gain, margin = float(gains.mean()), margin_of_mean(gains)
    effect: Effect = "clear" if abs(gain) > margin else "unclear"
    if (ends == others).all():
        effect = "none"
    return Worth(gain=gain, margin=margin, effect=effect, fights=fights)


def _begun(twins: Twins, starts: Sequence[Start], first: int, copies: int) -> Fights:
    cast = twins.loop.cast
    twins.deal(len(starts), first, copies)
    ways = np.tile(np.arange(len(starts)), copies)
    fights = cast.fights_at([each.position for each in starts]).take(ways)
    fights.origin = np.arange(len(fights))
    timing.begin(cast, fights)
    for way, start in enumerate(starts):
        if start.precedence:
            _share_out_places(fights, np.flatnonzero(ways == way), start.precedence)
    return fights


def _share_out_places(fights: Fights, rows: Ints, precedence: tuple[int, ...]) -> None:
    due = fights.due.take(rows, axis=1)
    order = np.lexsort([due, np.broadcast_to(np.array(precedence)[:, None], due.shape)], axis=0)
    np.put_along_axis(due, order, np.sort(due, axis=0), axis=0)
    fights.due[:, rows] = due


def _ends(twins: Twins, fights: Fights) -> Ends:
    cast = twins.loop.cast
    results = endings.results(cast, fights)
    out = endings.fallen(cast, fights)
    course = fingerprint([results, fights.time, *out.astype(np.int64)])
    return np.stack([results, fights.time, course], axis=1)
