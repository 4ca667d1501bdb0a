"""Mind and Astral Combat from Men & Supermen, where a roll's Quality (Q) is divided after it is seen."""

from mindfray.core import System, Ticks
from mindfray.systems.supermen import (
    aftermath,
    card,
    damage,
    injury,
    reducing,
    roll,
    tactics,
    timing,
)
from mindfray.systems.supermen.card import status
from mindfray.systems.supermen.rulings import Rulings, Scene
from mindfray.systems.supermen.sheet import Sheet, derived
from mindfray.systems.supermen.state import Fighter, enter
from mindfray.systems.supermen.verbs import VERBS

SYSTEM = System[Rulings, Sheet, Fighter](
    id="supermen",
    title="Men & Supermen mental combat",
    credit="Men & Supermen is by Jerry Stratton.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    scene=Scene,
    enter=enter,
    derived=derived,
    status=status,
    clock=Ticks(
        unit="segment",
        join=lambda ask, fighter: -fighter.surprise,
        first_tick=lambda ask, best, own: -own,
        refresh=roll.roll,
        precedence=lambda ask, fighter: max(-1000, min(fighter.q or 0, 1000)),
        aimed_at=damage.aimed_at,
        deliver=damage.deliver,
        land=injury.land,
    ),
    verbs=VERBS,
    choices=[injury.INJURY],
    rolls=["combat", "injury"],
    totals=["q", "combat_pool", "mental_damage", "damage_felt", "injury_target"],
    objections=reducing.turn_objections,
    delay=timing.delay,
    finish=timing.finish,
    forced=timing.forced,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=lambda ask, fighter: 1 + fighter.mental_vp + max(0, fighter.dp),
    threat=lambda ask, f: max(1, f.sheet.figures.base_damage) * max(1, f.sheet.figures.combat_roll),
    harms=injury.harms,
    caveats=card.caveats,
    depart=lambda ask, fighter: fighter.idle().but(late=0, out="left"),
    end_scene=aftermath.end_scene,
    begin_scene=aftermath.begin_scene,
)
