"""Dream Combat, from The Kawaii Edition: fan rules on Exalted, first edition."""

from mindfray.core import Aim, Deed, Rounds, Status, System, Track, Verb, When, unchanged
from mindfray.systems.dream import pools, tactics, turn, willpower
from mindfray.systems.dream.attack import attack, attack_objections
from mindfray.systems.dream.defence import DEFEND, SOAK
from mindfray.systems.dream.moves import (
    FLEE,
    FULL_DODGE,
    HOLD,
    OTHER,
    PASS,
    Attack,
    Conjure,
    Ready,
    Wield,
)
from mindfray.systems.dream.sheet import Ask, Fighter, Rulings, Sheet
from mindfray.systems.exalted.effort import channels_used


def _dice(terms: pools.Terms, lost: int = 0) -> int:
    return max(0, sum(terms.values()) - lost)


def derived(ask: Ask, sheet: Sheet) -> dict[str, int]:
    fighter = willpower.enter(ask, sheet)
    style = pools.own_style(fighter)
    return {
        "initiative": pools.base_initiative(sheet) + style.weapon.speed,
        "attack_pool": _dice(pools.attack_terms(ask, fighter, style)),
        "base_damage": pools.base_damage(sheet, style),
        "parry_pool": _dice(pools.defence_terms(fighter, "parry")),
        "dodge_pool": _dice(pools.defence_terms(fighter, "dodge")),
    }


def status(ask: Ask, fighter: Fighter) -> Status:
    sheet, penalty = fighter.sheet, willpower.wound_penalty(fighter)
    tracks = [Track("Willpower", fighter.willpower, sheet.willpower)]
    if ask.rulings.willpower != "single":
        tracks.insert(0, Track("Health", fighter.health, sheet.willpower))
    if sheet.charm_dice or fighter.motes < sheet.mote_pool:
        tracks.append(Track("Motes", fighter.motes, sheet.mote_pool))
    seen = {
        fighter.weapon.name: fighter.weapon.name not in ("", "weapon"),
        "holding": fighter.turn == "held",
        "turn given up": fighter.turn == "aborted",
        "full dodge": fighter.dodging,
        f"{fighter.kept} kept for defence": fighter.kept,
    }
    known = {"novice": fighter.novice, f"wounds -{penalty}": penalty and not fighter.out}
    return Status(
        tracks=tracks,
        defences={
            how.title(): _dice(pools.defence_terms(fighter, how), penalty + fighter.strain)
            for how in ("dodge", "parry")
        },
        conditions=[name for name, holds in seen.items() if holds],
        private=[
            *(name for name, holds in known.items() if holds),
            *willpower.harms(ask, fighter),
            *channels_used(fighter),
        ],
    )


VERBS = (
    Verb(
        "attack",
        "Attack with Charisma + an Ability. 'x2 keep 1' splits the pool three ways",
        Attack(),
        attack,
        Aim.FOE,
        objections=attack_objections,
    ),
    Verb("guard", "Keep the turn's actions for dodges and parries", Ready(), unchanged),
    Verb(
        "dodge",
        "A full dodge: meet every attack this round, a die less each time",
        FULL_DODGE,
        unchanged,
    ),
    Verb("hold", "Wait, and step in later in the round", HOLD, unchanged),
    Verb("act", "Any other action, which can share a split pool", OTHER, unchanged),
    Verb("pass", "Do nothing", PASS, unchanged),
    Verb("flee", "Spend the turn getting away", FLEE, turn.flee),
    Verb(
        "wield",
        "Draw or dream up an ordinary weapon, at no cost",
        Wield(),
        turn.arm,
        when=When.ANY_TIME,
    ),
    Verb(
        "conjure",
        "Dream up a stranger weapon, with figures from the Storyteller",
        Conjure(),
        turn.arm,
        when=When.ANY_TIME,
        gm=True,
    ),
    Verb(
        "nature",
        "Regain Willpower for acting on one's Nature",
        willpower.Nature(),
        willpower.nature,
        when=When.ANY_TIME,
        gm=True,
    ),
    Verb("wake", "Wake up, with no penalties", Deed("wake"), willpower.wake, when=When.AFTER),
    Verb(
        "rest",
        "A new day: regain motes, and roll Conviction for Willpower",
        Deed("rest"),
        willpower.rest,
        when=When.AFTER,
    ),
    Verb(
        "story",
        "The story ends, and Willpower and Virtue channels come back",
        Deed("story"),
        willpower.new_story,
        when=When.AFTER,
        gm=True,
    ),
)

SYSTEM = System[Rulings, Sheet, Fighter](
    id="dream",
    title="Dream Combat",
    credit="From The Kawaii Edition, fan rules on the Exalted wiki, for White Wolf's Exalted 1e.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    enter=willpower.enter,
    derived=derived,
    status=status,
    clock=Rounds(
        initiative=turn.initiative,
        tiebreak=turn.tiebreak,
        every_round=True,
        refresh=turn.new_round,
        step_in=turn.step_in,
    ),
    verbs=VERBS,
    choices=[DEFEND, SOAK],
    rolls=["initiative", "tiebreak", "attack", "dodge", "parry", "damage", "recovery"],
    totals=[
        "pool",
        "dodge_pool",
        "parry_pool",
        "margin",
        "damage_dice",
        *(f"{roll}_successes" for roll in ("attack", "dodge", "parry")),
    ],
    declare=turn.declare,
    objections=turn.turn_objections,
    delay=turn.delay,
    finish=turn.finish,
    forced=turn.forced,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=tactics.vigour,
    threat=tactics.threat,
    harms=willpower.harms,
    end_scene=turn.end_scene,
    reckon=willpower.checked,
    begin_scene=willpower.begin_scene,
)
