"""Find out in seconds that a game is too large, where exploring it would take a minute to tell.

Following one roll of each option finds states far sooner than following every roll. A sample of
those is then explored in full, for what a state costs and how many more lie one step beyond. Each
figure errs low, so a game that fits its budget is let through. The dice are always the same.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mindfray.core.errors import TooLarge
from mindfray.odds.batch.arrays import Ints, distinct, fingerprint
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Brancher, Sampler
from mindfray.odds.batch.fights import NO_PLAN, Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.meter import UNLIMITED, Meter
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.solve.explore import States
from mindfray.odds.solve.options import Openings, beginning, every_option, follow
from mindfray.odds.workers import Progress
from mindfray.referee.position import Position

_STARTS, _SAMPLE = 200, 1_000
_SCOUTING = (300_000, 1_000_000, 2_000_000)
"""After so many transitions, the size is estimated."""
_PATIENCE = replace(UNLIMITED, transitions=4_000_000, rules=100_000)
_SURE = 3
"""Standard errors."""


class Size(NamedTuple):
    states: float
    transitions: float
    edges: float


def refuse_if_too_large(
    tables: StepTables, position: Position, openings: Openings | None, progress: Progress | None
) -> None:
    """Raises TooLarge if the game would pass the budget of the tables' meter."""
    meter, tables.meter = tables.meter, Meter(_PATIENCE)
    try:
        for size in least_sizes(tables, position, openings, progress):
            foreseen = Meter(meter.budget)
            foreseen.reach(int(size.states))
            foreseen.spend_transitions(int(size.transitions))
            foreseen.keep(int(size.edges))
    finally:
        tables.meter = meter


def least_sizes(
    tables: StepTables, position: Position, openings: Openings | None, progress: Progress | None
) -> Iterator[Size]:
    """Better and better estimates. They stop early if even this work is too much."""
    with suppress(TooLarge):
        scout = _Scout(tables, position, openings)
        for transitions in _SCOUTING:
            has_more = scout.find_states(transitions, progress)
            yield scout.size()
            if not has_more:
                return


class _Scout:
    def __init__(self, tables: StepTables, position: Position, openings: Openings | None) -> None:
        self._meter, self._generator = tables.meter, np.random.default_rng(0)
        self._one_roll = BatchLoop(Cast(Sampler(tables, self._generator), position))
        self._every_roll = BatchLoop(Cast(Brancher(tables), position))
        self._known = States(self._one_roll)
        self._known.arrive(beginning(self._one_roll, self._known, openings, _STARTS))

    def find_states(self, transitions: int, progress: Progress | None) -> bool:
        """False if it runs out of them first."""
        known = self._known
        while self._meter.transitions < transitions:
            if not len(states := known.unexplored(progress)):
                return False
            options, _ = every_option(self._one_roll, states)
            follow(self._one_roll, known, options)
            known.arrive(options)
        return True

    def size(self) -> Size:
        known = len(self._known)
        size, unknown = self._explored(self._known.fights(self._some_of(known)), known)
        if not len(unknown):
            return size
        firsts, group = distinct(unknown.keys())
        sightings = np.bincount(group[distinct(fingerprint([group, unknown.origin]))[0]])
        beyond = min(_species(sightings), len(firsts) * known / min(known, _SAMPLE))
        more, _ = self._explored(unknown.take(firsts[self._some_of(len(firsts))]), beyond)
        return Size(*np.add(size, more))

    def _explored(self, sample: Fights, states: float) -> tuple[Size, Fights]:
        """The size of so many states like these, and the branches that end in new ones."""
        sample.origin, sample.time[:], sample.plan[:] = np.arange(len(sample)), 0, NO_PLAN
        fights, _ = every_option(self._every_roll, sample.take(np.flatnonzero(~sample.over())))
        state_of, fights.origin = fights.origin, np.arange(len(fights))
        follow(self._every_roll, self._known, fights)
        is_unknown = self._known.find(fights) < 0
        edges, _ = distinct(fingerprint([fights.origin, fights.keys(), fights.time]))
        fights.origin = state_of[fights.origin]
        transitions_each = _least_mean(np.bincount(fights.origin, minlength=len(sample)))
        edges_each = _least_mean(np.bincount(fights.origin[edges], minlength=len(sample)))
        size = Size(states, states * transitions_each, states * edges_each)
        return size, fights.take(np.flatnonzero(is_unknown))

    def _some_of(self, count: int) -> Ints:
        return self._generator.choice(count, min(count, _SAMPLE), replace=False)


def _least_mean(sample: Ints) -> float:
    return max(0.0, float(sample.mean() - _SURE * sample.std() / np.sqrt(len(sample))))


def _species(sightings: Ints) -> float:
    """Chao's lower bound on how many there are, from how often each of those seen was seen."""
    once, twice = (int(np.count_nonzero(sightings == times)) for times in (1, 2))
    most_twice = twice + _SURE * np.sqrt(twice) + _SURE
    return float(len(sightings) + once * (once - 1) / (2 * most_twice))
