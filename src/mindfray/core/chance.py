"""List every way that a rule can turn out, by replaying it over every answer."""

from collections.abc import Callable, Iterator, Sequence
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


class Replay(Ask[R, E]):
    """Walks the tree of a rule's rolls, one path for each time that the rule is run."""

    def paths(self, rule: Callable[..., T], *values: Any) -> Iterator[tuple[T, float]]:
        """Each path's result and probability. `damage` holds the hits of the path just yielded."""
        self._taken: list[tuple[Any, float]] = []
        """At each fork on the path, the result that is taken, and the chance of getting so far."""
        self._left: list[Iterator[tuple[Any, float]]] = []
        taken, left = self._taken, self._left
        while True:
            self._depth = 0
            self.damage: list[int] = []
            result = rule(self, *values)
            yield result, taken[-1][1] if taken else 1.0
            while left:
                taken.pop()
                if branch := next(left[-1], None):
                    taken.append((branch[0], taken[-1][1] * branch[1]) if taken else branch)
                    break
                left.pop()
            else:
                return

    def roll(self, purpose: str, dice: Dice, by: Role | None = None) -> int:
        depth = self._depth
        if depth == len(self._taken):
            self._fork(_results(dice))
        self._depth = depth + 1
        result: int = self._taken[depth][0]
        return result

    def hit(self, damage: int) -> None:
        self.damage.append(damage)

    def run(self, rule: Callable[..., T], *values: Any) -> T:
        # A step of small values has few distinct results, however many rolls it makes.
        for value in values:
            if isinstance(value, Fighter):
                return rule(self, *values)
        depth = self._depth
        if depth == len(self._taken):
            self._fork(chances(self, rule, *values))
        self._depth = depth + 1
        result: T = self._taken[depth][0]
        return result

    def _fork(self, branches: Branches[Any]) -> None:
        left, taken = iter(branches), self._taken
        result, chance = next(left)
        taken.append((result, taken[-1][1] * chance if taken else chance))
        self._left.append(left)


def chances(ask: Ask[Any], rule: Callable[..., T], *values: Any) -> Branches[T]:
    """Every distinct result of a rule on small values (never a fighter), with its probability."""
    key = (rule, values, *map(type, values))
    if ask.boosts is not None:
        return _under_boosts(ask, ask.boosts, key)
    known: Branches[T] | None = ask.memo.get(key)
    if known is None:
        known = ask.memo[key] = _listed(ask, None, rule, values)
    return known


def _under_boosts(ask: Ask[Any], boosts: Boosts, key: tuple[Any, ...]) -> Branches[Any]:
    """A result is remembered by only those boosts that its rule has been seen to ask about."""
    rule, values = key[:2]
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
