"""One attack, from its declaration to its wound."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import step, struck
from mindfray.systems.guild.blow import Blow, aim, pay_to_attack, roll_accuracy
from mindfray.systems.guild.damage import deal_damage
from mindfray.systems.guild.defence import DEFEND, Opposition, defend, oppose, pay_to_defend
from mindfray.systems.guild.endurance import is_action, payment_objections, wound
from mindfray.systems.guild.moves import Attack
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.sneaking import out_of_reach
from mindfray.systems.guild.state import Fighter


class Result(NamedTuple):
    """How an attack turned out. A hit may do no damage."""

    hit: bool
    damage: int = 0


MISS = Result(hit=False)


def attack(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> tuple[Fighter, Fighter]:
    """[ruling] The attacker declares and pays, and then the target does, before any dice."""
    blow = aim(ask, attacker, move)
    attacker = pay_to_attack(ask, attacker, move)
    response = DEFEND(ask, target, blow)
    target = pay_to_defend(ask, target, response)
    opposition = oppose(ask, target, move, response)
    result = resolve(ask, blow, opposition)
    target = suffer(ask, target, result)
    return attacker, target


def attack_objections(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> Iterator[str]:
    if out_of_reach(ask, target):
        yield f"{target.name} is hidden, and can't be attacked."
    if is_action(ask, move):
        yield from payment_objections(ask, attacker)


@step
def resolve(ask: Ask, blow: Blow, opposition: Opposition) -> Result:
    """[ruling] Every attack checks accuracy, unless the GM waives it. A dodge avoids all damage."""
    if ask.is_negated():
        return MISS
    accurate = blow.move.sure or roll_accuracy(ask, blow.accuracy_bonus)
    if not accurate:
        ask.say("It misses.")
        return MISS
    defended = defend(ask, blow, opposition)
    if defended == "dodged":
        ask.say("It is dodged.")
        return MISS
    return Result(hit=True, damage=deal_damage(ask, blow, opposition, defended))


@step
def suffer(ask: Ask, target: Fighter, result: Result) -> Fighter:
    if not result.hit:
        return target
    ask.hit(result.damage)
    outcome = "hit" if result.damage else "hit, but unharmed"
    ask.say(f"{target.name} is {outcome}.")
    return struck(ask, wound(ask, target, result.damage))
