"""The words of play, each with the rule behind it."""

from collections.abc import Sequence

from mindfray.core import Aim, Deed, Verb, When, unchanged
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape import monologue, ritual
from mindfray.systems.mindscape.action import miscellaneous, withdraw
from mindfray.systems.mindscape.attack import attack, attack_objections
from mindfray.systems.mindscape.grace_table import GRACES, VIRTUE_OF
from mindfray.systems.mindscape.leaving import wake, wake_objections
from mindfray.systems.mindscape.moves import (
    GUARD,
    MISCELLANEOUS,
    RITUAL,
    WITHDRAW,
    Attack,
    Cure,
    Monologue,
    Rest,
)
from mindfray.systems.mindscape.rest import rest
from mindfray.systems.mindscape.rulings import Rulings
from mindfray.systems.mindscape.scenes import new_story
from mindfray.systems.mindscape.shaping import at_its_virtue, shape, shaping_objections
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.virtues import cure, cure_objections

_FLURRY = "A flurry of {}"


def _attack(word: str, help: str, *aliases: str) -> Verb[Rulings, Fighter]:
    return Verb(
        word,
        help,
        Attack(word),
        attack,
        Aim.FOE,
        objections=attack_objections,
        aliases=aliases,
        label=f"{word} attack",
        together=_FLURRY,
    )


def _shaping(grace: str) -> Verb[Rulings, Fighter]:
    help = f"Shape with the {titled(grace)} Grace, against {titled(VIRTUE_OF[grace])}"
    return Verb(
        grace,
        help,
        at_its_virtue(grace),
        shape,
        Aim.FOE,
        objections=shaping_objections,
        label=f"{titled(grace)} shaping",
        together=_FLURRY,
    )


VERBS: Sequence[Verb[Rulings, Fighter]] = (
    _attack("direct", "Attack with Charisma + Presence", "attack"),
    _attack("guile", "Attack with Manipulation + Presence, against a lowered MDV"),
    _attack("display", "Attack with Charisma + Performance, in a flurry only"),
    _attack("quick", "After the ritual, attack with Wits + Occult"),
    _attack("deep", "After the ritual, attack with Intelligence + Occult, against a lowered MDV"),
    Verb(
        "ritual",
        "Spend Willpower, and no time, to fight with Occult",
        RITUAL,
        ritual.perform,
        when=When.ANY_TIME,
        objections=ritual.objections,
    ),
    Verb(
        "guard",
        "Wait at full MDV for a few ticks, or act on any of them",
        GUARD,
        unchanged,
        aliases=("pass",),
    ),
    Verb(
        "monologue",
        "Study a foe, for dice on the attack that follows",
        Monologue(),
        monologue.speak,
        Aim.FOE,
        aliases=("study",),
        label="monologue",
    ),
    Verb(
        "act",
        "Any other action",
        MISCELLANEOUS,
        miscellaneous,
        label="miscellaneous action",
    ),
    Verb("withdraw", "Leave the fight when this tick ends", WITHDRAW, withdraw),
    *(_shaping(grace) for grace in GRACES),
    Verb(
        "rest",
        "Regain motes and damaged Willpower, at a hidden price to the body",
        Rest(),
        rest,
        when=When.AFTER,
    ),
    Verb(
        "wake",
        "Return to the body, and learn what rest has cost it",
        Deed("wake"),
        wake,
        when=When.AFTER,
        objections=wake_objections,
    ),
    Verb(
        "cure",
        "Magic heals a ravished Virtue",
        Cure(),
        cure,
        when=When.ANY_TIME,
        objections=cure_objections,
        gm=True,
    ),
    Verb(
        "story",
        "A new story begins, and Virtue channels come back",
        Deed("story"),
        new_story,
        label="new story",
        when=When.AFTER,
        gm=True,
    ),
)
