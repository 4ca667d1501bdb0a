"""What powers, effects and house rules add to the rules that are being run."""

from collections.abc import Set
from dataclasses import dataclass, field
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

    def among(self, keys: Set[str]) -> tuple[Boost, ...]:
        return tuple([boost for boost in self.each if boost.to in keys])


@dataclass(eq=False)
class Asked:
    """What one rule has asked about so far."""

    keys: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Watched(Boosts):
    """They note what is asked of them, so that a result can be remembered by just those."""

    asked: Asked = field(default_factory=Asked)

    def to(self, key: str) -> list[Boost]:
        self.asked.keys.add(key)
        return super().to(key)

    def among(self, keys: Set[str]) -> tuple[Boost, ...]:
        self.asked.keys.update(keys)
        return super().among(keys)


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """How a total or a resource is typed: "Net damage" is `net_damage`."""
    return "_".join(name.casefold().replace("-", " ").split())
