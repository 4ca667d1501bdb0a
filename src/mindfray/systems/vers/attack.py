"""One attack, by a skill or an ability, from the action to the condition."""

from collections.abc import Iterator

from mindfray.core import Role, did_you_mean, listed, step
from mindfray.systems.vers.actions import take_action
from mindfray.systems.vers.blows import Attack, Blow, Use, blow_of, hindered
from mindfray.systems.vers.conditions import skill_penalty
from mindfray.systems.vers.damage import MISS, Result, damage_of, harm
from mindfray.systems.vers.guards import Guard, defence, guard_of, is_immune
from mindfray.systems.vers.rolling import FAILED, Check, check, dice, roll, target_number
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet, key
from mindfray.systems.vers.state import Fighter


def attack_objections(
    ask: Ask, attacker: Fighter, target: Fighter, move: Attack | Use
) -> Iterator[str]:
    sheet = attacker.sheet
    if isinstance(move, Attack):
        yield from skill_objections(sheet, move.skill)
    elif not sheet.abilities:
        yield f"{attacker.name}'s sheet has no abilities."
    elif not sheet.ability(move.ability):
        known = listed(each.name for each in sheet.abilities)
        yield f"{attacker.name} can use {known}, not {move.ability!r}."


def skill_objections(sheet: Sheet, skill: str) -> Iterator[str]:
    if skill and key(skill) not in sheet.ranks:
        hint = did_you_mean(skill, sheet.ranks)
        yield f"{sheet.name}'s sheet has no skill called {skill!r}.{hint}"


def attack(
    ask: Ask, attacker: Fighter, target: Fighter, move: Attack | Use
) -> tuple[Fighter, Fighter]:
    """[page] Each part of a combined attack is rolled and applied by itself.

    [ruling] An attack is one Simple Action, and the later parts of a combined one are free.
    """
    attacker = take_action(ask, attacker, move.combined)
    blow = prepare(ask, attacker, move)
    made = hinder(ask, attacker, blow, skill_penalty(ask, attacker))
    result = resolve(ask, made, guard(ask, target, blow))
    return attacker, harm(ask, target, blow.track, result)


@step
def prepare(ask: Ask, attacker: Fighter, move: Attack | Use) -> Blow:
    return blow_of(ask, attacker.sheet, move)


@step
def hinder(ask: Ask, attacker: Fighter, blow: Blow, conditions: int) -> Blow | None:
    """The blow under the attacker's penalties, or None if they went out in trying to act."""
    return None if attacker.out else hindered(ask, blow, conditions, attacker.actions)


@step
def guard(ask: Ask, target: Fighter, blow: Blow) -> Guard:
    return guard_of(ask, target.sheet, blow.track)._replace(immune=is_immune(target.sheet, blow))


@step
def resolve(ask: Ask, blow: Blow | None, guard: Guard, rolled: int | None = None) -> Result:
    """Roll to hit, and work out the damage. A trick brings its dice already `rolled`."""
    if blow is None:  # It was never made, so there is nothing to roll or to tell.
        return MISS
    if ask.is_negated():
        return MISS
    to_hit = _roll_opposed if ask.rulings.opposed else _roll_against_defence
    hit = to_hit(ask, blow, guard, rolled)
    if not hit.succeeded:
        ask.say("It misses.")
        return MISS
    return damage_of(ask, blow, guard, hit.degrees)


def _roll_against_defence(ask: Ask, blow: Blow, guard: Guard, rolled: int | None) -> Check:
    """[ruling] Only the attacker rolls, and the target's defence comes off the TN."""
    return _roll_attack(ask, {**dict(blow.aim), guard.defence_name: -defence(ask, guard)}, rolled)


def _roll_opposed(ask: Ask, blow: Blow, guard: Guard, rolled: int | None) -> Check:
    """[ruling] The attacker must succeed and match the target's degrees, and keeps the rest."""
    attacked = _roll_attack(ask, dict(blow.aim), rolled)
    if not attacked.succeeded:
        return FAILED
    terms = {guard.defence_name: defence(ask, guard)}
    resisted = roll(ask, "defence", "Defence TN", terms, Role.TARGET)
    ask.detail(f"{attacked.degrees} degrees against {resisted.degrees}")
    if attacked.degrees < resisted.degrees:
        return FAILED
    return Check(succeeded=True, degrees=attacked.degrees - resisted.degrees)


def _roll_attack(ask: Ask, terms: dict[str, int], rolled: int | None) -> Check:
    tn = target_number(ask, "TN", terms)
    if rolled is None:
        rolled = ask.roll("attack", dice(ask), Role.ACTOR)
    return check(tn, rolled)
