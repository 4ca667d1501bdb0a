"""Fight on from each candidate of a decision. Their rollouts of one number have the same dice."""

import time
from collections.abc import Callable
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from mindfray.core import Fighter
from mindfray.odds.batch import endings
from mindfray.odds.batch.arrays import Floats, Ints, Mask
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop, LoopMaker
from mindfray.odds.batch.lottery import Lottery
from mindfray.odds.batch.same_dice import SameDice
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.lab.decision import Decision
from mindfray.odds.solve.simulate import FightingOut
from mindfray.referee.encounter import Answerer

_CHECKPOINTS = (0.2, 0.4, 0.6, 0.8)
"""The shares of its time at which a batch that has fallen behind is cut down."""
_BEFORE_THE_STRAGGLERS = 0.85
"""The share of a batch's time that goes on the bulk of its actions."""
_FIXED_POINT = 1_000


class Rolled(NamedTuple):
    """Both are indexed [rollout, candidate]."""

    worth: Floats
    """1 for a win. A rollout that time cut short has the side's share of the strength left."""
    unfinished: Mask


class Rollouts:
    def __init__(
        self, tables: StepTables, decision: Decision, seed: int, make_loop: LoopMaker = BatchLoop
    ) -> None:
        self.decision, self._dice = decision, SameDice(tables, seed)
        self.loop = make_loop(Cast(self._dice, decision.position), None)
        self._forks, self._lottery = decision.forks(self.loop), Lottery()
        counts = np.bincount(self._forks.origin)
        self._lottery.add_rows(counts.tolist(), self._forks.chance.tolist())
        self._length: float | None = None
        """The actions in an average rollout, once that has been seen."""
        self._first_size = 0

    def begin(self, candidates: Ints, firsts: Ints, copies: int) -> Fights:
        """So many rollouts of each candidate, numbered from its first, just after the decision.

        A fight's origin is its place in an array that is indexed [rollout, candidate].
        """
        lucks = (np.arange(copies)[:, None] + firsts).reshape(-1)
        self._dice.deal(lucks, len(self.loop.cast.names))
        fights = self._forks.take(self._dice.draw(self._lottery, np.tile(candidates, copies)))
        fights.origin = np.arange(len(fights))
        self.decision.carry_out(self.loop, fights)
        return fights

    def fight(
        self,
        candidates: Ints,
        firsts: Ints,
        copies: int,
        deadline: float,
        keep_going: Callable[[], bool],
    ) -> Rolled:
        """One batch. If it falls behind, its last copies are given up to meet the deadline."""
        began, length = time.monotonic(), 0.0
        run = FightingOut(self.loop, self.begin(candidates, firsts, copies), self.loop)
        checkpoints = list(_CHECKPOINTS)
        for left in run.steps():
            if not keep_going():
                break
            size = copies * len(candidates)
            length += left / size
            spent = (time.monotonic() - began) / max(deadline - began, 1e-9)
            if checkpoints and spent > checkpoints[0]:
                copies = ceil(copies * self._affordable(checkpoints.pop(0), length, left, size))
                run.keep(copies * len(candidates))
        else:
            self._length, self._first_size = length, self._first_size or copies * len(candidates)
        fights = run.fights()
        return self._judged(fights.take(fights.origin.argsort()), copies)

    def _affordable(self, time_spent: float, length: float, left: int, size: int) -> float:
        """The share of a batch to go on with."""
        if not self._length:  # The first batch fills the step tables, and so speeds up as it goes.
            return 1 / 4 if time_spent > 1 / 2 and left > size / 2 else 1
        done = _BEFORE_THE_STRAGGLERS * min(1, length / self._length)
        in_time = (done / time_spent) * (1 - time_spent) / (1 - done)
        return min(1, max(in_time, self._first_size / left))  # Fewer would hardly be quicker.

    def _judged(self, fights: Fights, copies: int) -> Rolled:
        cast, side = self.loop.cast, self.decision.side
        worth = (endings.results(cast, fights) == side).astype(np.float64)
        unfinished = ~fights.over() & (fights.time <= cast.clock.limit)
        if unfinished.any():
            worth[unfinished] = _shares_of_strength(cast, fights)[side, unfinished]
        return Rolled(worth.reshape(copies, -1), unfinished.reshape(copies, -1))


def measured(cast: Cast, fights: Fights, hook: Callable[..., float]) -> Floats:
    """One of the system's measures of a fighter, indexed [seat, row]. It is 0 for the fallen."""
    found = cast.ask.numbers(_measure, fights.everyone(), hook)
    return found.reshape(fights.due.shape) / _FIXED_POINT


def _shares_of_strength(cast: Cast, fights: Fights) -> Floats:
    """A side's strength is what its fighters can take, times what they can deal."""
    sides = np.unique(cast.side)[:, None] == cast.side
    vigour = sides @ measured(cast, fights, cast.system.vigour)
    strength = vigour * (sides @ measured(cast, fights, cast.system.threat))
    shares: Floats = strength / np.maximum(strength.sum(axis=0), 1e-9)
    return shares


def _measure(ask: Answerer, fighter: Fighter[Any], hook: Any) -> int:
    return 0 if fighter.out else round(_FIXED_POINT * hook(ask, fighter))
