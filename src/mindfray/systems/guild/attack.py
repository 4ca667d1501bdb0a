"""One attack: pay, choose a defence, check accuracy, dodge, and deal damage."""

from collections.abc import Iterator

from mindfray.core import (
    Role,
    Sum,
    step,
)
from mindfray.systems.guild.blow import Threat, threaten
from mindfray.systems.guild.damage import _scaled, net_damage
from mindfray.systems.guild.defence import (
    DEFEND,
    Guard,
    dodge,
    guard,
    pay_to_defend,
)
from mindfray.systems.guild.endurance import (
    payment_objections,
    take_action,
    wound,
)
from mindfray.systems.guild.moves import Attack
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import stat


def attack(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> tuple[Fighter, Fighter]:
    threat = threaten(ask, attacker, move)
    attacker = pay_to_attack(ask, attacker, move)
    response = DEFEND(ask, target, threat)
    target = pay_to_defend(ask, target, response)
    return attacker, suffer(ask, target, resolve(ask, threat, guard(ask, target, move, response)))


def is_action(ask: Ask, move: Attack) -> bool:
    """Spells and speech are not actions."""
    return move.realm != "psychological" or ask.rulings.spells_are_actions


def attack_objections(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> Iterator[str]:
    if is_action(ask, move):
        yield from payment_objections(ask, attacker)


@step
def pay_to_attack(ask: Ask, attacker: Fighter, move: Attack) -> Fighter:
    if attacker.hidden:
        ask.say(f"{attacker.name} strikes from hiding.")
    attacker = attacker.but(hidden=False, resting=False)
    return take_action(ask, attacker) if is_action(ask, move) else attacker


@step
def resolve(ask: Ask, threat: Threat, guard: Guard) -> int | None:
    """The damage dealt, or None if the attack does not land."""
    if not (threat.move.sure or accurate(ask, threat.accuracy)):
        ask.say("It misses.")
        return None
    met = dodge(ask, threat.speed, guard.speed) if guard.how == "dodge" else guard.how
    if met == "dodged":
        ask.say("It is dodged.")
        return None
    if guard.immune:
        ask.detail("Spiritual damage harms only the ethereal.", Role.TARGET)
        return 0

    damage = net_damage(ask, threat.damage, guard.defence, met == "block")
    undefended = met in ("nothing", "too slow")
    if undefended:
        damage = _scaled(ask, damage, 2 * damage, "doubled for no defence")
    if threat.sneaking and (ask.rulings.stack_doubling or not undefended):
        damage = _scaled(ask, damage, 2 * damage, "doubled for sneaking")
    if guard.vulnerable:
        damage = _scaled(
            ask, damage, 2 * damage, f"doubled for a vulnerability to {threat.move.type}"
        )
    if guard.resists:
        damage = _scaled(ask, damage, damage // 2, f"halved for resisting {threat.move.type}")
    return damage


@step
def accurate(ask: Ask, bonus: int) -> bool:
    """Each point rolled is 10% to hit, and a d10 above that misses."""
    tenths = ask.roll("accuracy", stat(ask, bonus), Role.ACTOR)
    return ask.roll("d10", Sum(1, 10), Role.ACTOR) <= tenths


@step
def suffer(ask: Ask, target: Fighter, damage: int | None) -> Fighter:
    if damage is None:
        return target
    ask.hit(damage)
    return wound(ask, target, damage)
