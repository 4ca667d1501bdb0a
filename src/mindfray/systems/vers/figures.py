"""The numbers of the rules, which an encounter can replace.

Each level's figures are named for its Focus condition. [ruling] Morale and Health share them.
"""

from itertools import pairwise
from typing import Any, Self

from pydantic import model_validator

from mindfray.core import Settings, figure
from mindfray.systems.vers.ladders import MOST_SLOTS, ByLevel


def _ndv(default: int, level: int, aside: str = "") -> Any:
    return figure(
        default, f"The least NDV that gives a level {level} condition{aside}", ge=0, le=40
    )


def _slots(default: int, level: int, **whose: Any) -> Any:
    what = f"How many level {level} conditions a track holds"
    return figure(default, what, ge=1, le=MOST_SLOTS, **whose)


def _penalty(default: int, level: int) -> Any:
    return figure(default, f"Taken off skills for each level {level} condition", ge=0, le=10)


def _recovery(default: int, level: int) -> Any:
    what = f"Taken off the daily recovery roll when the worst condition is of level {level}"
    return figure(default, what, ge=0, le=20)


class Figures(Settings):
    distracted_ndv: int = _ndv(0, 1)
    flustered_ndv: int = _ndv(3, 2)
    disoriented_ndv: int = _ndv(6, 3)
    distraught_ndv: int = _ndv(9, 4, ". The ruling ndv_nine decides this very NDV")

    distracted_slots: int = _slots(2, 1)
    flustered_slots: int = _slots(2, 2)
    disoriented_slots: int = _slots(1, 3)
    distraught_slots: int = _slots(1, 4, whose="core")

    distracted_penalty: int = _penalty(0, 1)
    flustered_penalty: int = _penalty(1, 2)
    disoriented_penalty: int = _penalty(2, 3)
    distraught_penalty: int = _penalty(0, 4)

    distraught_actions: int = figure(1, "Simple Actions in a turn at level 4", ge=1, le=6)
    despair_levels: int = figure(
        1, "How many levels Morale worsens for each action taken while Distraught", ge=0, le=4
    )

    distracted_recovery_penalty: int = _recovery(1, 1)
    flustered_recovery_penalty: int = _recovery(2, 2)
    disoriented_recovery_penalty: int = _recovery(4, 3)
    distraught_recovery_penalty: int = _recovery(6, 4)
    conditions_recovered: int = figure(
        1, "Conditions that a daily recovery removes, before its degrees count", ge=0, le=10
    )
    degrees_per_recovery: int = figure(
        3, "Degrees on the daily recovery roll that remove another condition", ge=1, le=20
    )
    degrees_per_meditation_bonus: int = figure(
        2, "Degrees on a Meditation roll that add 1 to the daily recovery", ge=1, le=20
    )
    quick_recovery_penalty: int = figure(
        4, "Taken off the Discipline roll for a Quick Recovery in combat", ge=0, le=20
    )

    dice: int = figure(3, "How many dice every roll adds up", whose="core", ge=1, le=4)
    die_sides: int = figure(6, "The sides of each die", whose="core", ge=2, le=20)
    simple_actions: int = figure(3, "Simple Actions in a turn", whose="core", ge=1, le=6)
    extra_action_penalty: int = figure(
        3, "What each action past those adds to the penalty on rolls", whose="core", ge=1, le=20
    )
    degrees_per_damage: int = figure(
        2, "Degrees on an attack that add 1 to its damage", whose="core", ge=1, le=20
    )
    untrained_penalty: int = figure(2, "Taken off a skill at rank 0", whose="core", ge=0, le=10)
    aura_of_command_bonus: int = figure(
        2, "What Aura of Command adds to Leadership", whose="core", ge=0, le=10
    )
    attractive_bonus: int = figure(
        2, "What Attractive adds to Influence on the interested", whose="core", ge=0, le=10
    )

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if any(lower >= higher for lower, higher in pairwise(self.least_ndvs)):
            raise ValueError(
                "distracted_ndv, flustered_ndv, disoriented_ndv and distraught_ndv must rise, "
                f"and they are {', '.join(map(str, self.least_ndvs))}"
            )
        if self.distraught_actions > self.simple_actions:
            raise ValueError(
                f"distraught_actions can be at most simple_actions, which is {self.simple_actions}"
            )
        return self

    @property
    def least_ndvs(self) -> ByLevel:
        return self.distracted_ndv, self.flustered_ndv, self.disoriented_ndv, self.distraught_ndv

    @property
    def slots(self) -> ByLevel:
        return (
            self.distracted_slots,
            self.flustered_slots,
            self.disoriented_slots,
            self.distraught_slots,
        )

    @property
    def skill_penalties(self) -> ByLevel:
        return (
            self.distracted_penalty,
            self.flustered_penalty,
            self.disoriented_penalty,
            self.distraught_penalty,
        )

    @property
    def recovery_penalties(self) -> ByLevel:
        return (
            self.distracted_recovery_penalty,
            self.flustered_recovery_penalty,
            self.disoriented_recovery_penalty,
            self.distraught_recovery_penalty,
        )
