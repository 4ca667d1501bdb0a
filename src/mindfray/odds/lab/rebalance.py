"""Balance again, for good play. Each value costs a lesson, so the quick answer guides a few."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import copysign, log

from mindfray.odds.expert.lessons import is_real_size
from mindfray.odds.lab import good_play
from mindfray.odds.lab.balance import Balance, GoodBalance, Trial, closest, possible, span
from mindfray.odds.lab.knobs import knob
from mindfray.odds.workers import Progress, part_of
from mindfray.referee.encounter import Encounter

MOST_TRIALS = 5
_FIRST_TRIAL = 0.5
"""Its share of the work. It needs the lesson of the unvaried encounter, which the rest build on."""
_NEARLY_NEVER = 0.005
_FLAT = 0.005
"""A slope of less than this, in log odds for each step, is no guide."""
_LEAST_REACH = 4


@dataclass(frozen=True)
class Search:
    """One case of good play to balance for. It can be sent to another process."""

    encounter: Encounter
    quick: Balance
    case: good_play.Case
    simulate: int | None
    seed: int

    @property
    def when(self) -> str:
        return self.case.when

    def run(self, progress: Progress | None = None) -> GoodBalance:
        quick, found = self.quick, knob(self.encounter, self.quick.key)
        least, _, most = span(self.encounter, found)
        tried: list[Trial] = []
        value: int | None = quick.value
        while value is not None and len(tried) < MOST_TRIALS:
            if varied := possible(self.encounter, found, [value]).get(value):
                tried.append(self._trial(value, varied, _part(progress, len(tried))))
                tried.sort(key=lambda each: each.value)
            elif value < quick.value:
                least = value + 1
            else:
                most = value - 1
            value = next_value(tried, quick, least, most)
        best = closest(tried, quick.target, quick.value)
        balance = replace(
            quick,
            value=best.value,
            win=best.win,
            method=best.odds.method,
            margin=best.odds.margin,
            reached=_is_near(best, quick.target) or bool(_bracket(tried, quick.target)),
            tried=tried,
            good_play=[],
        )
        return GoodBalance(self.case.who, self.when, balance, is_real_size(self.encounter))

    def _trial(self, value: int, varied: Encounter, progress: Progress | None) -> Trial:
        case = next(each for each in good_play.cases(varied) if each.who == self.case.who)
        odds = case.weigh(simulate=self.simulate, seed=self.seed, progress=progress).odds
        return Trial(value, odds.win[self.quick.side], odds)


def searches(encounter: Encounter, quick: Balance, simulate: int | None, seed: int) -> list[Search]:
    cases = good_play.cases(encounter)
    return [Search(encounter, quick, case, simulate, seed) for case in cases]


def beside(quick: Balance, *found: GoodBalance) -> Balance:
    """The quick answer, with these added."""
    return replace(quick, good_play=[*quick.good_play, *found])


def next_value(tried: Sequence[Trial], quick: Balance, least: int, most: int) -> int | None:
    """Where a straight line in log odds meets the target. None when no other value is likelier."""
    target = quick.target
    best = closest(tried, target, quick.value)
    if _is_near(best, target):
        return None
    if bracket := _bracket(tried, target):
        low, high = bracket
        value = low.value + round(_steps_to(target, low, _slope(bracket)))
        return (
            min(max(value, low.value + 1), high.value - 1) if high.value > low.value + 1 else None
        )
    guides = (_slope(_nearest(quick.tried, quick.value)), _slope(quick.tried))
    usual = next((slope for slope in guides if abs(slope) > _FLAT), 0)
    own = _slope(tried)
    slope = own if abs(own) > _FLAT and own * usual >= 0 else usual
    if not slope:  # Nothing says which way to go, so look well to each side.
        ends = (quick.value + _LEAST_REACH, quick.value - _LEAST_REACH)
        return _first_new([min(max(end, least), most) for end in ends], tried)
    edge = tried[-1] if _steps_to(target, best, slope) > 0 else tried[0]
    steps = _steps_to(target, edge, slope)
    reach = max(_LEAST_REACH, abs(edge.value))
    value = edge.value + round(copysign(min(max(abs(steps), 1), reach), steps))
    return _first_new([min(max(value, least), most)], tried)


def _is_near(trial: Trial, target: float) -> bool:
    return abs(trial.win - target) <= trial.odds.margin


def _bracket(tried: Sequence[Trial], target: float) -> tuple[Trial, Trial] | None:
    return next(((a, b) for a, b in pairwise(tried) if (a.win < target) != (b.win < target)), None)


def _nearest(tried: Sequence[Trial], value: int) -> list[Trial]:
    return [each for each in tried if abs(each.value - value) <= _LEAST_REACH]


def _first_new(values: Sequence[int], tried: Sequence[Trial]) -> int | None:
    known = {each.value for each in tried}
    return next((value for value in values if value not in known), None)


def _slope(tried: Sequence[Trial]) -> float:
    first, last = tried[0], tried[-1]
    return (_log_odds(last.win) - _log_odds(first.win)) / max(last.value - first.value, 1)


def _steps_to(target: float, start: Trial, slope: float) -> float:
    return (_log_odds(target) - _log_odds(start.win)) / slope


def _log_odds(chance: float) -> float:
    return log((chance + _NEARLY_NEVER) / (1 - chance + _NEARLY_NEVER))


def _part(progress: Progress | None, trial: int) -> Progress | None:
    each = (1 - _FIRST_TRIAL) / (MOST_TRIALS - 1)
    end = _FIRST_TRIAL + trial * each
    return part_of(progress, end - each if trial else 0, end)
