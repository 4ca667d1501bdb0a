"""The switches: where the post can be read in more than one way."""

from typing import Literal

from mindfray import core
from mindfray.core import switch


class Rulings(core.Settings):
    stat_dice: Literal["spread", "d10_plus"] = switch(
        "spread",
        page="Stats are rolled, but no dice are named. A second draft rolls speed as 4+d6 or 5+d5.",
        ours="spread: a bonus b rolls b + d(10 - b). d10_plus: it rolls b + d10.",
    )
    rushing: Literal["example", "prose"] = switch(
        "example",
        page="Its prose charges one point for each action past two, "
        "while its example climbs by two.",
        ours="example: 2, 3, 4 and 5 actions cost 1, 3, 5 and 7 Endurance. "
        "prose: they cost 1, 2, 3 and 4.",
    )
    lone_action_costs: bool = switch(
        True,
        page="Two actions cost 1 Endurance. One alone has no price.",
        ours="true: the point is paid with the first action. false: with the second.",
    )
    odd_damage: Literal["carry", "drop"] = switch(
        "carry",
        page="Two damage costs 1 Endurance. A second draft keeps an odd point for the next hit.",
        ours="carry: an odd point waits for the next one. drop: each hit is rounded down.",
    )
    stack_doubling: bool = switch(
        True,
        page="Damage doubles on a target who does not defend, and it doubles for a sneak.",
        ours="true: both apply, one after the other. false: only the greater does.",
    )
    spells_are_actions: bool = switch(
        False,
        page="Spells and speech are not actions, and nothing limits them.",
        ours="false: one such attack a turn is free. "
        "true: they are counted and paid for like any action.",
    )
    defending_costs: bool = switch(
        True,
        page="Blocking and rolling are actions. It does not say which turn pays for them.",
        ours="true: blocks and dodges join the round's tally of actions. false: they are free.",
    )
    sneaking_protects: bool = switch(
        True,
        page="A sneak that no enemy notices does more damage. "
        "It does not say whether the sneak can be attacked meanwhile.",
        ours="true: nobody can attack someone who is hidden, unless the GM forces it. "
        "false: anyone can.",
    )


Ask = core.Ask[Rulings]
