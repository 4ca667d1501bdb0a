"""One attack, from its declaration to its wound."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import Role, step, struck
from mindfray.systems.dream.blow import Blow, aim
from mindfray.systems.dream.charms import learn_charm
from mindfray.systems.dream.choices import DEFEND, SOAK
from mindfray.systems.dream.damage import damage_dice, roll_damage
from mindfray.systems.dream.defence import MEANS, DefencePools, Opposition, oppose, spend_actions
from mindfray.systems.dream.effort import effort_objections, settle
from mindfray.systems.dream.moves import Attack, Defence
from mindfray.systems.dream.pools import Means, attack_style
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.willpower import check_defeat, wound
from mindfray.systems.exalted.dice import BOTCH, Roll, successes
from mindfray.systems.exalted.effort import specialty_objections, wills


class Result(NamedTuple):
    """How an attack turned out. A hit may do no damage."""

    hit: bool
    damage: int = 0


MISS = Result(hit=False)


def attack(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> tuple[Fighter, Fighter]:
    """[ruling] Defences are declared before the roll. [recalled] Results apply at once."""
    attacker = learn_charm(ask, attacker, move)
    blow = aim(ask, attacker, move)
    defence = DEFEND(ask, target, blow)
    target = learn_charm(ask, target, defence)
    soak = SOAK(ask, target, blow)
    opposition = oppose(ask, target, blow, defence, soak)
    result = resolve(ask, blow, opposition)
    target = suffer(ask, target, defence, result)
    attacker = follow_through(ask, attacker, move, result)
    return attacker, target


def attack_objections(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> Iterator[str]:
    yield from effort_objections(attacker, move, "attack")
    ability = attack_style(ask, attacker, move.using).ability
    yield from specialty_objections(attacker.sheet, move.specialty, [ability])


@step
def resolve(ask: Ask, blow: Blow, opposition: Opposition) -> Result:
    """[core] With no successes left the attack misses, so a tie goes to the defender."""
    if ask.is_negated():
        return MISS
    remaining = roll_attack(ask, blow.pool, opposition.pools)
    if remaining == 0:
        return MISS
    dice = damage_dice(ask, blow, opposition, remaining)
    return Result(hit=True, damage=roll_damage(ask, dice))


@step
def roll_attack(ask: Ask, pool: Roll, defences: DefencePools) -> int:
    """The successes that remain after each defence. [ruling] A botch is only a miss."""
    remaining = successes(ask, "attack", pool, Role.ACTOR)
    if remaining <= 0:
        ask.say("It is botched." if remaining == BOTCH else "It misses.")
        return 0
    for means, defence in defences:
        remaining = roll_defence(ask, remaining, means, defence)
        if remaining == 0:
            ask.say("It is dodged." if means == "dodge" else "It is parried.")
            break
    return remaining


@step
def roll_defence(ask: Ask, remaining: int, means: Means, pool: Roll) -> int:
    """[core] Each success cancels one of the attack's. [ruling] A botch just cancels none."""
    cancelled = max(0, successes(ask, means, pool, Role.TARGET))
    margin = ask.total("Margin", {"": remaining, means: -cancelled})
    return max(0, margin)


@step
def suffer(ask: Ask, target: Fighter, defence: Defence, result: Result) -> Fighter:
    """The target pays for their defence, and then takes the damage."""
    target = spend_actions(ask, target, defence)
    if result.hit:
        ask.hit(result.damage)
        outcome = "hit" if result.damage else "hit, but unharmed"
        ask.say(f"{target.name} is {outcome}.")
    means = MEANS[defence.how]
    spent_on = means[0] if means else ""
    target = settle(ask, target, defence, spent_on, succeeded=not result.hit)
    if result.damage:
        target = wound(ask, target, result.damage)
    if result.damage or wills(defence):
        target = check_defeat(ask, target)
    return struck(ask, target) if result.hit else target


@step
def follow_through(ask: Ask, attacker: Fighter, move: Attack, result: Result) -> Fighter:
    """The attacker pays. [ruling] With a single pool, spending its last point is defeat."""
    attacker = settle(ask, attacker, move, "attack", succeeded=result.hit)
    return check_defeat(ask, attacker) if wills(move) else attacker
