"""The numbers of the rules, which an encounter's [figures] can replace.

grace_table.py has those of shaping.
"""

from mindfray import core
from mindfray.core import figure
from mindfray.systems.exalted.sheet import UNSKILLED, VIRTUES

SLOWEST = 20


class Figures(core.Settings):
    successes_per_point: int = figure(2, "Damage successes for each point of damage", ge=1, le=10)
    focus_divisor: int = figure(
        2, "What the Ability acted out and the Charms' minimums are divided by", ge=1, le=10
    )
    ritual_cost: int = figure(1, "The Willpower that the ritual costs", ge=0, le=10)
    virtues_for_coma: int = figure(
        len(VIRTUES), "Ravished Virtues that turn a defeat into a coma", ge=1, le=len(VIRTUES)
    )
    dormant_days: int = figure(
        3, "Days that a native can't act, in place of a coma", whose="ruling", ge=1, le=365
    )

    direct_speed: int = figure(4, "The Speed of a direct attack", ge=1, le=SLOWEST)
    guile_speed: int = figure(6, "The Speed of a guile attack", ge=1, le=SLOWEST)
    display_speed: int = figure(5, "The Speed of a display attack", ge=1, le=SLOWEST)
    quick_speed: int = figure(4, "The Speed of a quick attack", ge=1, le=SLOWEST)
    deep_speed: int = figure(6, "The Speed of a deep attack", ge=1, le=SLOWEST)
    guile_lowers_mdv: int = figure(1, "What a guile attack takes off its target's MDV", ge=0, le=10)
    deep_lowers_mdv: int = figure(1, "What a deep attack takes off its target's MDV", ge=0, le=10)

    presence_rate: int = figure(
        2, "The most direct and guile attacks in a flurry", whose="core", ge=1, le=5
    )
    performance_rate: int = figure(
        3, "The most display attacks in a flurry", whose="ruling", ge=2, le=5
    )
    occult_rate: int = figure(
        2, "The most quick and deep attacks in a flurry", whose="ruling", ge=1, le=5
    )
    onslaught_penalty: int = figure(
        1, "What each earlier attack of a flurry takes off MDV", whose="core", ge=0, le=10
    )

    latest_start: int = figure(
        6, "The most ticks that Join Battle makes anyone wait", whose="core", ge=0, le=SLOWEST
    )
    guard_speed: int = figure(3, "The Speed of Guard", whose="core", ge=1, le=SLOWEST)
    monologue_speed: int = figure(3, "The Speed of a Monologue", whose="core", ge=1, le=SLOWEST)
    monologue_dice: int = figure(
        3, "The dice that a whole Monologue earns", whose="core", ge=0, le=10
    )
    monologue_penalty: int = figure(
        2, "What a Monologue takes off its maker's MDV", whose="core", ge=0, le=10
    )
    miscellaneous_speed: int = figure(
        5, "The Speed of any other action", whose="core", ge=1, le=SLOWEST
    )
    miscellaneous_penalty: int = figure(
        2, "What any other action takes off its maker's MDV", whose="core", ge=0, le=10
    )

    botch_penalty: int = figure(
        2, "What a botched attack takes off its maker's MDV besides", whose="core", ge=0, le=10
    )
    unskilled_penalty: int = figure(
        UNSKILLED, "The dice that an Ability at 0 costs a non-Exalt", whose="recalled", ge=0, le=10
    )
    motes_per_stunt_level: int = figure(
        2, "The motes that each level of a stunt returns", whose="core", ge=0, le=10
    )
    most_appearance: int = figure(
        3, "The most that Appearance changes MDV, under its switch", whose="core", ge=0, le=10
    )
