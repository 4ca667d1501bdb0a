"""Mind and Astral Combat from Men & Supermen: roll, see the Quality (Q), and then divide it.

Each rule says whose it is. [page] is the game's Mental Combat page and [core] is its core rules.
A [ruling] is ours, where we could not read the book, and the book may well say otherwise.
"""

from mindfray.core import FreeRoll, System, Ticks, Upgrade
from mindfray.systems.supermen import (
    actions,
    aftermath,
    card,
    damage,
    injury,
    limits,
    roll,
    tactics,
    timing,
)
from mindfray.systems.supermen.charts import ActionDice
from mindfray.systems.supermen.dividing import Glimpse
from mindfray.systems.supermen.figures import Figures
from mindfray.systems.supermen.powers import POWERS
from mindfray.systems.supermen.rulings import Rulings, Scene
from mindfray.systems.supermen.sheet import Sheet
from mindfray.systems.supermen.state import Fighter, enter, from_version_1
from mindfray.systems.supermen.verbs import VERBS

SYSTEM = System[Rulings, Sheet, Fighter, Glimpse](
    id="supermen",
    title="Men & Supermen mental combat",
    credit="Men & Supermen is by Jerry Stratton.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    scene=Scene,
    figures=Figures,
    enter=enter,
    derived=card.derived,
    status=card.status,
    clock=Ticks(
        unit="segment",
        join=timing.readiness,
        first_tick=timing.first_segment,
        refresh=roll.roll,
        precedence=timing.lowest_q_first,
        aimed_at=damage.aimed_at,
        deliver=damage.deliver,
        land=injury.after_attacks,
    ),
    verbs=VERBS,
    choices=[injury.VERDICT],
    rolls=["combat", "injury"],
    totals=[total.key for total in POWERS.totals],
    free_roll=FreeRoll(lambda ask, _: ActionDice()),
    powers=POWERS,
    objections=actions.turn_objections,
    delay=timing.delay,
    finish=timing.finish,
    forced=timing.forced,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=tactics.vigour,
    threat=tactics.threat,
    harms=card.harms,
    caveats=card.caveats,
    faults=limits.faults,
    reckon=limits.reckon,
    depart=aftermath.depart,
    end_scene=aftermath.end_scene,
    begin_scene=aftermath.begin_scene,
    lasting=aftermath.LASTING,
    circumstances=["owner", "controller", "surprise", "hurry"],
    a_day=aftermath.Rest(asleep=False, days=1),
    upgrades=[Upgrade(state=from_version_1)],
)
