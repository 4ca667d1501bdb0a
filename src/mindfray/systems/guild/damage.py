"""The damage of an attack that lands."""

from mindfray.core import Role, step
from mindfray.systems.guild.blow import Blow
from mindfray.systems.guild.defence import Defended, Opposition
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.stats import stat_dice


def deal_damage(ask: Ask, blow: Blow, opposition: Opposition, defended: Defended) -> int:
    """[page] Damage is doubled on a target who does not defend, and doubled for a sneak.

    [ruling] Defence comes off first, and the two doublings stack unless the switch says not.
    [ruling] A sheet may be vulnerable to a damage type, which doubles it, or resist and halve it.
    """
    if opposition.immune:
        ask.detail("Spiritual damage harms only the ethereal.", Role.TARGET)
        return 0
    blocked = defended == "blocked"
    undefended = defended == "undefended"
    damage = roll_net_damage(ask, blow.damage_bonus, opposition.defence_bonus, blocked)
    if undefended:
        damage = doubled(ask, damage, "no defence")
    if blow.sneaking and (ask.rulings.stack_doubling or not undefended):
        damage = doubled(ask, damage, "sneaking")
    if opposition.vulnerable:
        damage = doubled(ask, damage, f"a vulnerability to {blow.move.type}")
    if opposition.resists:
        damage = halved(ask, damage, f"resisting {blow.move.type}")
    return damage


@step
def roll_net_damage(ask: Ask, damage_bonus: int, defence_bonus: int, blocked: bool) -> int:
    """[page] A target who defends gets the full defence roll, and others only the bonus.

    [ruling] A failed dodge gets only the bonus too. Defence comes off a roll of Damage, down to 0.
    """
    raw = ask.roll("damage", stat_dice(ask, damage_bonus), Role.ACTOR)
    if blocked:
        block = ask.roll("block", stat_dice(ask, defence_bonus), Role.TARGET)
        terms = {"": raw, "block": -block}
    else:
        terms = {"": raw, "defence bonus": -defence_bonus}
    return ask.total("Net damage", terms, least=0)


def doubled(ask: Ask, damage: int, reason: str) -> int:
    if damage:
        ask.detail(f"{damage} doubled for {reason} = {damage * 2}")
    return damage * 2


def halved(ask: Ask, damage: int, reason: str) -> int:
    """[ruling] Round down."""
    if damage:
        ask.detail(f"{damage} halved for {reason} = {damage // 2}")
    return damage // 2
