"""Boosts as a hidden argument of each step in an exchange.

Few steps have a total, and each has only a few. So a step's table is keyed on just those boosts
that the step has been seen to ask about, as it is on the fields that it has been seen to read.
"""

from collections.abc import Callable
from typing import Any

from mindfray.core import Ask
from mindfray.core.boosts import Asked, Boost, Boosts, Watched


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
    with ask.under(Watched(boosts, asked)):
        return rule(ask, *values)
