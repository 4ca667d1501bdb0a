"""An exchange that has stopped at a choice, and the ways that it could end after each answer."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from mindfray.core import Choice, Fighter, Ticks
from mindfray.core.chance import Replay
from mindfray.core.errors import TooLarge
from mindfray.core.moves import Move
from mindfray.referee.action import Action, make_move
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

T = TypeVar("T")
_MOST_PATHS = 20_000


@dataclass(frozen=True)
class Interruption:
    """It is one move of an action, or else an attack that arrives as time passes."""

    position: Position
    """With the clock as it is now."""
    action: Action | None
    """As it was declared."""
    moves_made: int
    fighters: Sequence[Fighter[Any]]
    """The actor and any target, as they entered the exchange."""
    so_far: Sequence[Any]
    """What each of its steps and choices has given."""
    choice: Choice[Any]
    chooser: Fighter[Any]
    menu: Sequence[Move]

    @property
    def seats(self) -> list[int]:
        return [self.position.seat(each.name) for each in self.fighters]

    def endings(self, encounter: Encounter) -> list[list[tuple[Position, float]]]:
        """For each answer, the positions that the exchange could leave, with their chances."""
        ask = _Resuming(encounter)
        return [list(self._after(ask, answer).items()) for answer in self.menu]

    def _after(self, ask: "_Resuming", answer: Move) -> dict[Position, float]:
        chances: defaultdict[Any, float] = defaultdict(float)
        paths = ask.paths(self._run, answer)
        for fighters, chance in islice(paths, _MOST_PATHS):
            chances[fighters] += chance
        if next(paths, None):
            raise TooLarge(f"This can end in over {_MOST_PATHS:,} ways, too many to weigh.")
        return {self._leaving(fighters): chance for fighters, chance in chances.items()}

    def _run(self, ask: "_Resuming", answer: Move) -> tuple[Fighter[Any], ...]:
        ask.known = iter([*self.so_far, answer])
        after = self._exchange(ask.encounter)(ask, *self.fighters)
        return after if type(after) is tuple else (after,)

    def _exchange(self, encounter: Encounter) -> Callable[..., Any]:
        rules = encounter.rules
        if self.action:
            move = self.action.moves[self.moves_made]
            return partial(_making, rules.verb(move), move)
        assert isinstance(rules.clock, Ticks)
        assert rules.clock.deliver
        return rules.clock.deliver

    def _leaving(self, fighters: Sequence[Fighter[Any]]) -> Position:
        position = self.position
        for seat, fighter in zip(self.seats, fighters, strict=True):
            position = position.put(seat, fighter)
        return position


def _making(verb: Any, move: Move, ask: Any, *fighters: Fighter[Any]) -> Any:
    return make_move(verb, ask, *fighters, move)


class _Resuming(Replay[Any, Encounter]):
    """Gives what is known for an exchange's first steps and choices, and then runs the rest."""

    has_people = True
    known: Iterator[Any]

    def run(self, rule: Callable[..., T], *values: Any) -> T:
        for result in self.known:
            return result  # type: ignore[no-any-return]
        return super().run(rule, *values)
