"""Say what a power or an effect does."""

from collections.abc import Iterator

from mindfray.core import Effect, Power
from mindfray.core.power_data import say_amounts, say_bonuses, times

USES = {
    "always": "Always on",
    "attack": "On an attack",
    "defend": "On a defence",
    "action": "As an action",
}
_WHOSE = {"self": "", "target": " for the foe", "ally": " for an ally"}


def say_power(power: Power) -> str:
    """'On an attack, for 3 motes: +2 pool.'"""
    cost = say_cost(power)
    return f"{USES[power.use]}{cost and f', for {cost}'}: {say_doings(power)}."


def say_cost(power: Power) -> str:
    """It is empty for one that is free."""
    return say_amounts(power.cost) if any(power.cost.values()) else ""


def say_doings(power: Power) -> str:
    """All but its name, its use and its cost."""
    return "; ".join(_clauses(power)) or "no effect"


def _clauses(power: Power) -> Iterator[str]:
    if power.add:
        yield say_bonuses(times(power.add, 1)) + _WHOSE[power.on]
    if power.negates:
        yield "the attack misses" if power.lasts == "instant" else "attacks miss"
    if power.restore:
        yield f"restores {say_amounts(power.restore)}{' to an ally' * (power.on == 'ally')}"
    if power.drain:
        yield f"drains {say_amounts(power.drain)}"
    if power.use != "always" and power.lasts != "instant":
        spans = {"turn": "a turn", 1: "1 turn", "scene": "the scene"}
        yield f"lasts {spans.get(power.lasts, f'{power.lasts} turns')}"
    if power.verbs:
        yield f"only in {', '.join(power.verbs)}"
    if power.uses:
        yield "once a scene" if power.uses == 1 else f"{power.uses} times a scene"
    if power.rank:
        yield f"for each {power.rank} of rank" if power.scales else f"from rank {power.rank}"


def what_it_does(effect: Effect) -> str:
    return ", ".join(filter(None, (say_bonuses(effect.add), "attacks miss" * effect.negates)))
