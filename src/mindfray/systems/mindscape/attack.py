"""One attack: a pool against MDV, and the margin rolled as damage."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mindfray.core import Role, step
from mindfray.systems.exalted.dice import BOTCH, Roll, Successes, successes
from mindfray.systems.exalted.effort import channelled, specialty_objections
from mindfray.systems.exalted.sheet import UNSKILLED, titled
from mindfray.systems.mindscape.defence import DEFEND, Force, Guard, Threat, defend
from mindfray.systems.mindscape.effort import effort_objections, settle, stunt_level
from mindfray.systems.mindscape.figures import GRACES, VIRTUE_OF, figures
from mindfray.systems.mindscape.focus import focus
from mindfray.systems.mindscape.methods import method_of
from mindfray.systems.mindscape.moves import Attack, Defence
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter, Harm

BOTCH_PENALTY = 2


class Blow(NamedTuple):
    """How an attack turned out."""

    result: Literal["hit", "miss", "botch"]
    damage: int
    aim: str
    more: bool


def attack(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> tuple[Fighter, Fighter]:
    threat = threaten(ask, attacker, move)
    defence = DEFEND(ask, target, threat)
    blow = resolve(ask, threat, defend(ask, target, threat, defence))
    target = suffer(ask, target, defence, blow)
    return follow_through(ask, attacker, move, blow), target


def attack_objections(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> Iterator[str]:
    method = method_of(ask, attacker.sheet, move.method)
    if method.needs_ritual and not attacker.ritual:
        yield f"{attacker.name} needs the ritual first, for 1 Willpower: 'ritual + {move.method}'."
    if move.method in GRACES:
        if not attacker.sheet.grace(move.method):
            yield f"{attacker.name} has no shaped {titled(move.method)} Grace."
        if move.aim not in ("willpower", VIRTUE_OF[move.method]):
            yield f"The {titled(move.method)} can only strike at {titled(VIRTUE_OF[move.method])}."
    if (aim := aim_of(move, target.sheet.graces is not None)) in VIRTUE_OF.values():
        if aim in target.ravished:
            yield f"{target.name}'s {titled(aim)} is already ravished."
        elif target.shielded:
            yield f"{target.name} has been ravished, so no Virtue can be damaged again in this scene."
    yield from effort_objections(attacker, move, method.attribute, method.ability)
    yield from specialty_objections(attacker.sheet, move.specialty, [method.ability])


def aim_of(move: Attack, on_shaper: bool) -> str:
    """Shaping strikes a shaper's Grace, and anyone else's matching Virtue."""
    if move.method not in GRACES:
        return move.aim
    return move.method if on_shaper else VIRTUE_OF[move.method]


def pool(sheet: Sheet, attribute: str, ability: str, others: dict[str, int]) -> dict[str, int]:
    """The terms of a dice pool."""
    terms = {titled(attribute): sheet.rating(attribute), titled(ability): sheet.rating(ability)}
    unmodified = sum(terms.values())
    terms |= {"unskilled": 0 if sheet.exalted or sheet.rating(ability) else -UNSKILLED, **others}
    if sheet.essence >= 2:  # Only a flurry can take such a pool below Essence.
        least = min(sheet.essence + others.get("flurry", 0), unmodified)
        terms["Essence"] = max(0, least - sum(terms.values()))
    return terms


@step
def threaten(ask: Ask, attacker: Fighter, move: Attack) -> Threat:
    sheet, method = attacker.sheet, method_of(ask, attacker.sheet, move.method)
    grace = figures(ask, move.method) if move.method in GRACES else None
    others = {
        "specialty": sheet.specialty(method.ability, move.specialty),
        "focus": focus(sheet, move),
        "accuracy": grace.accuracy if grace else 0,
        "Monologue": attacker.study if move.studied else 0,
        "stunt": stunt_level(sheet, move),
        **channelled(sheet, move),
        "modifier": move.modifier,
        "flurry": -move.flurry,
        "Excellency": move.first,
    }
    dice = ask.total("Pool", pool(sheet, method.attribute, method.ability, others), least=0)
    force = (
        Force(sheet.rating(grace.damage) + grace.weapon_damage, sheet.essence) if grace else None
    )
    return Threat(
        move,
        Roll(dice, move.willpower + move.second, sheet.kind != "extra"),
        sheet.appearance,
        force,
    )


@step
def resolve(ask: Ask, threat: Threat, guard: Guard) -> Blow:
    dealt = contest(ask, threat.roll, threat.force, guard)
    aim, more = aim_of(threat.move, guard.soak is not None), threat.move.more
    if dealt is None or dealt == BOTCH:
        return Blow("miss" if dealt is None else "botch", 0, aim, more)
    return Blow("hit", dealt, aim, more)


@step
def contest(ask: Ask, roll: Roll, force: Force | None, guard: Guard) -> int | None:
    """The damage dealt, BOTCH, or None for a miss."""
    margin = strike(ask, roll, guard.mdv)
    if margin <= 0:
        ask.say("It is botched." if margin == BOTCH else "It misses.")
        return margin or None
    return damage(ask, margin, roll.tens_double, force, guard.soak)


@step
def strike(ask: Ask, roll: Roll, mdv: int) -> int:
    """The successes left after MDV, or BOTCH."""
    scored = successes(ask, "attack", roll, Role.ACTOR)
    return max(0, ask.total("Margin", {"": scored, "MDV": -mdv})) if scored > 0 else scored


@step
def damage(ask: Ask, margin: int, tens_double: bool, force: Force | None, soak: int | None) -> int:
    """Two successes make a point. In shaping, each is a point."""
    tens_double = tens_double and ask.rulings.damage_tens_double
    if force:
        least = max(0, min(force.essence, force.base + margin))
        dice = ask.total(
            "Damage dice", {"base": force.base, "margin": margin, "soak": -(soak or 0)}, least
        )
        return ask.roll("damage", Successes(dice, tens_double)) if dice else 0
    rolled = ask.rulings.damage == "rolled"
    scored = ask.roll("damage", Successes(margin, tens_double)) if rolled else margin
    ask.detail(f"Damage {scored} / 2 = {scored // 2}")
    return scored // 2


def exposure(ask: Ask, move: Attack) -> int:
    """What an attack takes off its maker's MDV."""
    return (
        figures(ask, move.method).penalty
        if move.method in GRACES
        else ask.rulings.attack_mdv_penalty
    )


@step
def follow_through(ask: Ask, attacker: Fighter, move: Attack, blow: Blow) -> Fighter:
    penalty = exposure(ask, move) + (BOTCH_PENALTY if blow.result == "botch" else 0)
    return settle(ask, attacker, move, blow.result == "hit").plus(new_penalty=penalty)


@step
def suffer(ask: Ask, target: Fighter, defence: Defence, blow: Blow) -> Fighter:
    """Damage waits for the end of the tick. A stunt holds against the rest of the flurry."""
    cover = max(target.cover, stunt_level(target.sheet, defence)) if blow.more else 0
    if blow.result == "hit":
        ask.hit(blow.damage)
        harmed = f"{target.name}'s {titled(blow.aim)} is damaged."
        ask.say(harmed if blow.damage else f"{target.name} is hit, but unharmed.")
    target = settle(ask, target, defence, blow.result != "hit").but(cover=cover)
    if not blow.damage:
        return target
    if blow.aim == "willpower":
        return target.but(new_damage=min(target.new_damage + blow.damage, target.sheet.willpower))
    return target.but(new_harms=(*target.new_harms, Harm(blow.aim, blow.damage)))
