"""The rulings that a table can switch."""

from typing import Literal

from mindfray import core
from mindfray.core import switch


class Rulings(core.Settings):
    base_target: int = switch(
        10,
        page="It names the rolls, but not the number that 3d6 must come under.",
        ours="Every target number starts from this, which may be 8 to 11.",
        ge=8,
        le=11,
    )
    attacks_per_turn: Literal[3, 1] = switch(
        3,
        page="It does not say what kind of action an attack is.",
        ours="3: an attack is a Simple Action, and extra ones are allowed. "
        "1: an attack ends the turn.",
    )
    opposed: bool = switch(
        False,
        page="Deception is rolled against Discipline. "
        "It does not say whether the target rolls too.",
        ours="false: the defence lowers the attacker's target. "
        "true: both roll, and degrees are compared.",
    )
    skill_adds_damage: bool = switch(
        False,
        page="It starts from the NDV, without saying how that is worked out.",
        ours="false: a skill attack's DV is the power attribute. true: the skill's rank is added.",
    )
    attribute_resists: bool = switch(
        True,
        page="It does not say what resists mental damage.",
        ours="true: Resolve, Composure or Stamina adds to RV. "
        "false: only armour and Protection count.",
    )
    ndv_nine: Literal["distraught", "disoriented"] = switch(
        "distraught",
        page="One band ends at 8 and the next starts above 9.",
        ours="The level of condition that an NDV of exactly 9 gives.",
    )
    out_at_level_four: bool = switch(
        False,
        page="A Distraught character is all but disabled, yet may still try to act.",
        ours="false: they fight on until a failed roll or one more condition. "
        "true: level 4 ends it.",
    )
    ambush_leads: Literal["on_a_hit", "always", "never"] = switch(
        "on_a_hit",
        page="An ambush can put a group on its heels. It does not say who then acts first.",
        ours="When the ambushers' side goes first: on_a_hit, only if the ambush hits a foe; "
        "always; or never.",
    )


Ask = core.Ask[Rulings]
