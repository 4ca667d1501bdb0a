"""The words of play."""

from mindfray.core import Aim, Deed, Verb, When, unchanged
from mindfray.systems.vers import actions, conditions, marks, recovery, turn
from mindfray.systems.vers.actions import Act
from mindfray.systems.vers.attack import attack, attack_objections
from mindfray.systems.vers.blows import Attack, Use
from mindfray.systems.vers.marks import Mark
from mindfray.systems.vers.recovery import Recover
from mindfray.systems.vers.rulings import Rulings
from mindfray.systems.vers.state import Fighter
from mindfray.systems.vers.tricks import Trick, trick, trick_objections


def _attack(word: str, help: str) -> Verb[Rulings, Fighter, Attack]:
    return Verb(word, help, Attack(word), attack, Aim.FOE, objections=attack_objections)


VERBS: tuple[Verb[Rulings, Fighter], ...] = (
    _attack("deceive", "A mental attack by Deception, on Focus"),
    Verb(
        "use",
        "Attack with an ability on the sheet",
        Use(),
        attack,
        Aim.FOE,
        label="ability",
        objections=attack_objections,
    ),
    Verb(
        "trick",
        "A tactic against a group's Focus, which works once",
        Trick("trick"),
        trick,
        Aim.FOES,
        objections=trick_objections,
    ),
    Verb(
        "ambush",
        "A free trick before the fight, which can put your side first",
        Trick("ambush"),
        trick,
        Aim.FOES,
        When.OPENING,
        trick_objections,
    ),
    _attack("intimidate", "A social attack by Intimidation, on Morale"),
    _attack("influence", "A social attack by Influence, on Morale"),
    _attack("strike", "A physical attack by Close Combat, on Health"),
    _attack("shoot", "A physical attack from afar, on Health"),
    Verb(
        "act", "Any other Simple Action, such as moving", Act(), actions.act, label="Simple Action"
    ),
    Verb(
        "recover",
        "A Quick Recovery in the fight, which takes the turn",
        Recover(),
        recovery.recover,
        objections=recovery.recover_objections,
        label="Quick Recovery",
    ),
    Verb("pass", "End the turn", turn.PASS, unchanged, aliases=("done",)),
    Verb(
        "yield",
        "Give up the fight",
        Deed("yield"),
        conditions.give_in,
        when=When.ANY_TIME,
        objections=conditions.yield_objections,
    ),
    Verb("suffer", "Take a condition", Mark("suffer"), marks.suffer, when=When.ANY_TIME, gm=True),
    Verb(
        "surroundings",
        "Take a Focus condition that stays until the fighter escapes its cause",
        Mark("surroundings"),
        marks.surroundings,
        label="surroundings inflict",
        when=When.ANY_TIME,
        objections=marks.surroundings_objections,
        gm=True,
    ),
    Verb(
        "shed",
        "Lose a condition",
        Mark("shed"),
        marks.shed,
        when=When.ANY_TIME,
        objections=marks.shed_objections,
        gm=True,
    ),
    Verb(
        "escape",
        "Get clear of the surroundings",
        Deed("escape"),
        marks.escape,
        when=When.ANY_TIME,
        gm=True,
    ),
    Verb(
        "breather",
        "A Quick Recovery after the fight: ten minutes",
        Deed("breather"),
        recovery.breather,
        label="ten-minute Quick Recovery",
        when=When.AFTER,
    ),
    Verb(
        "rest",
        "A long rest, and that day's recovery rolls",
        Deed("rest"),
        recovery.rest,
        label="long rest",
        when=When.AFTER,
    ),
    Verb(
        "meditate",
        "The same, with a Meditation roll first",
        Deed("meditate"),
        recovery.meditate,
        when=When.AFTER,
    ),
)
