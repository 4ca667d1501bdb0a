"""Mindscape combat: fan rules on Exalted, second edition, for fights inside another's mind."""

from mindfray.core import System, Ticks
from mindfray.systems.mindscape import action, clock, harm, scenes, tactics
from mindfray.systems.mindscape.card import caveats, derived, status
from mindfray.systems.mindscape.defence import DEFEND
from mindfray.systems.mindscape.figures import Scene
from mindfray.systems.mindscape.rulings import Rulings
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.verbs import VERBS

SYSTEM = System[Rulings, Sheet, Fighter](
    id="mindscape",
    title="Mindscape combat",
    credit="Fan rules from a wiki page whose author we could not identify, for White Wolf's Exalted 2e.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    scene=Scene,
    enter=scenes.enter,
    derived=derived,
    status=status,
    clock=Ticks(
        join=clock.join_battle,
        first_tick=clock.first_tick,
        refresh=clock.refresh,
        land=harm.land,
        step_in=clock.step_in,
    ),
    verbs=VERBS,
    choices=[DEFEND],
    rolls=["join", "attack", "defence", "damage"],
    totals=["pool", "mdv", "margin", "damage_dice", "attack_successes"],
    declare=action.declare,
    objections=action.action_objections,
    delay=action.speed,
    finish=action.finish,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=tactics.vigour,
    threat=tactics.threat,
    harms=harm.harms,
    caveats=caveats,
    depart=scenes.depart,
    end_scene=scenes.end_scene,
    begin_scene=scenes.begin_scene,
)
