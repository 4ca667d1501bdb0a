"""Mindscape combat: fan rules on Exalted, second edition, for fights inside another's mind."""

from collections.abc import Iterator

from mindfray.core import Aim, Deed, Status, System, Ticks, Track, Verb, When, unchanged
from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.effort import channels_used
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape import action, harm, tactics
from mindfray.systems.mindscape.attack import attack, attack_objections
from mindfray.systems.mindscape.defence import DEFEND, NOTHING, dodge_mdv, parry_mdv
from mindfray.systems.mindscape.effort import focus
from mindfray.systems.mindscape.moves import GUARD, OTHER, RITUAL, WITHDRAW, Attack, Monologue
from mindfray.systems.mindscape.shaping import VIRTUE_OF, Scene
from mindfray.systems.mindscape.sheet import Ask, Fighter, Rulings, Sheet


def derived(ask: Ask, sheet: Sheet) -> dict[str, int]:
    return {
        "dodge_mdv": dodge_mdv(sheet).rating,
        "parry_mdv": parry_mdv(ask, sheet, sheet.ritual),
        "focus": focus(sheet, NOTHING),
        "motes": sheet.mote_pool,
    }


def status(ask: Ask, fighter: Fighter) -> Status:
    sheet = fighter.sheet
    tracks = [Track("Willpower", fighter.willpower, sheet.willpower)]
    tracks += [Track("Motes", fighter.motes, sheet.mote_pool)] if sheet.mote_pool else []
    tracks += [
        Track(titled(aim), fighter.track(aim), full)
        for aim, full in harm.track_lengths(ask, sheet).items()
        if fighter.track(aim) < full
    ]
    seen = {
        "guarding": fighter.guarding,
        f"studying {fighter.studying}": fighter.studying,
        "leaving": fighter.leaving,
        "ritual": fighter.ritual,
        f"barred for {counted(fighter.days_barred, 'day')}": fighter.days_barred,
    }
    known = {
        f"MDV -{fighter.penalty} for acting": fighter.penalty,
        f"{fighter.new_damage} damage to land": fighter.new_damage,
        **{f"{each.points} {titled(each.aim)} damage to land": True for each in fighter.new_harms},
        f"body: {fighter.bashing} bashing": fighter.bashing,
    }
    tax = harm.tax(ask, fighter)
    return Status(
        tracks=tracks,
        defences={
            "Dodge MDV": max(0, dodge_mdv(sheet).rating - fighter.penalty),
            "Parry MDV": max(0, parry_mdv(ask, sheet, fighter.ritual) - fighter.penalty),
        },
        conditions=[*(name for name, holds in seen.items() if holds), *harm.harms(ask, fighter)],
        private=[*(name for name, holds in known.items() if holds), *channels_used(fighter)],
        secrets=[f"bodily tax: {tax} bashing"] if tax else [],
    )


def caveats(ask: Ask) -> Iterator[str]:
    if any(isinstance(sheet, Sheet) and sheet.graces for sheet in ask.encounter.sheets):
        yield "Shaping combat's figures are uncertain, and partly ours. [scene.shaping] replaces them."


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
        action.ritual,
        when=When.ANY_TIME,
        objections=action.ritual_objections,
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
        harm.Rest(),
        harm.rest,
        when=When.AFTER,
    ),
    Verb(
        "wake",
        "Return to the body, and learn what rest has cost it",
        Deed("wake"),
        harm.wake,
        when=When.AFTER,
        objections=harm.wake_objections,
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
        harm.new_story,
        when=When.AFTER,
        gm=True,
    ),
)

SYSTEM = System[Rulings, Sheet, Fighter](
    id="mindscape",
    title="Mindscape combat",
    credit="Fan rules from a wiki page whose author we could not identify, for White Wolf's Exalted 2e.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    scene=Scene,
    enter=harm.enter,
    derived=derived,
    status=status,
    clock=Ticks(
        join=action.join_battle,
        first_tick=action.first_tick,
        refresh=action.refresh,
        land=harm.land,
        step_in=action.step_in,
    ),
    verbs=VERBS,
    choices=[DEFEND],
    rolls=["join", "attack", "defence", "damage"],
    totals=["pool", "mdv", "margin", "damage_dice", "attack_successes"],
    declare=action.declare,
    objections=action.action_objections,
    delay=action.speed,
    finish=action.finish,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=tactics.vigour,
    threat=tactics.threat,
    harms=harm.harms,
    caveats=caveats,
    depart=harm.depart,
    end_scene=harm.end_scene,
    begin_scene=harm.begin_scene,
)
