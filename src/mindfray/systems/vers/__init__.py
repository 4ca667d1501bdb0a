"""Mental combat from VERS, where attacks fill ladders of conditions rather than drain points."""

from mindfray.core import Rounds, System
from mindfray.systems.vers import card, conditions, recovery, tactics, turn
from mindfray.systems.vers.card import status
from mindfray.systems.vers.ladders import TRACKS
from mindfray.systems.vers.rulings import Rulings
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter
from mindfray.systems.vers.tactics import threat, vigour
from mindfray.systems.vers.verbs import VERBS

_ROLLS = ("attack", "defence", "discipline", "danger_sense", "meditation")

SYSTEM = System[Rulings, Sheet, Fighter](
    id="vers",
    title="VERS mental combat",
    credit="VERS is by Jason Murray, under CC BY-SA 4.0.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    enter=conditions.enter,
    derived=lambda ask, sheet: {"discipline": sheet.discipline, "dodge": sheet.dodge},
    status=status,
    clock=Rounds(
        initiative=lambda ask, fighter: fighter.sheet.intuition,
        leads=lambda ask, fighter: fighter.ambushing,
        side_follows=True,
    ),
    verbs=VERBS,
    rolls=[*_ROLLS, *(f"{track}_recovery" for track in TRACKS)],
    totals=["tn", "ndv", *(f"{roll}_tn" for roll in (*_ROLLS[1:], *TRACKS))],
    declare=turn.declare,
    objections=turn.turn_objections,
    delay=turn.delay,
    finish=turn.finish,
    glimpse=lambda ask, fighter: fighter.sheet,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=vigour,
    threat=threat,
    harms=card.harms,
    end_scene=recovery.end_scene,
    begin_scene=recovery.begin_scene,
)
