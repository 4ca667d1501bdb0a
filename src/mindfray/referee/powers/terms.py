"""The few names that the rest of this package shares."""

from typing import Any

from mindfray.core import Ask, Fighter, Powers, System, Ticks
from mindfray.core.moves import Move
from mindfray.core.powers.moves import is_attack

Anyone = Fighter[Any]
Pair = tuple[Anyone, Anyone]
_UNDECLARED = Powers[Any, Any]()


def system_of(ask: Ask[Any, Any]) -> System:
    system: System = ask.encounter.system
    return system


def rules_of(system: System) -> Powers:
    return system.powers or _UNDECLARED


def is_delivered_later(system: System, move: Move) -> bool:
    return isinstance(system.clock, Ticks) and bool(system.clock.deliver) and is_attack(move)
