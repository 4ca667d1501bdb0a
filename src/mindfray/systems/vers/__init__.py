"""Mental combat from VERS, where attacks fill ladders of conditions rather than drain points."""

from mindfray.core import Aim, Deed, Rounds, Status, System, Track, Verb, When, unchanged
from mindfray.systems.vers import actions, conditions, recovery, tactics, turn
from mindfray.systems.vers.actions import Act
from mindfray.systems.vers.attack import Attack, Use, attack, attack_objections
from mindfray.systems.vers.conditions import Mark, mark_objections
from mindfray.systems.vers.ladders import NAMES, SLOTS, TRACKS
from mindfray.systems.vers.recovery import Recover
from mindfray.systems.vers.sheet import Ask, Fighter, Rulings, Sheet
from mindfray.systems.vers.tricks import Trick, trick, trick_objections


def status(ask: Ask, fighter: Fighter) -> Status:
    """Each track's bar is its free slots."""
    seen = [
        name + (f" x{held}" if held > 1 else "")
        for track in TRACKS
        for name, held in zip(NAMES[track], fighter.ladder(track), strict=True)
        if held
    ]
    penalty = conditions.skill_penalty(ask, fighter)
    notes = {
        f"skills -{penalty}": penalty,
        "one action at half speed": fighter.overcome and not fighter.out,
        f"{sum(fighter.pinned)} from the surroundings": any(fighter.pinned),
        f"actions taken: {fighter.actions}": fighter.actions,
    }
    return Status(
        tracks=[
            Track(each.capitalize(), sum(SLOTS) - sum(fighter.ladder(each)), sum(SLOTS))
            for each in TRACKS
        ],
        defences={"Discipline": fighter.sheet.discipline, "Dodge": fighter.sheet.dodge},
        conditions=seen + [note for note, holds in notes.items() if holds],
    )


def vigour(ask: Ask, fighter: Fighter) -> float:
    """The hits left in the fullest ladder, weighed by how hard they are to land."""
    hits = 1 + sum(SLOTS) - max(sum(fighter.ladder(track)) for track in TRACKS)
    return hits * 1.2**fighter.sheet.discipline


def threat(ask: Ask, fighter: Fighter) -> float:
    sheet = fighter.sheet
    skill = max(*sheet.ranks.values(), *(ability.rank for ability in sheet.abilities))
    strength = max(1, 4 + skill + max(sheet.logic, sheet.presence, sheet.strength))
    return strength / (3 if fighter.overcome else 1)


def _attack(word: str, help: str) -> Verb:
    return Verb(word, help, Attack(word), attack, Aim.FOE, objections=attack_objections)


def _mark(word: str, help: str) -> Verb:
    rule = conditions.shed if word == "shed" else conditions.suffer
    return Verb(
        word, help, Mark(word), rule, when=When.ANY_TIME, objections=mark_objections, gm=True
    )


VERBS = (
    _attack("deceive", "A mental attack by Deception, on Focus"),
    Verb(
        "use",
        "Attack with an ability on the sheet",
        Use(),
        attack,
        Aim.FOE,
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
        "A free trick before the fight. Your side then goes first",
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
    Verb("act", "Any other Simple Action, such as moving", Act(), actions.act),
    Verb(
        "recover",
        "A Quick Recovery in the fight, which takes the turn",
        Recover(),
        recovery.recover,
        objections=recovery.recover_objections,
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
    _mark("suffer", "Take a condition"),
    _mark("surroundings", "Take a Focus condition that stays until the fighter escapes its cause"),
    _mark("shed", "Lose a condition"),
    Verb(
        "escape",
        "Get clear of the surroundings",
        Deed("escape"),
        conditions.escape,
        when=When.ANY_TIME,
        gm=True,
    ),
    Verb(
        "breather",
        "A Quick Recovery after the fight: ten minutes",
        Deed("breather"),
        recovery.breather,
        when=When.AFTER,
    ),
    Verb(
        "rest",
        "A long rest, and that day's recovery rolls",
        Deed("rest"),
        recovery.rest,
        when=When.AFTER,
    ),
    Verb(
        "meditate",
        "The same, with a Meditation roll first",
        Deed("meditate"),
        recovery.rest,
        when=When.AFTER,
    ),
)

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
    harms=conditions.harms,
    end_scene=recovery.end_scene,
    begin_scene=recovery.begin_scene,
)
