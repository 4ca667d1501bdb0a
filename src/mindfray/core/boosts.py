"""What powers, effects and house rules add to the rules that are being run."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

NEGATION = "the negation"
RIDER = "a rider"
"""Two things that a boost can go to, besides a total."""


class Boost(NamedTuple):
    to: str
    """A total's key, NEGATION or RIDER."""
    name: str
    """What the log calls it."""
    value: Any = None


@dataclass(frozen=True)
class Boosts:
    """All that are in force in one exchange, for both of its fighters."""

    each: tuple[Boost, ...] = ()

    def to(self, key: str) -> list[Boost]:
        return [boost for boost in self.each if boost.to == key]


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """How a total or a resource is typed: "Net damage" is `net_damage`."""
    return "_".join(name.casefold().replace("-", " ").split())
