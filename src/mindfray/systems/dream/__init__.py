"""Dream Combat, from The Kawaii Edition: fan rules on Exalted, first edition.

The rules, in reading order: initiative, turn, pools, weapons, wielding, attack, blow, defence,
soak, damage, willpower, effort, charms, powers and waking. Each rule says whose it is:

[page]      The author's page says so.
[core]      The parent game's rule, as fan summaries and character tools give it.
[recalled]  The parent game's rule, from memory.
[ruling]    Ours, where the others are silent or unclear.

Exalted's "turn" is called a round here, and a turn is one fighter's part of it.
"""

from mindfray.core import Deed, Rounds, System, Upgrade, supplied
from mindfray.systems.dream import card, initiative, limits, tactics, turn, waking
from mindfray.systems.dream.charms import FIGURES
from mindfray.systems.dream.choices import DEFEND, SOAK
from mindfray.systems.dream.figures import Figures
from mindfray.systems.dream.powers import POWERS
from mindfray.systems.dream.rulings import Rulings
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.tactics import Glimpse
from mindfray.systems.dream.verbs import VERBS
from mindfray.systems.exalted.dice import FREE_ROLL

SYSTEM = System[Rulings, Sheet, Fighter, Glimpse](
    id="dream",
    title="Dream Combat",
    credit="From The Kawaii Edition, fan rules on the Exalted wiki, for White Wolf's Exalted 1e.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    figures=Figures,
    enter=waking.enter,
    derived=card.derived,
    status=card.status,
    clock=Rounds(
        initiative=initiative.roll_initiative,
        tiebreak=initiative.roll_off,
        every_round=True,
        refresh=turn.new_round,
        step_in=initiative.step_in,
    ),
    verbs=VERBS,
    choices=[DEFEND, SOAK, FIGURES],
    rolls=["initiative", "tiebreak", "attack", "dodge", "parry", "damage", "recovery"],
    totals=[
        "pool",
        "dodge_pool",
        "parry_pool",
        "margin",
        "damage_dice",
        "attack_successes",
        "dodge_successes",
        "parry_successes",
    ],
    free_roll=FREE_ROLL,
    powers=POWERS,
    declare=turn.declare,
    objections=turn.turn_objections,
    delay=turn.delay,
    finish=turn.finish,
    forced=turn.forced,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=tactics.vigour,
    threat=tactics.threat,
    harms=waking.harms,
    faults=limits.faults,
    reckon=limits.reckon,
    end_scene=waking.end_scene,
    begin_scene=waking.begin_scene,
    lasting=waking.LASTING,
    a_day=Deed("rest"),
    upgrades=[Upgrade(rulings=supplied(bare_weapon_damage=False), sheet=supplied(charms=[]))],
)
