"""Damage."""

from mindfray.core import Role, step
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.stats import stat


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
