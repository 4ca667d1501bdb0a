"""A few words on what each candidate does, by the time that the chooser's next turn comes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mindfray.core import Ticks
from mindfray.odds.batch.arrays import Floats
from mindfray.odds.batch.cast import standing
from mindfray.odds.batch.fights import Fights
from mindfray.odds.lab.rollouts import Rollouts, measured

_COPIES, _FIGHTERS_AT_ONCE = 2_000, 40_000
_MOST_ACTIONS = 200
_WORTH_TELLING = 0.01
_SURE = 3
"""A difference of so many standard errors is no fluke, even among many."""
_A_DROP_COUNTS = 2
"""For so many times the harm that brings it about."""


class _Fact(NamedTuple):
    name: str
    is_a_foe: bool
    is_a_drop: bool
    seen: Floats
    """Whether they dropped, or the share of their vigour lost, indexed [rollout, candidate]."""

    def merit(self, candidate: int, other: int) -> float:
        """How much better one candidate does by it than another, or 0 if that may be luck."""
        gains = self.seen[:, candidate] - self.seen[:, other]
        gain = float(gains.mean()) * (1 if self.is_a_foe else -1)
        if abs(gain) < max(_WORTH_TELLING, _SURE * gains.std() / np.sqrt(len(gains))):
            return 0
        return gain * (_A_DROP_COUNTS if self.is_a_drop else 1)

    def yardstick(self, best: int) -> int:
        """Harm to a foe is measured from the least that is done, and to a friend from the best."""
        return int(self.seen.mean(axis=0).argmin()) if self.is_a_foe else best

    def told(self, candidate: int) -> str:
        name, amount = self.name, float(self.seen[:, candidate].mean())
        share = f"{abs(amount):.0%}"
        if self.is_a_drop:
            drops = f"drops {name}" if self.is_a_foe else f"{name} drops"
            return f"{drops} {share} of the time"
        if amount <= -_WORTH_TELLING:
            return f"{name} recovers by {share}"
        wears = f"wears {name} down" if self.is_a_foe else f"{name} is worn down"
        return f"{wears} by {share}"

    def compared(self, candidate: int, other: int, called: str) -> str:
        own, instead = (self.seen[:, each].mean() for each in (candidate, other))
        if own <= -_WORTH_TELLING or instead < _WORTH_TELLING:
            return self.told(candidate)
        return f"{self.told(candidate)}, against {instead:.0%} with {called}"


class Reasons:
    def __init__(self, rollouts: Rollouts) -> None:
        self._facts = _facts(rollouts) if len(rollouts.decision.candidates) > 1 else []

    def of(self, ranking: Sequence[int]) -> list[str]:
        """One for each candidate, in the same order. It is empty if nothing sets them apart."""
        reasons = [self._by_itself(candidate, ranking[0]) for candidate in ranking]
        if len(ranking) > 1:
            best, runner_up = ranking[:2]
            if fact := _greatest([(each.merit(best, runner_up), each) for each in self._facts]):
                reasons[0] = fact.compared(best, runner_up, "the next best")
        return reasons

    def _by_itself(self, candidate: int, best: int) -> str:
        """What it does best, or else the harm that it lets through."""
        merits = [(each.merit(candidate, each.yardstick(best)), each) for each in self._facts]
        faults = [(-merit, each) for merit, each in merits if not each.is_a_foe]
        if not (fact := _greatest(merits) or _greatest(faults)):
            return ""
        return fact.told(candidate) if fact.is_a_foe else fact.compared(candidate, best, "the best")


def _greatest(scored: Sequence[tuple[float, _Fact]]) -> _Fact | None:
    score, fact = max(scored, key=lambda each: each[0], default=(0, None))
    return fact if score > 0 else None


def _facts(rollouts: Rollouts) -> list[_Fact]:
    cast, decision = rollouts.loop.cast, rollouts.decision
    candidates = np.arange(len(decision.candidates))
    copies = min(_COPIES, 1 + _FIGHTERS_AT_ONCE // (len(candidates) * len(cast.names)))
    fights = _by_the_next_turn(rollouts, rollouts.begin(candidates, 0 * candidates, copies))
    before = measured(cast, cast.fights_at([cast.position]), cast.system.vigour)
    lost = (before - measured(cast, fights, cast.system.vigour)) / np.maximum(before, 1e-9)
    out = cast.tables.layout.are_out(fights.everyone().ids).reshape(lost.shape)
    return [
        _Fact(cast.names[seat], cast.side[seat] != decision.side, is_a_drop, seen)
        for seat in cast.position.standing
        for is_a_drop, by_seat in ((True, out.astype(np.float64)), (False, lost))
        if (seen := by_seat[seat].reshape(copies, -1)).any()
    ]


def _by_the_next_turn(rollouts: Rollouts, fights: Fights) -> Fights:
    """Each fight, once the chooser is about to act again or has dropped."""
    loop, seat, there = rollouts.loop, rollouts.decision.seat, []
    for _ in range(_MOST_ACTIONS):
        loop.open(fights)
        has_an_actor = np.isin(np.arange(len(fights)), loop.aim(fights))
        has_landed = (fights.time > 0) | (not isinstance(loop.clock, Ticks))
        arrived = has_an_actor & (fights.actor == seat) & has_landed
        arrived |= ~standing(fights.due[seat])
        there.append(fights.take(np.flatnonzero(arrived)))
        fights = fights.take(np.flatnonzero(~arrived))
        if not len(fights):
            break
        loop.plan(fights, np.flatnonzero(has_an_actor[~arrived]))
        loop.act(fights)
        loop.pass_time(fights)
    fights = Fights.joined([*there, fights])
    return fights.take(fights.origin.argsort())
