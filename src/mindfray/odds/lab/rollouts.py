"""Weigh actions by fighting on from each, for a given time."""

import time
from typing import Any, NamedTuple

import numpy as np

from mindfray.core import Fighter
from mindfray.odds.batch import endings
from mindfray.odds.batch.arrays import Floats
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.solve.simulate import FightingOut
from mindfray.odds.workers import Progress
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer

_FIRST_BATCH, _LARGEST_BATCH = 1_000, 20_000
_FIGHTERS_IN_THE_FIRST_BATCH = 12_000
_LEAST_SECONDS = 1.5
"""The first batch is given this long, however little time is left."""
_FIXED_POINT = 1_000


class Rollouts(NamedTuple):
    wins: Floats
    """Each action's share of wins."""
    each: int
    """The number of rollouts for each action."""
    unfinished: float = 0
    """The share that time cut short. Those count as the side's share of the strength left."""


def roll_out(
    loop: BatchLoop, actions: list[Action], side: int, deadline: float, progress: Progress | None
) -> Rollouts:
    """As many whole batches as end by the deadline, which is on `time.monotonic`'s clock."""
    began = time.monotonic()
    first_deadline = max(deadline, began + _LEAST_SECONDS)

    def fight(copies: int, until: float) -> tuple[Fights, bool]:
        """A batch, and whether it was finished."""
        start = loop.after(actions, copies)
        loop.pass_time(start)
        run = FightingOut(loop, start, loop)
        for _ in run.steps():
            now = time.monotonic()
            if progress:
                progress(min(100, int(100 * (now - began) / (first_deadline - began))), 100)
            if now > until:
                return run.fights(), False
        return run.fights(), True

    size = min(_FIRST_BATCH, _FIGHTERS_IN_THE_FIRST_BATCH // len(loop.cast.names))
    copies = -(-size // len(actions))
    fights, finished = fight(copies, first_deadline)
    if not finished:
        return _cut_short(loop.cast, fights, side, copies)

    wins, rollouts, batch_began = np.zeros(len(actions)), 0, began
    while finished:
        wins += np.bincount(fights.origin, endings.results(loop.cast, fights) == side)
        rollouts += copies
        now = time.monotonic()
        batches_that_fit = 0.8 * (deadline - now) / max(now - batch_began, 1e-6)
        copies = min(int(copies * min(batches_that_fit, 8)), _LARGEST_BATCH // len(actions))
        if copies <= 0:
            break
        batch_began = now
        fights, finished = fight(copies, deadline)
    return Rollouts(wins / rollouts, rollouts)


def _cut_short(cast: Cast, fights: Fights, side: int, copies: int) -> Rollouts:
    """A side's strength is what its fighters can take, times what they can deal."""
    sides = np.unique(cast.side)[:, None] == cast.side
    vigour, threat = (
        sides @ cast.ask.numbers(_measure, fights.everyone(), hook).reshape(fights.due.shape)
        for hook in (cast.system.vigour, cast.system.threat)
    )
    strength = vigour.astype(np.float64) * threat
    share = strength[side] / np.maximum(strength.sum(axis=0), 1)
    over = fights.over()
    worth = np.where(over, endings.results(cast, fights) == side, share)
    return Rollouts(np.bincount(fights.origin, worth) / copies, copies, float(np.mean(~over)))


def _measure(ask: Answerer, fighter: Fighter[Any], hook: Any) -> int:
    return 0 if fighter.out else round(_FIXED_POINT * hook(ask, fighter))
