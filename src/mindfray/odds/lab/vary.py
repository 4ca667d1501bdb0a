"""Change an encounter by keys such as `Ara.willpower`, `foes.tactic`, `all.essence` or `rulings.damage`."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from mindfray.core.errors import BadInput, TooLarge, did_you_mean
from mindfray.referee.encounter import Encounter

MOST_CELLS = 2_500


@dataclass(frozen=True)
class Knob:
    """One thing that can be varied."""

    key: str
    table: Literal["fighter", "rulings", "scene"]
    seats: tuple[int, ...]
    path: tuple[str, ...]
    field: FieldInfo

    def value(self, encounter: Encounter) -> Any:
        """Its value now. For several fighters, it is the first one's."""
        held: Any = (
            encounter.sheets[self.seats[0]] if self.seats else getattr(encounter, self.table)
        )
        for name in self.path:
            held = getattr(held, name, None)
        return held

    def bounds(self) -> tuple[int | None, int | None]:
        limits = [*self.field.metadata]
        for member in get_args(
            self.field.annotation
        ):  # As in `Annotated[int, Field(ge=0)] | None`.
            limits += [
                limit
                for note in getattr(member, "__metadata__", ())
                for limit in getattr(note, "metadata", ())
            ]
        least, most = (
            next((getattr(each, end) for each in limits if hasattr(each, end)), None)
            for end in ("ge", "le")
        )
        return least, most

    def every_value(self, encounter: Encounter) -> list[Any]:
        if self.path == ("tactic",):
            return list(encounter.system.tactics)
        if self.field.annotation is bool:
            return [False, True]
        if get_origin(self.field.annotation) is Literal:
            return list(get_args(self.field.annotation))
        least, most = self.bounds()
        if least is None or most is None or most - least > 12:
            raise BadInput(
                f"Say which values {self.key} takes, as in {self.key}=1..5 or {self.key}=2,4,8."
            )
        return list(range(int(least), int(most) + 1))


def knob(encounter: Encounter, key: str) -> Knob:
    system = encounter.system
    tables: dict[Literal["rulings", "scene"], type[BaseModel]] = {
        "rulings": system.rulings,
        "scene": system.scene,
    }
    owners = {"all": tuple(range(len(encounter.sheets)))}
    for attribute in ("side", "name"):
        for owner in {getattr(sheet, attribute) for sheet in encounter.sheets}:
            owners[owner] = tuple(
                s for s, sheet in enumerate(encounter.sheets) if getattr(sheet, attribute) == owner
            )
    for owner in sorted(owners, key=len, reverse=True):
        if key.casefold().startswith(f"{owner.casefold()}."):
            path, field = _find(system.sheet, key[len(owner) + 1 :], "trait")
            return Knob(".".join([owner, *path]), "fighter", owners[owner], path, field)
    for table, model in tables.items():
        rest = key.casefold().removeprefix(f"{table}.")
        if rest != key.casefold() or _spelt(rest.partition(".")[0]) in model.model_fields:
            path, field = _find(model, rest, "switch")
            return Knob(".".join([table, *path]), table, (), path, field)
    hint = did_you_mean(
        key.partition(".")[0], [*owners, *system.rulings.model_fields, *system.scene.model_fields]
    )
    raise BadInput(f"{key[:80]!r} should be NAME.TRAIT, SIDE.TRAIT, all.TRAIT or a switch.{hint}")


def vary(encounter: Encounter, changes: Mapping[str, Any]) -> Encounter:
    """The encounter with these keys given these values."""
    data = encounter.to_data()
    for key, value in changes.items():
        found = knob(encounter, key)
        for table in [data["fighter"][seat] for seat in found.seats] or [
            data.setdefault(found.table, {})
        ]:
            for name in found.path[:-1]:
                table = table.setdefault(name, {})
                if not isinstance(table, dict):
                    raise BadInput(f"To vary {key}, write {name} as a table in the encounter.")
            table[found.path[-1]] = value
    return Encounter.read(encounter.system, data)


def read_changes(texts: Iterable[str]) -> dict[str, Any]:
    """`KEY=VALUE`, as typed."""
    changes = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not equals:
            raise BadInput(
                f"A change is written KEY=VALUE, such as all.tactic=plain, not {text[:80]!r}."
            )
        changes[key.strip()] = _value(value)
    return changes


def read_axis(text: str) -> tuple[str, list[Any] | None]:
    """`KEY=1..5`, `KEY=10..30..5`, `KEY=a,b,c`, or just `KEY` for every value that it can take."""
    key, _, given = text.partition("=")
    values: list[Any] = []
    for part in filter(None, given.split(",")):
        ends = [_value(end) for end in part.split("..")]
        if len(ends) == 1:
            values += ends
        elif (
            len(ends) > 3
            or any(type(end) is not int for end in ends)
            or ends[1] < ends[0]
            or [*ends, 1][2] < 1
        ):
            raise BadInput(
                f"A range is LOW..HIGH or LOW..HIGH..STEP in whole numbers, not {part[:40]!r}."
            )
        else:
            values += range(ends[0], ends[1] + 1, [*ends, 1][2])[: MOST_CELLS + 1]
        if len(values) > MOST_CELLS:
            raise TooLarge(f"A sweep can have {MOST_CELLS:,} cells.")
    return key.strip(), values or None


def _value(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text.casefold() if text.casefold() in ("true", "false") else text)
    return text.strip()


def _spelt(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())


def _find(model: type[BaseModel], dotted: str, what: str) -> tuple[tuple[str, ...], FieldInfo]:
    first, _, rest = dotted.partition(".")
    field = model.model_fields.get(name := _spelt(first))
    if field is None or name == "name":
        raise BadInput(
            f"There is no {what} called {first[:40]!r} to vary.{did_you_mean(name, model.model_fields)}"
        )
    if not rest:
        return (name,), field
    for inner in (field.annotation, *get_args(field.annotation)):
        if isinstance(inner, type) and issubclass(inner, BaseModel):
            path, leaf = _find(inner, rest, what)
            return (name, *path), leaf
    return (name, _spelt(rest)), FieldInfo.from_annotation(int)
