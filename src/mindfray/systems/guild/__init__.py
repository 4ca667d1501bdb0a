"""A d10 system from a post on Roleplayer Guild, in which Endurance is both health and stamina."""

from mindfray.core import Rounds, System, expected
from mindfray.systems.guild import tactics
from mindfray.systems.guild.attack import accurate
from mindfray.systems.guild.card import status
from mindfray.systems.guild.defence import DEFEND
from mindfray.systems.guild.endurance import checked
from mindfray.systems.guild.recovery import end_scene, harms, new_round
from mindfray.systems.guild.rulings import Rulings
from mindfray.systems.guild.sheet import Sheet
from mindfray.systems.guild.sneaking import declare
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.turn import speed, turn_objections
from mindfray.systems.guild.verbs import VERBS

SYSTEM = System[Rulings, Sheet, Fighter](
    id="guild",
    title="Roleplayer Guild d10",
    credit="From a work-in-progress post on Roleplayer Guild, whose author we could not identify.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    enter=lambda ask, sheet: Fighter(sheet=sheet, endurance=sheet.endurance),
    derived=lambda ask, sheet: {"hit_chance": round(expected(ask, accurate, sheet.dexterity), 12)},
    status=status,
    clock=Rounds(
        initiative=speed,
        tiebreak=speed,
        refresh=new_round,
        leads=lambda ask, fighter: fighter.hidden,
    ),
    verbs=VERBS,
    choices=[DEFEND],
    rolls=["speed", "sneak", "notice", "accuracy", "d10", "dodge", "damage", "block"],
    totals=["net_damage"],
    declare=declare,
    objections=turn_objections,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=lambda ask, fighter: fighter.endurance,
    threat=lambda ask, fighter: 1 + fighter.sheet.damage + fighter.sheet.intelligence,
    harms=harms,
    reckon=checked,
    end_scene=end_scene,
)
