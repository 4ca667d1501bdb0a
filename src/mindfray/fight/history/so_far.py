"""The fighters part of the way through an entry, and the GM's corrections to them.

Rules hand fighters from step to step, and the position hears of them only at the end of a move. So
the latest of each is noted as it passes. A correction can't reach the copies that a rule is already
holding, so it is *owed*: it is made on each copy that enters a step, until a step hands one back.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from mindfray.core import Fighter, System
from mindfray.referee import clock
from mindfray.referee.position import Position, fighter_data, read_fighter
from mindfray.store.records import Correction

T = TypeVar("T")


class _Edit(NamedTuple):
    field: str
    was: Any
    now: Any

    def made_on(self, fighter: Fighter[Any]) -> Fighter[Any]:
        """A number keeps whatever the rules have done to it since."""
        if type(self.was) is int and type(self.now) is int:
            return fighter.plus(**{self.field: self.now - self.was})
        return fighter.but(**{self.field: self.now})


class SoFar:
    def __init__(self, system: System, start: Position) -> None:
        self._system = system
        self._start = start
        self._latest = {fighter.name: fighter for fighter in start.fighters}
        self._owed: dict[str, list[_Edit]] = {}
        self._dropped: set[str] = set()
        self.time = start.time

    def latest(self, name: str) -> Fighter[Any]:
        return self._latest[name]

    def note(self, fighter: Fighter[Any]) -> Fighter[Any]:
        """Take this as the fighter's latest state, and give it back corrected."""
        for edit in self._owed.get(fighter.name, ()):
            fighter = edit.made_on(fighter)
        self._latest[fighter.name] = fighter
        return fighter

    def through(self, step: Callable[..., T], values: Sequence[Any]) -> T:
        """Run a step, noting the fighters that go in and come out."""
        values = [self.note(each) if isinstance(each, Fighter) else each for each in values]
        made = {each.name: self._owed.pop(each.name, []) for each in _fighters_among(values)}
        result = step(*values)
        for fighter in _fighters_among(result if isinstance(result, tuple) else [result]):
            made.pop(fighter.name, None)
            self.note(fighter)
        for name, edits in made.items():
            self._owed[name] = edits + self._owed.get(name, [])
        return result

    def correct(self, correction: Correction) -> None:
        for name, values in correction.state.items():
            was = self._latest[name]
            now = read_fighter(self._system, fighter_data(was) | values).but(sheet=was.sheet)
            edits = [_Edit(field, getattr(was, field), getattr(now, field)) for field in values]
            self._owed[name] = self._owed.get(name, []) + edits
            self._latest[name] = now
            if not now.out:
                self._dropped.discard(name)
            elif not was.out:
                self._dropped.add(name)

    def is_dropped(self, name: str) -> bool:
        """Whether a correction has put the fighter out, and the position has yet to hear of it."""
        return name in self._dropped

    def hand_back(self, name: str) -> Fighter[Any]:
        """The fighter's latest state, to replace the position's copy. Nothing more is owed."""
        self._owed.pop(name, None)
        self._dropped.discard(name)
        return self._latest[name]

    def corrected(self, position: Position) -> Position:
        """A finished entry's position, with whatever is still owed."""
        for seat, fighter in enumerate(position.fighters):
            if self._owed.get(fighter.name):
                position = position.put(seat, self.note(fighter))
        self._owed.clear()
        return position

    def position(self) -> Position:
        """Something to show. Play can't go on from it."""
        position = self._start
        if position.stage != "unstarted":
            passed = self.time - position.time
            due = (clock.after_passing(self._system.clock, each, passed) for each in position.due)
            position = position.but(time=self.time, due=tuple(due))
        return position.but(fighters=tuple(self._latest[each.name] for each in position.fighters))


def state_changes(before: Position, after: Position) -> dict[str, dict[str, Any]]:
    """By fighter, the new value of each field that differs, as JSON. The sheet is one field."""
    changes = {}
    for old, new in zip(before.fighters, after.fighters, strict=True):
        if old != new:
            was, now = fighter_data(old), fighter_data(new)
            changes[new.name] = {field: now[field] for field in now if now[field] != was[field]}
    return changes


def _fighters_among(values: Sequence[Any]) -> list[Fighter[Any]]:
    return [value for value in values if isinstance(value, Fighter)]
