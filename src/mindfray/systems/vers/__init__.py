"""Mental combat from VERS, where attacks fill ladders of conditions rather than drain points.

Each rule says whose it is. [page] is the game's Mental Combat page and [core] is its core rules.
A [ruling] is ours, where we could not read the book, and the book may well say otherwise.
"""

from mindfray.core import Deed, FreeRoll, Rounds, System, Upgrade, supplied
from mindfray.systems.vers import card, conditions, limits, plans, recovery, tactics, tricks, turn
from mindfray.systems.vers.figures import Figures
from mindfray.systems.vers.powers import POWERS
from mindfray.systems.vers.rolling import dice
from mindfray.systems.vers.rulings import Rulings
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter
from mindfray.systems.vers.verbs import VERBS

SYSTEM = System[Rulings, Sheet, Fighter, plans.Glimpse](
    id="vers",
    title="VERS mental combat",
    credit="VERS is by Jason Murray, under CC BY-SA 4.0.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    figures=Figures,
    enter=conditions.enter,
    derived=card.derived,
    status=card.status,
    clock=Rounds(initiative=turn.initiative, leads=tricks.leads, side_follows=True),
    verbs=VERBS,
    rolls=[
        "attack",
        "defence",
        "discipline",
        "danger_sense",
        "meditation",
        "focus_recovery",
        "morale_recovery",
        "health_recovery",
    ],
    totals=[
        "tn",
        "ndv",
        "defence_tn",
        "discipline_tn",
        "danger_sense_tn",
        "meditation_tn",
        "focus_tn",
        "morale_tn",
        "health_tn",
    ],
    free_roll=FreeRoll(lambda ask, _: dice(ask)),
    powers=POWERS,
    declare=tricks.declare,
    objections=turn.turn_objections,
    delay=turn.delay,
    finish=turn.finish,
    glimpse=plans.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=tactics.vigour,
    threat=tactics.threat,
    harms=card.harms,
    faults=limits.faults,
    reckon=limits.reckon,
    end_scene=recovery.end_scene,
    begin_scene=recovery.begin_scene,
    lasting=recovery.LASTING,
    a_day=Deed("rest"),
    upgrades=[Upgrade(rulings=supplied(ambush_leads="always"))],
)
