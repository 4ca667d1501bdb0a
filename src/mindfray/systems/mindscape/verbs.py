"""The words of play."""

from mindfray.core import Aim, Deed, Verb, When, unchanged
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape import action, harm, leaving, rest, ritual, scenes
from mindfray.systems.mindscape.attack import attack, attack_objections
from mindfray.systems.mindscape.figures import VIRTUE_OF
from mindfray.systems.mindscape.moves import GUARD, OTHER, RITUAL, WITHDRAW, Attack, Monologue


def _attack(word: str, help: str, *aliases: str) -> Verb:
    return Verb(
        word, help, Attack(word), attack, Aim.FOE, objections=attack_objections, aliases=aliases
    )


VERBS = (
    _attack("direct", "Attack with Charisma + Presence, at Speed 4", "attack"),
    _attack("guile", "Attack with Manipulation + Presence, at Speed 6, against MDV - 1"),
    _attack("display", "Attack with Charisma + Performance, at Speed 5, in a flurry only"),
    _attack("quick", "After the ritual, attack with Wits + Occult, at Speed 4"),
    _attack(
        "deep", "After the ritual, attack with Intelligence + Occult, at Speed 6, against MDV - 1"
    ),
    Verb(
        "ritual",
        "Spend 1 Willpower, and no time, to fight with Occult",
        RITUAL,
        ritual.ritual,
        when=When.ANY_TIME,
        objections=ritual.ritual_objections,
    ),
    Verb(
        "guard",
        "Wait at full MDV for 3 ticks, or act on any of them",
        GUARD,
        unchanged,
        aliases=("pass",),
    ),
    Verb(
        "monologue",
        "Study a foe, for a die a tick (up to 3) on the attack that follows",
        Monologue(),
        action.monologue,
        Aim.FOE,
        aliases=("study",),
    ),
    Verb("act", "Any other action, at Speed 5", OTHER, action.act),
    Verb("withdraw", "Leave the fight when this tick ends", WITHDRAW, action.act),
    *(
        _attack(grace, f"Shape with the {titled(grace)} Grace, against {titled(virtue)}")
        for grace, virtue in VIRTUE_OF.items()
    ),
    Verb(
        "rest",
        "Regain motes and damaged Willpower, at a hidden price to the body",
        rest.Rest(),
        rest.rest,
        when=When.AFTER,
    ),
    Verb(
        "wake",
        "Return to the body, and learn what rest has cost it",
        Deed("wake"),
        leaving.wake,
        when=When.AFTER,
        objections=leaving.wake_objections,
    ),
    Verb(
        "cure",
        "Magic heals a ravished Virtue",
        harm.Cure(),
        harm.cure,
        when=When.ANY_TIME,
        objections=harm.cure_objections,
        gm=True,
    ),
    Verb(
        "story",
        "A new story begins, and Virtue channels come back",
        Deed("story"),
        scenes.new_story,
        when=When.AFTER,
        gm=True,
    ),
)
