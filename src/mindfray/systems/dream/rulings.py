"""The switches: where the page can be read in more than one way."""

from typing import Literal

from mindfray import core
from mindfray.core import switch


class Rulings(core.Settings):
    willpower: Literal["both", "capped", "single"] = switch(
        "both",
        page="Damage comes off Willpower. "
        "Spending it brings no penalty, but damage leaves less to spend.",
        ours="both: damage lowers a health track and the points to spend alike. "
        "capped: it lowers the track, and the points can't be above that. "
        "single: one pool, and a fighter is out when it is gone.",
    )
    minimum_damage: Literal["one", "none", "essence"] = switch(
        "one",
        page="Soak is taken off the damage roll. It names no minimum.",
        ours="The fewest dice that a hit rolls. "
        "one: as in the parent game. "
        "none: soak can stop it all. "
        "essence: the attacker's Essence.",
    )
    first_success_counts: bool = switch(
        True,
        page="An attack's extra successes add to its damage roll.",
        ours="true: every success left after the defence is extra. false: all but the first.",
    )
    soak: Literal["conviction", "best"] = switch(
        "conviction",
        page="The Virtue that answers the attack soaks it, or Conviction. "
        "A player may argue for their best.",
        ours="What soaks when no Virtue is named. "
        "conviction: the attacker's soaked_by, or else Conviction. "
        "best: the defender's highest.",
    )
    novice_penalty_on_bare_charisma: bool = switch(
        False,
        page="Novices lose 2 dice on attacks, "
        "yet an attack with no Ability rolls unmodified Charisma.",
        ours="false: bare Charisma escapes the penalty. true: it does not.",
    )
    bare_weapon_damage: bool = switch(
        True,
        page="Weapons keep their usual figures, "
        "yet an attack that fits no Ability has a pool of only Charisma.",
        ours="true: the weapon still adds its damage to such an attack. false: it adds nothing.",
    )


Ask = core.Ask[Rulings]
