"""The rulings that an encounter can switch. A rule's [ruling] tag describes the default."""

from typing import Literal

from mindfray import core
from mindfray.core import switch


class Rulings(core.Settings):
    damage_tens_double: bool = switch(
        False,
        page="Damage is rolled. It does not say what a 10 is worth there.",
        ours=(
            "false: one success, as on the parent game's damage rolls. "
            "true: two, except for extras."
        ),
    )
    damage: Literal["rolled", "halved"] = switch(
        "rolled",
        page="What is left of an attack is rolled as damage, at a point for each two successes.",
        ours=(
            "rolled: roll the margin and halve the successes. "
            "halved: halve the margin, with no roll."
        ),
    )
    attack_mdv_penalty: int = switch(
        2,
        page="It gives each attack a Speed, but no penalty to its maker's MDV.",
        ours=(
            "What each attack takes off its maker's MDV, 0 to 3. "
            "Social attacks take 2, physical ones 1."
        ),
        ge=0,
        le=3,
    )
    parry_rounding: Literal["up", "down"] = switch(
        "up",
        page="It uses Parry MDV without defining it, and accounts of the parent game differ.",
        ours="Which way an odd total is rounded when Parry MDV halves it.",
    )
    parry_focus: Literal["before_halving", "after_halving"] = switch(
        "before_halving",
        page="Focus is a defence bonus to Parry MDV.",
        ours=(
            "before_halving: it is halved with the rest, like a weapon's. "
            "after_halving: it counts in full."
        ),
    )
    virtue_track: Literal["rating", "double"] = switch(
        "rating",
        page="It speaks of Virtues' tracks running out, but never says how long they are.",
        ours="rating: as long as the Virtue. double: twice that.",
    )
    ravishing_shields: Literal["all", "one"] = switch(
        "all",
        page="Someone ravished takes no more damage to their Virtues in that scene.",
        ours=(
            "all: every Virtue is safe, so a coma takes four scenes. "
            "one: only the ravished Virtue is."
        ),
    )
    appearance: bool = switch(
        False,
        page="It never mentions Appearance.",
        ours="true: MDV gains the defender's Appearance less the attacker's, up to 3 either way.",
    )
    stunt_willpower: bool = switch(
        True,
        page="It never mentions stunts.",
        ours="true: a stunt of level 2 or 3 can return Willpower. false: stunts return only motes.",
    )
    bodily_tax: Literal["per_point", "per_two"] = switch(
        "per_point",
        page="Rest heals Willpower damage at a cost to the body, and it gives no figure.",
        ours=(
            "per_point: a bashing level for each point restored. per_two: one for every two points."
        ),
    )
    shaping_willpower: bool = switch(
        True,
        page="Shapers are very dangerous here. It does not say what their attacks strike.",
        ours=(
            "true: on someone without Graces, shaping can be aimed at Willpower. "
            "false: it strikes only the Grace's Virtue."
        ),
    )


Ask = core.Ask[Rulings]
