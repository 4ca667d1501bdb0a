"""Mindscape combat: fan rules on Exalted, second edition, for fights inside another's mind.

Start with attack.py. Each rule is tagged with whose it is:

    [page]      The fan page says so.
    [core]      The parent game says so, as fan summaries and character tools give it.
    [recalled]  We believe that the parent game says so, but have seen no source.
    [ruling]    Ours, where neither settles the matter.
"""

from mindfray.core import System, Ticks, Upgrade, supplied
from mindfray.systems.exalted.dice import FREE_ROLL
from mindfray.systems.mindscape import action, card, clock, harm, limits, scenes, tactics, weighing
from mindfray.systems.mindscape.charms import FIGURES
from mindfray.systems.mindscape.defence import DEFEND
from mindfray.systems.mindscape.figures import Figures
from mindfray.systems.mindscape.grace_table import Scene
from mindfray.systems.mindscape.menu import menu
from mindfray.systems.mindscape.moves import Rest
from mindfray.systems.mindscape.powers import POWERS
from mindfray.systems.mindscape.rulings import Rulings
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.verbs import VERBS
from mindfray.systems.mindscape.weighing import Glimpse

SYSTEM = System[Rulings, Sheet, Fighter, Glimpse](
    id="mindscape",
    title="Mindscape combat",
    credit=(
        "Fan rules from a wiki page whose author we could not identify, "
        "for White Wolf's Exalted 2e."
    ),
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    scene=Scene,
    figures=Figures,
    enter=scenes.enter,
    derived=card.derived,
    status=card.status,
    clock=Ticks(
        join=clock.join_battle,
        first_tick=clock.first_tick,
        refresh=clock.refresh,
        land=harm.land,
        step_in=clock.step_in,
    ),
    verbs=VERBS,
    choices=[DEFEND, FIGURES],
    rolls=["join", "attack", "defence", "damage"],
    totals=["pool", "mdv", "margin", "damage_dice", "attack_successes"],
    free_roll=FREE_ROLL,
    powers=POWERS,
    declare=action.declare,
    objections=action.objections,
    delay=action.speed,
    finish=action.finish,
    glimpse=weighing.glimpse,
    menu=menu,
    tactics=tactics.TACTICS,
    vigour=weighing.vigour,
    threat=weighing.danger,
    harms=card.harms,
    caveats=card.caveats,
    faults=limits.faults,
    reckon=limits.reckon,
    depart=scenes.depart,
    end_scene=scenes.end_scene,
    begin_scene=scenes.begin_scene,
    lasting=scenes.LASTING,
    a_day=Rest(days=1),
    upgrades=[
        Upgrade(
            rulings=supplied(shaping_willpower=False),
            sheet=supplied(first_only=[], second_only=[], stated=None),
        )
    ],
)
