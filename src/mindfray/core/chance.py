"""List every way that a rule can turn out, by replaying it over every answer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from mindfray.core.ask import Ask, E, R, Role
from mindfray.core.boosts import Asked, Boosts, Watched
from mindfray.core.dice import Dice, within_limit
from mindfray.core.fighter import Fighter

T = TypeVar("T")
Branches = Sequence[tuple[T, float]]


@lru_cache(maxsize=4096)
def _results(dice: Dice) -> Branches[int]:
    return tuple(within_limit(dice).chances().items())


@dataclass(slots=True)
class _Fork:
    taken: Any
    """A result and its chance."""
    left: Iterator[tuple[Any, float]]


class Replay(Ask[R, E]):
    """Walks the tree of a rule's rolls, one path for each time that the rule is run."""

    def paths(self, rule: Callable[..., T], *values: Any) -> Iterator[tuple[T, float]]:
        """Each path's result and probability. `damage` holds the hits of the path just yielded."""
        forks: list[_Fork] = []
        self._forks = forks
        while True:
            self._depth, self._chance = 0, 1.0
            self.damage: list[int] = []
            result = rule(self, *values)
            yield result, self._chance
            while forks:
                fork = forks[-1]
                fork.taken = next(fork.left, None)
                if fork.taken:
                    break
                forks.pop()
            else:
                return

    def _branch(self, listing: Callable[..., Branches[T]], *arguments: Any) -> T:
        depth, forks = self._depth, self._forks
        if depth == len(forks):
            left = iter(listing(*arguments))
            forks.append(_Fork(next(left), left))
        result: T
        result, chance = forks[depth].taken
        self._depth = depth + 1
        self._chance *= chance
        return result

    def roll(self, purpose: str, dice: Dice, by: Role | None = None) -> int:
        return self._branch(_results, dice)

    def hit(self, damage: int) -> None:
        self.damage.append(damage)

    def run(self, rule: Callable[..., T], *values: Any) -> T:
        # A step of small values has few distinct results, however many rolls it makes.
        for value in values:
            if isinstance(value, Fighter):
                return rule(self, *values)
        result: T = self._branch(chances, self, rule, *values)
        return result


def chances(ask: Ask[Any], rule: Callable[..., T], *values: Any) -> Branches[T]:
    """Every distinct result of a rule on small values (never a fighter), with its probability."""
    key = (rule, values, tuple(map(type, values)))
    if ask.boosts is not None:
        return _under_boosts(ask, ask.boosts, key)
    known: Branches[T] | None = ask.memo.get(key)
    if known is None:
        known = ask.memo[key] = _listed(ask, None, rule, values)
    return known


def _under_boosts(ask: Ask[Any], boosts: Boosts, key: tuple[Any, ...]) -> Branches[Any]:
    """A result is remembered by only those boosts that its rule has been seen to ask about."""
    rule, values, _ = key
    asked = ask.memo.get((Asked, rule)) or ask.memo.setdefault((Asked, rule), Asked())
    known: Branches[Any] | None = ask.memo.get((key, boosts.among(asked.keys)))
    if known is None:
        known = _listed(ask, Watched(boosts.each, asked), rule, values)
        ask.memo[key, boosts.among(asked.keys)] = known
    return known


def _listed(
    ask: Ask[Any], boosts: Boosts | None, rule: Callable[..., T], values: Sequence[Any]
) -> Branches[T]:
    merged: dict[T, float] = {}
    replay: Replay[Any, Any] = Replay(ask.encounter, ask.memo)
    replay.boosts = boosts
    for result, chance in replay.paths(rule, *values):
        merged[result] = merged.get(result, 0.0) + chance
    return tuple(merged.items())


def recalled(ask: Ask[Any], work_out: Callable[..., T], *values: Any) -> T:
    """What a function of small values gives, if it rolls nothing. It is worked out only once."""
    ((result, _),) = chances(ask, work_out, *values)
    return result


def expected(ask: Ask[Any], rule: Callable[..., float | None], *values: Any) -> float:
    """A rule's average result, counting None as 0. Tactics weigh moves on the real rules so."""
    return sum((result or 0) * chance for result, chance in chances(ask, rule, *values))
