"""Weigh actions by fighting on from each, for a given time."""

import time
from collections.abc import Callable
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from mindfray.core import Fighter
from mindfray.odds.batch import endings
from mindfray.odds.batch.arrays import Floats, Mask
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.solve.simulate import FightingOut
from mindfray.odds.workers import Progress
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer

_FIRST_BATCH, _LARGEST_BATCH = 1_000, 20_000
_FIGHTERS_IN_THE_FIRST_BATCH = 12_000
_LEAST_SECONDS = 1.5
"""The first batch is given this long, however little time is asked for."""
_CHECKPOINTS = (0.6, 0.8)
"""The shares of its time at which a batch should have half finished."""
_FIXED_POINT = 1_000


class Rollouts(NamedTuple):
    wins: Floats
    """Each action's share of wins."""
    each: int
    """The number of rollouts for each action."""
    unfinished: float = 0
    """The share that time cut short. Those count as the side's share of the strength left."""


def roll_out(
    loop: BatchLoop, actions: list[Action], side: int, seconds: float, progress: Progress | None
) -> Rollouts:
    """As many batches as there is time for."""
    began = time.monotonic()
    deadline = began + seconds
    first_deadline = began + max(seconds, _LEAST_SECONDS)

    def report() -> None:
        if progress:
            share = (time.monotonic() - began) / (first_deadline - began)
            progress(min(100, int(100 * share)), 100)

    size = min(_FIRST_BATCH, _FIGHTERS_IN_THE_FIRST_BATCH // len(loop.cast.names))
    fights = _fight(loop, actions, ceil(size / len(actions)), first_deadline, report)
    if time.monotonic() > first_deadline:
        return _cut_short(loop, fights, side, len(actions))

    wins, rollouts, batch_began = np.zeros(len(actions)), 0, began
    while True:
        copies = len(fights) // len(actions)
        wins += _by_action(fights, endings.results(loop.cast, fights) == side, len(actions))
        rollouts += copies
        now = time.monotonic()
        batches_that_fit = 0.8 * (deadline - now) / max(now - batch_began, 1e-6)
        copies = min(int(copies * min(batches_that_fit, 8)), _LARGEST_BATCH // len(actions))
        if copies <= 0:
            break
        batch_began = now
        fights = _fight(loop, actions, copies, deadline, report)
        if time.monotonic() > deadline:
            break
    return Rollouts(wins / rollouts, rollouts)


def _fight(
    loop: BatchLoop, actions: list[Action], copies: int, deadline: float, report: Callable[[], None]
) -> Fights:
    """One batch, as it stands by the deadline. If it falls behind, most copies are given up."""
    began = time.monotonic()
    fights = loop.after(actions, copies)
    fights.origin += len(actions) * (np.arange(len(fights)) % copies)
    loop.pass_time(fights)
    run = FightingOut(loop, fights, loop)
    checkpoints = [began + share * (deadline - began) for share in _CHECKPOINTS]
    for left in run.steps():
        report()
        now = time.monotonic()
        if now > deadline:
            break
        if checkpoints and now > checkpoints[0]:
            checkpoints.pop(0)
            if left > copies * len(actions) / 2:
                copies = ceil(copies / 4)
                run.keep(copies * len(actions))
    return run.fights()


def _by_action(fights: Fights, worth: Floats | Mask, actions: int) -> Floats:
    return np.bincount(fights.origin % actions, worth).astype(np.float64)


def _cut_short(loop: BatchLoop, fights: Fights, side: int, actions: int) -> Rollouts:
    """A side's strength is what its fighters can take, times what they can deal."""
    cast, copies = loop.cast, len(fights) // actions
    sides = np.unique(cast.side)[:, None] == cast.side
    vigour, threat = (
        sides @ cast.ask.numbers(_measure, fights.everyone(), hook).reshape(fights.due.shape)
        for hook in (cast.system.vigour, cast.system.threat)
    )
    strength = vigour.astype(np.float64) * threat
    share = strength[side] / np.maximum(strength.sum(axis=0), 1)
    over = fights.over()
    worth = np.where(over, endings.results(cast, fights) == side, share)
    return Rollouts(_by_action(fights, worth, actions) / copies, copies, float(np.mean(~over)))


def _measure(ask: Answerer, fighter: Fighter[Any], hook: Any) -> int:
    return 0 if fighter.out else round(_FIXED_POINT * hook(ask, fighter))
