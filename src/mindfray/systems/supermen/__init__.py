"""Mind and Astral Combat from Men & Supermen, where a roll's Quality (Q) is divided after it is seen."""

from mindfray.core import Aim, Deed, Status, System, Ticks, Track, Verb, When
from mindfray.systems.supermen import aftermath, harm, quality, roll, tactics
from mindfray.systems.supermen.aftermath import Rest
from mindfray.systems.supermen.fighter import Fighter, enter
from mindfray.systems.supermen.quality import Act, Attack, Reduce
from mindfray.systems.supermen.roll import Pass
from mindfray.systems.supermen.sheet import Ask, Rulings, Scene, Sheet, derived


def status(ask: Ask, fighter: Fighter) -> Status:
    figures = fighter.sheet.figures
    seen = [f"terrain: {feature}" for feature in fighter.terrain]
    known = {
        f"Q {fighter.q} to divide": fighter.q is not None and fighter.q > 0,
        f"Q {fighter.q}: nothing to divide": fighter.q is not None and fighter.q <= 0,
        f"tired ({-fighter.overdraft} EP)": fighter.ep <= 0,
        f"hurried -{fighter.hurried}": fighter.hurried,
        f"VP {fighter.mental_vp} (physical {fighter.physical_vp})": fighter.vp_lost,
        f"Injury {fighter.injury}": fighter.injury,
        f"Permanent {fighter.permanent}": fighter.permanent,
        f"Death Points {fighter.death_points}": fighter.death_points,
        f"Head DP {harm.head_dp(ask, fighter)}": harm.head_dp(ask, fighter) < figures.head_dp,
    }
    private = [name for name, holds in known.items() if holds]
    if split := fighter.split:
        doing = f"attacking {fighter.opponent}" if fighter.opponent else "acting"
        uses = [f"{doing} with {quality.describe(ask, split)}"]
        uses += [f"{fighter.power} at PR {split.power}"] if split.power else []
        uses += [f"shaping {fighter.shaping}"] if split.terrain else []
        (private if fighter.concealed else seen).extend(uses)
    return Status(
        tracks=[
            Track(
                "VP + DP",
                fighter.mental_vp + max(0, fighter.dp),
                figures.mental_vp + figures.mind_dp,
            ),
            Track("Mind DP", fighter.dp, figures.mind_dp),
            Track("EP", fighter.ep, figures.endurance),
        ],
        defences={} if fighter.concealed else {"Defense": quality.defense(fighter.split)},
        conditions=seen,
        private=private,
    )


VERBS = (
    Verb(
        "attack",
        "Divide your Q. What you don't name goes on Attack",
        Attack(),
        quality.attack,
        Aim.FOE,
        objections=quality.attack_objections,
    ),
    Verb(
        "reduce",
        "Spend Q to remove an opponent's, before you act",
        Reduce(),
        quality.reduce,
        Aim.FOE,
        objections=quality.reduce_objections,
    ),
    Verb(
        "act",
        "Use the roll for a mental action other than an attack",
        Act(),
        quality.act,
        objections=quality.division_objections,
    ),
    Verb("pass", "Set the roll aside and wait", Pass(), roll.stand_idle, aliases=("wait",)),
    Verb(
        "passive",
        "A passive action, which puts back the one under way",
        Deed("passive"),
        roll.passive,
        when=When.ANY_TIME,
        objections=roll.passive_objections,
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
        roll.steady,
        when=When.ANY_TIME,
        gm=True,
    ),
    Verb(
        "body",
        "The body loses VP or EP, and so the mind does",
        harm.Strain(),
        harm.strain,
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

SYSTEM = System[Rulings, Sheet, Fighter](
    id="supermen",
    title="Men & Supermen mental combat",
    credit="Men & Supermen is by Jerry Stratton.",
    sheet=Sheet,
    fighter=Fighter,
    rulings=Rulings,
    scene=Scene,
    enter=enter,
    derived=derived,
    status=status,
    clock=Ticks(
        unit="segment",
        join=lambda ask, fighter: -fighter.surprise,
        first_tick=lambda ask, best, own: -own,
        refresh=roll.roll,
        precedence=lambda ask, fighter: max(-1000, min(fighter.q or 0, 1000)),
        aimed_at=harm.aimed_at,
        deliver=harm.deliver,
        land=harm.land,
    ),
    verbs=VERBS,
    choices=[harm.INJURY],
    rolls=["combat", "injury"],
    totals=["q", "combat_pool", "mental_damage", "damage_felt", "injury_target"],
    objections=quality.turn_objections,
    delay=roll.delay,
    finish=roll.finish,
    forced=roll.forced,
    glimpse=tactics.glimpse,
    menu=tactics.menu,
    tactics=tactics.TACTICS,
    vigour=lambda ask, fighter: 1 + fighter.mental_vp + max(0, fighter.dp),
    threat=lambda ask, f: max(1, f.sheet.figures.base_damage) * max(1, f.sheet.figures.combat_roll),
    harms=harm.harms,
    caveats=harm.caveats,
    depart=lambda ask, fighter: fighter.idle().but(late=0, out="left"),
    end_scene=aftermath.end_scene,
    begin_scene=aftermath.begin_scene,
)
