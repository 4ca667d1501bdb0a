"""Boosts as a hidden argument of each step in an exchange.

Few steps have a total, and each has only a few. So a step's table is keyed on just those boosts
that the step has been seen to ask about, as it is on the fields that it has been seen to read.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from mindfray.core import Ask
from mindfray.core.boosts import Boost, Boosts


@dataclass(eq=False)
class Asked:
    """What one step has asked about so far."""

    keys: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class _Watched(Boosts):
    """They differ from step to step, so that no remembered result hides a step's questions."""

    asked: Asked = field(default_factory=Asked)

    def to(self, key: str) -> list[Boost]:
        self.asked.keys.add(key)
        return Boosts.to(self, key) if self.each else []


def only(ask: Ask, boosts: Boosts | None, keys: frozenset[str]) -> tuple[Boost, ...]:
    """Nobody reads a log here, so those to one total are summed, and lose their names."""
    sums: dict[str, int] = {}
    others = []
    for boost in boosts.each if boosts else ():
        if boost.to in keys and isinstance(boost.value, int):
            sums[boost.to] = sums.get(boost.to, 0) + boost.value
        elif boost.to in keys:
            others.append(boost._replace(name=""))
    return (*(Boost(key, "boosts", amount) for key, amount in sorted(sums.items())), *others)


def run_under(
    ask: Ask, boosts: tuple[Boost, ...], asked: Asked, rule: Callable[..., Any], *values: Any
) -> Any:
    with ask.under(_Watched(boosts, asked)):
        return rule(ask, *values)
