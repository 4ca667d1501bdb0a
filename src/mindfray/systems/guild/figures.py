"""The numbers of the rules, which an encounter can replace."""

from typing import Self

from pydantic import model_validator

from mindfray.core import Settings, figure


class Figures(Settings):
    sneak_multiplier: int = figure(2, "What sneaking multiplies damage by", ge=1, le=10)
    percent_per_point: int = figure(
        10, "The chance to hit, in per cent, for each point of an accuracy roll", ge=1, le=100
    )
    accuracy_die: int = figure(10, "Sides of the die rolled against that chance", ge=2, le=100)
    damage_per_endurance: int = figure(2, "Damage that takes 1 Endurance", ge=1, le=10)
    undefended_multiplier: int = figure(
        2, "What damage is multiplied by when the target does not defend", ge=1, le=10
    )
    slow_dodge: int = figure(
        3, "The highest speed at which a failed dodge counts as no defence", ge=0, le=30
    )
    actions_before_rushing: int = figure(
        2, "Actions a round before rushing, where a sheet gives no allowance", ge=1, le=20
    )
    action_cost: int = figure(1, "Endurance that those actions cost together", ge=0, le=10)

    stat_die: int = figure(
        10, "The 10 in a stat's roll of b + d(10 - b), or of b + d10", whose="core", ge=10, le=20
    )
    rest: int = figure(3, "Endurance that a turn's rest gives back", whose="core", ge=0, le=20)
    rest_badly_injured: int = figure(
        1, "What a rest gives the badly injured", whose="core", ge=0, le=20
    )
    rest_severely_injured: int = figure(
        0, "What a rest gives the severely injured", whose="core", ge=0, le=20
    )

    badly_injured_percent: int = figure(
        50, "Wounds that injure badly, in per cent of Endurance", whose="ruling", ge=1, le=100
    )
    severely_injured_percent: int = figure(
        75, "Wounds that injure severely, in per cent of Endurance", whose="ruling", ge=1, le=100
    )
    vulnerable_multiplier: int = figure(
        2, "What a vulnerability multiplies damage by", whose="ruling", ge=1, le=10
    )
    resist_divisor: int = figure(
        2, "What a resistance divides damage by", whose="ruling", ge=1, le=10
    )

    @model_validator(mode="after")
    def _bad_comes_before_severe(self) -> Self:
        if self.badly_injured_percent > self.severely_injured_percent:
            raise ValueError("badly_injured_percent must not be above severely_injured_percent")
        return self
