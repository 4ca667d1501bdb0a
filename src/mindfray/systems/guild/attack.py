"""One attack: pay, choose a defence, check accuracy, dodge, and deal damage."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from mindfray.core import Choice, Option, Role, Sum, step
from mindfray.systems.guild.endurance import can_pay, payment_objections, take_action, wound
from mindfray.systems.guild.sheet import Ask, Fighter, Realm, stat

SLOW_DODGE = 3


class Attack(NamedTuple):
    realm: Realm
    type: Annotated[str, Option("Damage type, such as slashing or burning")] = ""
    sure: Annotated[bool, Option("It needs no precision, so skip accuracy", gm=True)] = False
    manifest: Annotated[bool, Option("Spiritual damage that harms the living too", gm=True)] = False


class Response(NamedTuple):
    how: Annotated[Literal["nothing", "block", "dodge"], Option("How to defend", bare=True)] = (
        "nothing"
    )


class Threat(NamedTuple):
    """An attack on its way. The three numbers are the attacker's bonuses."""

    move: Attack
    accuracy: int
    speed: int
    damage: int
    sneaking: bool


class Guard(NamedTuple):
    """What meets it."""

    how: str
    speed: int
    defence: int
    immune: bool
    resists: bool
    vulnerable: bool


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
def threaten(ask: Ask, attacker: Fighter, move: Attack) -> Threat:
    sheet = attacker.sheet
    accuracy = sheet.intelligence if move.realm == "psychological" else sheet.dexterity
    return Threat(move, accuracy, sheet.quickness, sheet.damage_in(move.realm), attacker.hidden)


@step
def pay_to_attack(ask: Ask, attacker: Fighter, move: Attack) -> Fighter:
    if attacker.hidden:
        ask.say(f"{attacker.name} strikes from hiding.")
    attacker = attacker.but(hidden=False, resting=False)
    return take_action(ask, attacker) if is_action(ask, move) else attacker


def response_objections(
    ask: Ask, target: Fighter, threat: Threat, response: Response
) -> Iterator[str]:
    if response.how == "nothing":
        return
    if threat.sneaking:
        yield f"{target.name} is unaware of the attack."
    if response.how == "dodge" and threat.move.realm == "psychological":
        yield "A psychological attack can be blocked, but not dodged."
    if ask.rulings.defending_costs and not can_pay(ask, target):
        yield from payment_objections(ask, target)


def responses(ask: Ask, target: Fighter, threat: Threat) -> list[Response]:
    every = (Response("nothing"), Response("block"), Response("dodge"))
    return [each for each in every if not any(response_objections(ask, target, threat, each))]


DEFEND = Choice("defend", "Block, dodge or do nothing?", Response(), responses, response_objections)


@step
def pay_to_defend(ask: Ask, target: Fighter, response: Response) -> Fighter:
    return (
        take_action(ask, target)
        if response.how != "nothing" and ask.rulings.defending_costs
        else target
    )


@step
def guard(ask: Ask, target: Fighter, move: Attack, response: Response) -> Guard:
    sheet, kind = target.sheet, move.type.casefold()
    return Guard(
        response.how,
        sheet.quickness,
        sheet.defence_in(move.realm),
        immune=move.realm == "spiritual" and not (sheet.ethereal or move.manifest),
        resists=kind in map(str.casefold, sheet.resists),
        vulnerable=kind in map(str.casefold, sheet.vulnerable),
    )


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
def dodge(ask: Ask, attacker_bonus: int, dodger_bonus: int) -> str:
    """The dodger's speed must beat the attacker's. A slow failure is no defence at all."""
    to_beat = ask.roll("speed", stat(ask, attacker_bonus), Role.ACTOR)
    speed = ask.roll("dodge", stat(ask, dodger_bonus), Role.TARGET)
    return "dodged" if speed > to_beat else "too slow" if speed <= SLOW_DODGE else "failed"


@step
def net_damage(ask: Ask, damage_bonus: int, defence_bonus: int, blocked: bool) -> int:
    """Only a block earns the full defence roll."""
    raw = ask.roll("damage", stat(ask, damage_bonus), Role.ACTOR)
    defence = ask.roll("block", stat(ask, defence_bonus), Role.TARGET) if blocked else defence_bonus
    return ask.total(
        "Net damage", {"": raw, "block" if blocked else "defence bonus": -defence}, least=0
    )


def _scaled(ask: Ask, before: int, after: int, why: str) -> int:
    if before:
        ask.detail(f"{before} {why} = {after}")
    return after


@step
def suffer(ask: Ask, target: Fighter, damage: int | None) -> Fighter:
    if damage is None:
        return target
    ask.hit(damage)
    return wound(ask, target, damage)
