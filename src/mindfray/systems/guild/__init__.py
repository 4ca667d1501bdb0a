"""A d10 system from a post on Roleplayer Guild, in which Endurance is both health and stamina."""

from mindfray.core import Aim, Deed, Rounds, Status, System, Track, Verb, When, expected, unchanged
from mindfray.systems.guild import endurance, tactics, turn
from mindfray.systems.guild.attack import DEFEND, Attack, accurate, attack, attack_objections
from mindfray.systems.guild.sheet import Ask, Fighter, Realm, Rulings, Sheet, stat
from mindfray.systems.guild.turn import Sneak


def status(ask: Ask, fighter: Fighter) -> Status:
    sheet = fighter.sheet
    seen = {"hidden": fighter.hidden, "resting": fighter.resting, endurance.injury(fighter): True}
    known = {
        "1 damage carried": fighter.carried,
        f"actions this round: {fighter.actions}": fighter.actions,
    }
    return Status(
        tracks=[Track("Endurance", fighter.endurance, sheet.endurance)],
        defences={"Block": str(stat(ask, sheet.defence)), "Dodge": str(stat(ask, sheet.quickness))},
        conditions=[name for name, holds in seen.items() if name and holds],
        private=[name for name, holds in known.items() if holds],
    )


def _attack(word: str, help: str, realm: Realm, *aliases: str) -> Verb:
    return Verb(
        word, help, Attack(realm), attack, Aim.FOE, objections=attack_objections, aliases=aliases
    )


VERBS = (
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
        turn.sneak,
        Aim.FOES,
        When.OPENING,
        turn.sneak_objections,
        spares_none=True,
    ),
    Verb(
        "hide",
        "Spend an action to slip out of sight once more",
        Sneak(mid_fight=True),
        turn.sneak,
        Aim.FOES,
        objections=turn.sneak_objections,
        spares_none=True,
        gm=True,
    ),
    Verb(
        "exert",
        "Any other strenuous action, such as a jump",
        Deed("exert"),
        endurance.exert,
        objections=endurance.payment_objections,
    ),
    Verb(
        "rest",
        "Do nothing this round, and regain Endurance",
        turn.REST,
        endurance.rest,
        objections=endurance.rest_objections,
    ),
    Verb("pass", "Walk, talk or take a stance, at no cost", turn.PASS, unchanged),
    Verb(
        "breathe", "Rest for a turn's length", Deed("breathe"), endurance.breathe, when=When.AFTER
    ),
    Verb(
        "heal", "The story heals all wounds", Deed("heal"), endurance.heal, when=When.AFTER, gm=True
    ),
    Verb(
        "sleep",
        "Refill Endurance, less unhealed wounds",
        Deed("sleep"),
        endurance.sleep,
        when=When.AFTER,
    ),
)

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
        initiative=turn.speed,
        tiebreak=turn.speed,
        refresh=endurance.new_round,
        leads=lambda ask, fighter: fighter.hidden,
    ),
    verbs=VERBS,
    choices=[DEFEND],
    rolls=["speed", "sneak", "notice", "accuracy", "d10", "dodge", "damage", "block"],
    totals=["net_damage"],
    declare=turn.declare,
    objections=turn.turn_objections,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=lambda ask, fighter: fighter.endurance,
    threat=lambda ask, fighter: 1 + fighter.sheet.damage + fighter.sheet.intelligence,
    harms=endurance.harms,
    reckon=endurance.checked,
    end_scene=endurance.end_scene,
)
