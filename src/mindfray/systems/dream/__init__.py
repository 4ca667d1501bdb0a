"""Dream Combat, from The Kawaii Edition: fan rules on Exalted, first edition."""

from mindfray.core import Rounds, System
from mindfray.systems.dream import tactics
from mindfray.systems.dream.card import derived, status
from mindfray.systems.dream.choices import DEFEND, SOAK
from mindfray.systems.dream.initiative import initiative, step_in, tiebreak
from mindfray.systems.dream.rulings import Rulings
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.turn import declare, delay, finish, forced, new_round, turn_objections
from mindfray.systems.dream.verbs import VERBS
from mindfray.systems.dream.waking import begin_scene, end_scene, enter, harms
from mindfray.systems.dream.willpower import checked

SYSTEM = System[Rulings, Sheet, Fighter](
    id="dream",
    title="Dream Combat",
    credit="From The Kawaii Edition, fan rules on the Exalted wiki, for White Wolf's Exalted 1e.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    enter=enter,
    derived=derived,
    status=status,
    clock=Rounds(
        initiative=initiative,
        tiebreak=tiebreak,
        every_round=True,
        refresh=new_round,
        step_in=step_in,
    ),
    verbs=VERBS,
    choices=[DEFEND, SOAK],
    rolls=["initiative", "tiebreak", "attack", "dodge", "parry", "damage", "recovery"],
    totals=[
        "pool",
        "dodge_pool",
        "parry_pool",
        "margin",
        "damage_dice",
        *(f"{roll}_successes" for roll in ("attack", "dodge", "parry")),
    ],
    declare=declare,
    objections=turn_objections,
    delay=delay,
    finish=finish,
    forced=forced,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=tactics.vigour,
    threat=tactics.threat,
    harms=harms,
    end_scene=end_scene,
    reckon=checked,
    begin_scene=begin_scene,
)
