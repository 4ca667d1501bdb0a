"""Where a fight stands."""

import reprlib
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import islice
from typing import Any, Literal, Self

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from mindfray.core.errors import BadInput, listed
from mindfray.core.fighter import POWER_STATE, Fighter
from mindfray.core.system import System
from mindfray.referee.clock import NEVER
from mindfray.referee.encounter import Answerer, Encounter, resolved_sheet, saved_sheet, sheet_data
from mindfray.referee.refit import entering
from mindfray.referee.saved import check_complete, keys_beyond, written_keys

Stage = Literal["unstarted", "opening", "running", "ended"]
_Clock = tuple[tuple[int, ...], Stage, int, int, tuple[str, ...]]
_SCALARS = {int, bool, str, type(None)}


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
    fallen: tuple[str, ...] = ()
    """Between scenes, if the last was decided: how each seat was out of it, before any recovery."""

    @classmethod
    def before(cls, encounter: Encounter) -> Self:
        """The fighters as they arrive, before any roll."""
        ask = Answerer(encounter)
        fighters = tuple(entering(ask, sheet) for sheet in encounter.sheets)
        return cls(fighters, tuple(NEVER if each.out else 0 for each in fighters))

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
    def as_fought(self) -> Self:
        """Between scenes, those who fought the last one, with its fallen still out."""
        if not self.fallen:
            return self
        fought = zip(self.fighters, self.fallen, strict=False)
        fighters = tuple(fighter.but(out=out) for fighter, out in fought)
        return self.but(fighters=fighters, due=self.due[: len(fighters)], fallen=())

    @property
    def winner(self) -> str | None:
        """The last side standing. It stays the winner until the next scene begins."""
        fought = self.as_fought
        if not (fought.decided and fought.standing):
            return None
        return fought.fighters[fought.standing[0]].side

    def with_result(self) -> Self:
        """Remember how a decided scene came out, whoever recovers afterwards."""
        if self.fallen or not self.decided:
            return self
        return self.but(fallen=tuple(fighter.out for fighter in self.fighters))

    def foes(self, seat: int) -> list[int]:
        """The standing enemies of a seat."""
        return [
            other
            for other in self.standing
            if self.fighters[other].side != self.fighters[seat].side
        ]

    def allies(self, seat: int) -> list[int]:
        """The others who stand on a seat's side."""
        foes = self.foes(seat)
        return [other for other in self.standing if other != seat and other not in foes]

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
        """The position as JSON values, with each sheet resolved and the keys that were written."""
        return {
            "fighters": [
                {"sheet": resolved_sheet(each.sheet), **_saved_state(each)}
                for each in self.fighters
            ],
            "written": [written_keys(each.sheet) for each in self.fighters],
            "due": list(self.due),
            "stage": self.stage,
            "time": self.time,
            "best_join": self.best_join,
            **({"fallen": list(self.fallen)} if self.fallen else {}),
        }

    @classmethod
    def from_data(cls, system: System, data: dict[str, Any], *, whole: bool = True) -> Self:
        """The inverse of `to_data`. A key that it lacks is an error, unless it is not `whole`."""
        fighters = tuple(
            _saved_fighter(system, saved, written, whole)
            for saved, written in zip(data["fighters"], data["written"], strict=True)
        )
        due, stage, time, best_join, fallen = _clock_adapter().validate_python(
            (data["due"], data["stage"], data["time"], data["best_join"], data.get("fallen", ()))
        )
        if len(due) != len(fighters):
            raise ValueError("the clock and the fighters don't match")
        return cls(fighters, due, stage, time, best_join, fallen)


def fighter_data(fighter: Fighter[Any]) -> dict[str, Any]:
    """A fighter's state and what was written on their sheet, to change and read again."""
    return {"sheet": sheet_data(fighter.sheet), **_state(fighter)}


def read_fighter(system: System, data: dict[str, Any]) -> Fighter[Any]:
    """The inverse of `fighter_data`. Raises pydantic's ValidationError."""
    sheet = system.sheet.model_validate(data["sheet"])
    return _adapter(system).validate_python({**data, "sheet": sheet})


def _saved_fighter(
    system: System, saved: dict[str, Any], written: list[str], whole: bool
) -> Fighter[Any]:
    sheet = saved_sheet(system, saved["sheet"], written, whole=whole)
    state = {key: value for key, value in saved.items() if key != "sheet"}
    where = f"fighter {sheet.name}"
    known = {each.name for each in fields(system.fighter)}
    _refuse_unknown([key for key in state if key not in known], where)
    try:
        fighter = _adapter(system).validate_python({**state, "sheet": sheet})
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors())
        raise BadInput(
            f"{where}: the saved state won't do. {' '.join(islice(faults, 5))}"
        ) from None
    # Pydantic drops a key that it doesn't know, and gives a default for one that is not there.
    today = _saved_state(fighter)
    if today != state:
        _refuse_unknown(list(keys_beyond(state, today)), where)
        if whole:
            check_complete(state, today, where)
    return fighter


def _refuse_unknown(keys: list[str], where: str) -> None:
    if keys:
        raise BadInput(f"{where}: unknown state key {listed(map(reprlib.repr, keys[:5]), 'and')}.")


@cache
def _clock_adapter() -> TypeAdapter[_Clock]:
    return TypeAdapter(_Clock)


@cache
def _adapter(system: System) -> TypeAdapter[Fighter[Any]]:
    return TypeAdapter(system.fighter)


def _state(fighter: Fighter[Any]) -> dict[str, Any]:
    values = ((each.name, getattr(fighter, each.name)) for each in fields(fighter))
    return {
        name: value if type(value) in _SCALARS else _plain(value)
        for name, value in values
        if name != "sheet"
    }


def _saved_state(fighter: Fighter[Any]) -> dict[str, Any]:
    return {key: value for key, value in _state(fighter).items() if value or key not in POWER_STATE}


def _plain(value: Any) -> Any:
    """NamedTuples keep their field names, so that an upgrade can add to them."""
    if type(value) in _SCALARS:
        return value
    if hasattr(value, "_asdict"):
        return {name: _plain(inner) for name, inner in value._asdict().items()}
    if isinstance(value, frozenset):
        return [_plain(inner) for inner in sorted(value)]
    if isinstance(value, tuple):
        return [_plain(inner) for inner in value]
    return to_jsonable_python(value)
