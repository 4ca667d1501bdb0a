"""The words of play, each with the rule behind it."""

from mindfray.core import Aim, Deed, Verb, When, unchanged
from mindfray.systems.guild.attack import attack, attack_objections
from mindfray.systems.guild.endurance import exert, payment_objections
from mindfray.systems.guild.moves import PASS, REST, Attack, Sneak
from mindfray.systems.guild.recovery import breathe, heal, rest, rest_objections, sleep
from mindfray.systems.guild.rulings import Rulings
from mindfray.systems.guild.sheet import Realm
from mindfray.systems.guild.sneaking import sneak, sneak_objections
from mindfray.systems.guild.state import Fighter


def _attack(word: str, help: str, realm: Realm, *aliases: str) -> Verb[Rulings, Fighter]:
    return Verb(
        word,
        help,
        Attack(realm),
        attack,
        Aim.FOE,
        objections=attack_objections,
        aliases=aliases,
        label=f"{realm} attack",
        together="{} attacks in one turn",
    )


VERBS: tuple[Verb[Rulings, Fighter], ...] = (
    _attack("attack", "A physical attack", "physical", "physical"),
    _attack(
        "cast",
        "A spell or a speech: a psychological attack",
        "psychological",
        "psychological",
        "speak",
    ),
    _attack("smite", "A spiritual attack, which harms the ethereal", "spiritual", "spiritual"),
    Verb(
        "sneak",
        "Start the fight hidden, if no enemy notices",
        Sneak(mid_fight=False),
        sneak,
        Aim.FOES,
        when=When.OPENING,
        objections=sneak_objections,
        spares_none=True,
    ),
    Verb(
        "hide",
        "Spend an action to slip out of sight once more",
        Sneak(mid_fight=True),
        sneak,
        Aim.FOES,
        objections=sneak_objections,
        spares_none=True,
        gm=True,
    ),
    Verb(
        "exert",
        "Any other strenuous action, such as a jump",
        Deed("exert"),
        exert,
        objections=payment_objections,
    ),
    Verb(
        "rest",
        "Do nothing this round, and regain Endurance",
        REST,
        rest,
        objections=rest_objections,
    ),
    Verb("pass", "Walk, talk or take a stance, at no cost", PASS, unchanged),
    Verb("breathe", "Rest for a turn's length", Deed("breathe"), breathe, when=When.AFTER),
    Verb("heal", "The story heals all wounds", Deed("heal"), heal, when=When.AFTER, gm=True),
    Verb(
        "sleep",
        "Refill Endurance, less unhealed wounds",
        Deed("sleep"),
        sleep,
        when=When.AFTER,
    ),
)
