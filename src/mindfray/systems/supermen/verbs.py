"""The words of play."""

from mindfray.core import Aim, Deed, Verb, When
from mindfray.systems.supermen import actions, aftermath, endurance, reducing, timing
from mindfray.systems.supermen.aftermath import Rest
from mindfray.systems.supermen.quality import Act, Attack
from mindfray.systems.supermen.reducing import Reduce
from mindfray.systems.supermen.rulings import Rulings
from mindfray.systems.supermen.state import Fighter
from mindfray.systems.supermen.timing import Pass

VERBS: tuple[Verb[Rulings, Fighter], ...] = (
    Verb(
        "attack",
        "Any Q that goes on nothing else goes on Attack",
        Attack(),
        actions.attack,
        Aim.FOE,
        objections=actions.attack_objections,
    ),
    Verb(
        "reduce",
        "Spend Q to remove an opponent's, before you act",
        Reduce(),
        reducing.reduce,
        Aim.FOE,
        objections=reducing.reduce_objections,
        label="reduction",
    ),
    Verb(
        "act",
        "Use the roll for a mental action other than an attack",
        Act(),
        actions.act,
        objections=actions.act_objections,
        label="mental action",
    ),
    Verb("pass", "Set the roll aside and wait", Pass(), timing.stand_idle, aliases=("wait",)),
    Verb(
        "passive",
        "A passive action, which puts back the one under way",
        Deed("passive"),
        timing.passive,
        when=When.ANY_TIME,
        objections=timing.passive_objections,
        label="passive action",
    ),
    Verb(
        "yield",
        "Give up the fight",
        Deed("yield"),
        aftermath.give_in,
        when=When.ANY_TIME,
        objections=aftermath.yield_objections,
    ),
    Verb(
        "steady",
        "A Perception save ends the penalty for hurrying",
        Deed("steady"),
        timing.steady,
        when=When.ANY_TIME,
        gm=True,
    ),
    Verb(
        "body",
        "The body loses VP or EP, and so the mind does",
        endurance.Strain(),
        endurance.strain,
        label="bodily strain",
        when=When.ANY_TIME,
        gm=True,
    ),
    Verb(
        "rest",
        "Heal for an hour, or as long as you say",
        Rest(asleep=False),
        aftermath.rest,
        when=When.AFTER,
        objections=aftermath.rest_objections,
    ),
    Verb(
        "sleep",
        "Heal for eight hours, or as long as you say",
        Rest(asleep=True),
        aftermath.rest,
        when=When.AFTER,
        objections=aftermath.rest_objections,
    ),
)
