"""A d10 system from a post on Roleplayer Guild, in which Endurance is both health and stamina.

The rules, in reading order: stats, turn, sneaking, endurance, attack, blow, defence, damage,
recovery and powers. Each rule says whose it is:

[page]    The post says so.
[core]    The post's second draft says so.
[ruling]  Ours, where both are silent or unclear.

The numbers that the rules quote are the usual ones. An encounter can replace those in figures.py.
"""

from mindfray.core import Deed, FreeRoll, Rounds, System, Upgrade, supplied
from mindfray.systems.guild import card, endurance, limits, recovery, sneaking, state, tactics, turn
from mindfray.systems.guild.defence import DEFEND
from mindfray.systems.guild.figures import Figures
from mindfray.systems.guild.powers import POWERS
from mindfray.systems.guild.rulings import Rulings
from mindfray.systems.guild.sheet import Sheet
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import stat_dice
from mindfray.systems.guild.tactics import Glimpse
from mindfray.systems.guild.verbs import VERBS

SYSTEM = System[Rulings, Sheet, Fighter, Glimpse](
    id="guild",
    title="Roleplayer Guild d10",
    credit="From a work-in-progress post on Roleplayer Guild, whose author we could not identify.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    figures=Figures,
    enter=state.enter,
    derived=card.derived,
    status=card.status,
    clock=Rounds(
        initiative=turn.roll_speed,
        tiebreak=turn.roll_speed,
        refresh=turn.new_round,
        leads=sneaking.acts_first,
    ),
    verbs=VERBS,
    choices=[DEFEND],
    rolls=["speed", "sneak", "notice", "accuracy", "d10", "dodge", "damage", "block"],
    totals=["net_damage"],
    free_roll=FreeRoll(stat_dice, "the stat's bonus"),
    powers=POWERS,
    declare=sneaking.declare,
    objections=turn.turn_objections,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=tactics.vigour,
    threat=tactics.threat,
    out_of_reach=sneaking.out_of_reach,
    harms=recovery.harms,
    faults=limits.faults,
    reckon=endurance.check_defeat,
    end_scene=turn.end_scene,
    lasting=recovery.LASTING,
    a_day=Deed("sleep"),
    upgrades=[Upgrade(rulings=supplied(sneaking_protects=False))],
)
