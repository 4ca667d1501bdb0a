"""The damage of an attack that lands."""

from mindfray.core import Role, step
from mindfray.systems.guild.blow import Blow
from mindfray.systems.guild.defence import Defended, Opposition
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.stats import bonus_for, stat_dice


def deal_damage(ask: Ask, blow: Blow, opposition: Opposition, defended: Defended) -> int:
    """[ruling] Defence comes off before any doubling.

    [ruling] A sheet may be vulnerable to a damage type, which doubles it, or resist and halve it.
    """
    if opposition.immune:
        ask.detail("Spiritual damage harms only the ethereal.", Role.TARGET)
        return 0
    blocked = defended == "blocked"
    damage = roll_net_damage(ask, blow.damage_bonus, opposition.defence_bonus, blocked)
    for reason, times in doublings(ask, blow, defended):
        damage = multiplied(ask, damage, times, reason)
    if opposition.vulnerable:
        times = ask.figures.vulnerable_multiplier
        damage = multiplied(ask, damage, times, f"a vulnerability to {blow.move.type}")
    if opposition.resists:
        damage = divided(ask, damage, ask.figures.resist_divisor, f"resisting {blow.move.type}")
    return ask.boosted("Damage taken", damage, least=0)


def doublings(ask: Ask, blow: Blow, defended: Defended) -> list[tuple[str, int]]:
    """[page] Damage is doubled on a target who does not defend, and doubled for a sneak.

    [ruling] The two stack, unless the switch leaves only the greater.
    """
    earned = []
    if defended == "undefended":
        earned.append(("no defence", ask.figures.undefended_multiplier))
    if blow.sneaking:
        earned.append(("sneaking", ask.figures.sneak_multiplier))
    greatest_first = sorted(earned, key=lambda doubling: -doubling[1])
    return earned if ask.rulings.stack_doubling else greatest_first[:1]


@step
def roll_net_damage(ask: Ask, damage_bonus: int, defence_bonus: int, blocked: bool) -> int:
    """[page] A target who defends gets the full defence roll, and others only the bonus.

    [ruling] A failed dodge gets only the bonus too. Defence comes off a roll of Damage, down to 0.
    """
    damage_bonus = bonus_for(ask, "Damage", damage_bonus, Role.ACTOR)
    raw = ask.roll("damage", stat_dice(ask, damage_bonus), Role.ACTOR)
    if blocked:
        block = ask.roll("block", stat_dice(ask, defence_bonus), Role.TARGET)
        terms = {"": raw, "block": -block}
    else:
        terms = {"": raw, "defence bonus": -defence_bonus}
    return ask.total("Net damage", terms, least=0)


def multiplied(ask: Ask, damage: int, times: int, reason: str) -> int:
    product = damage * times
    if product != damage:
        how = "doubled" if times == 2 else f"times {times}"
        ask.detail(f"{damage} {how} for {reason} = {product}")
    return product


def divided(ask: Ask, damage: int, divisor: int, reason: str) -> int:
    """[ruling] Round down."""
    share = damage // divisor
    if share != damage:
        how = "halved" if divisor == 2 else f"divided by {divisor}"
        ask.detail(f"{damage} {how} for {reason} = {share}")
    return share
