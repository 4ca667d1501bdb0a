"""The words of play, each with the rule behind it."""

from mindfray.core import Aim, Deed, Verb, When, unchanged
from mindfray.systems.dream.attack import attack, attack_objections
from mindfray.systems.dream.moves import (
    FLEE,
    FULL_DODGE,
    HOLD,
    OTHER_ACTION,
    PASS,
    Attack,
    Conjure,
    Nature,
    Ready,
    Wield,
)
from mindfray.systems.dream.rulings import Rulings
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.waking import flee, nature, new_story, rest, wake
from mindfray.systems.dream.wielding import conjure, wield

VERBS: tuple[Verb[Rulings, Fighter], ...] = (
    Verb(
        "attack",
        "Attack with Charisma + an Ability. The pool can be split among several actions",
        Attack(),
        attack,
        Aim.FOE,
        objections=attack_objections,
        together="{} actions from a split pool",
    ),
    Verb("guard", "Keep the turn's actions for dodges and parries", Ready(), unchanged),
    Verb(
        "dodge",
        "A full dodge: meet every attack this round, with fewer dice each time",
        FULL_DODGE,
        unchanged,
        label="full dodge",
    ),
    Verb("hold", "Wait, and step in later in the round", HOLD, unchanged),
    Verb(
        "act",
        "Any other action, which can share a split pool",
        OTHER_ACTION,
        unchanged,
        label="other action",
    ),
    Verb("pass", "Do nothing", PASS, unchanged),
    Verb("flee", "Spend the turn getting away", FLEE, flee),
    Verb(
        "wield",
        "Draw or dream up an ordinary weapon, at no cost",
        Wield(),
        wield,
        when=When.ANY_TIME,
    ),
    Verb(
        "conjure",
        "Dream up a stranger weapon, with figures from the Storyteller",
        Conjure(),
        conjure,
        when=When.ANY_TIME,
        gm=True,
    ),
    Verb(
        "nature",
        "Regain Willpower for acting on one's Nature",
        Nature(),
        nature,
        label="acting on Nature",
        when=When.ANY_TIME,
        gm=True,
    ),
    Verb("wake", "Wake up, with no penalties", Deed("wake"), wake, when=When.AFTER),
    Verb(
        "rest",
        "A new day: regain motes, and roll Conviction for Willpower",
        Deed("rest"),
        rest,
        when=When.AFTER,
    ),
    Verb(
        "story",
        "The story ends, and Willpower and Virtue channels come back",
        Deed("story"),
        new_story,
        label="new story",
        when=When.AFTER,
        gm=True,
    ),
)
