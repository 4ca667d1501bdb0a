"""Where a fight stands."""

from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, Literal, Self

from pydantic import TypeAdapter

from mindfray.core.fighter import Fighter
from mindfray.core.system import System
from mindfray.referee.clock import NEVER
from mindfray.referee.encounter import Answerer, Encounter, sheet_data

Stage = Literal["unstarted", "opening", "running", "ended"]


@dataclass(frozen=True)
class Position:
    """The fighters, by seat, and the clock."""

    fighters: tuple[Fighter[Any], ...]
    due: tuple[int, ...]
    """Ticks until each seat acts, or its place in the round."""
    stage: Stage = "unstarted"
    time: int = 0
    """The tick or the round."""
    best_join: int = 0
    """What a latecomer's roll to join is measured against."""

    @classmethod
    def before(cls, encounter: Encounter) -> Self:
        """The fighters as they arrive, before any roll."""
        ask = Answerer(encounter)
        fighters = tuple(encounter.system.enter(ask, sheet) for sheet in encounter.sheets)
        return cls(fighters, (0,) * len(fighters))

    @property
    def standing(self) -> list[int]:
        return [seat for seat, fighter in enumerate(self.fighters) if not fighter.out]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.fighters))

    @property
    def decided(self) -> bool:
        """Whether at most one side is left."""
        return len({fighter.side for fighter in self.fighters if not fighter.out}) < 2

    @property
    def winner(self) -> str | None:
        return self.fighters[self.standing[0]].side if self.decided and self.standing else None

    def foes(self, seat: int) -> list[int]:
        """The standing enemies of a seat."""
        return [
            other
            for other in self.standing
            if self.fighters[other].side != self.fighters[seat].side
        ]

    def seat(self, name: str) -> int:
        return next(seat for seat, fighter in enumerate(self.fighters) if fighter.name == name)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def put(self, seat: int, fighter: Fighter[Any]) -> Self:
        """Replace a fighter. One who is out leaves the clock."""
        changed = self.but(fighters=(*self.fighters[:seat], fighter, *self.fighters[seat + 1 :]))
        return changed.schedule(seat, NEVER) if fighter.out else changed

    def schedule(self, seat: int, due: int) -> Self:
        return self.but(due=(*self.due[:seat], due, *self.due[seat + 1 :]))

    def to_data(self) -> dict[str, Any]:
        """The position as JSON values."""
        return {
            **vars(self),
            "due": list(self.due),
            "fighters": [fighter_data(f) for f in self.fighters],
        }

    @classmethod
    def from_data(cls, system: System, data: dict[str, Any]) -> Self:
        fighters = tuple(read_fighter(system, each) for each in data["fighters"])
        clock = _clock_adapter().validate_python(
            (data["due"], data["stage"], data["time"], data["best_join"])
        )
        if len(clock[0]) != len(fighters):
            raise ValueError("the clock and the fighters don't match")
        return cls(fighters, *clock)


def fighter_data(fighter: Fighter[Any]) -> dict[str, Any]:
    state = {each.name: _plain(getattr(fighter, each.name)) for each in fields(fighter)}
    return {**state, "sheet": sheet_data(fighter.sheet)}


def read_fighter(system: System, data: dict[str, Any]) -> Fighter[Any]:
    """The inverse of `fighter_data`. Raises pydantic's ValidationError."""
    sheet = system.sheet.model_validate(data["sheet"])
    return _adapter(system).validate_python({**data, "sheet": sheet})


@cache
def _clock_adapter() -> TypeAdapter[tuple[tuple[int, ...], Stage, int, int]]:
    return TypeAdapter(tuple[tuple[int, ...], Stage, int, int])


@cache
def _adapter(system: System) -> TypeAdapter[Fighter[Any]]:
    return TypeAdapter(system.fighter)


def _plain(value: Any) -> Any:
    """NamedTuples keep their field names, so that a later release can add to them."""
    if hasattr(value, "_asdict"):
        return {name: _plain(inner) for name, inner in value._asdict().items()}
    if isinstance(value, tuple | frozenset):
        return [
            _plain(inner) for inner in (sorted(value) if isinstance(value, frozenset) else value)
        ]
    return value
