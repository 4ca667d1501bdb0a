"""Change an encounter by keys such as `Ara.willpower`, `foes.tactic` or `rulings.damage`."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from mindfray.core.errors import BadInput, TooLarge, did_you_mean
from mindfray.files.changes import figures_of, split_change, split_changes, with_change
from mindfray.files.encounters import agree_on_names
from mindfray.files.respell import respell_fighter
from mindfray.files.shapes import KeyPath, bounds, field_at, locate, shape_at
from mindfray.files.text import blaming, shown
from mindfray.referee.encounter import Encounter
from mindfray.referee.saved import resolved

MOST_CELLS = 2_500
_WHOLE_STEP = re.compile(r"(\+=?|-=) *(\d{1,99})")
_RANGE = re.compile(
    r"(?P<sign>[+-]=)?(?P<low>[+-]?\d{1,99})\.\.(?P<high>[+-]?\d{1,99})(?:\.\.(?P<step>\d{1,99}))?"
)


@dataclass(frozen=True)
class Knob:
    """One thing that can be varied."""

    key: str
    table: Literal["fighter", "rulings", "scene", "heading"]
    seats: tuple[int, ...]
    path: tuple[str, ...]
    field: FieldInfo

    def value(self, encounter: Encounter) -> Any:
        """Its value now. For several fighters, it is the first one's."""
        held: Any = getattr(encounter, self.table, encounter)
        if self.seats:
            held = encounter.sheets[self.seats[0]]
        for name in self.path:
            held = held.get(name) if isinstance(held, Mapping) else getattr(held, name, None)
        return held

    def bounds(self) -> tuple[int | None, int | None]:
        return bounds(self.field)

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


class _Heading(BaseModel):
    """What can be varied at the top of an encounter."""

    players: str | None = None
    title: str | None = None


def knob(encounter: Encounter, key: str) -> Knob:
    system = encounter.system
    owners = _owners(encounter)
    for owner in sorted(owners, key=len, reverse=True):
        if key.casefold().startswith(f"{owner.casefold()}."):
            path, field = _find(system.sheet, key[len(owner) + 1 :], "trait")
            return Knob(".".join([owner, *path]), "fighter", owners[owner], path, field)
    tables: dict[Literal["rulings", "scene"], type[BaseModel]] = {
        "rulings": system.rulings,
        "scene": system.scene,
    }
    for table, model in tables.items():
        rest = key.casefold().removeprefix(f"{table}.")
        if rest != key.casefold() or _spelt(rest.partition(".")[0]) in model.model_fields:
            path, field = _find(model, rest, "switch")
            return Knob(".".join([table, *path]), table, (), path, field)
    if field_of_heading := _Heading.model_fields.get(_spelt(key)):
        return Knob(_spelt(key), "heading", (), (_spelt(key),), field_of_heading)
    known = [*owners, *system.rulings.model_fields, *system.scene.model_fields, "players"]
    hint = did_you_mean(key.partition(".")[0], known)
    forms = "NAME.TRAIT, SIDE.TRAIT, all.TRAIT, players or a switch"
    raise BadInput(f"'{shown(key, 80)}' should be {forms}.{hint}")


def vary(encounter: Encounter, changes: Mapping[str, Any]) -> Encounter:
    """The encounter with these keys given these values. `+1` adds to each fighter's own."""
    system = encounter.system
    data = encounter.to_data()
    cast = data["fighter"]
    for key, typed in changes.items():
        found = knob(encounter, key)
        if found.table == "heading":
            data = with_change(_Heading, data, found.path, typed, data)
        elif found.table != "fighter":
            settings, table = getattr(encounter, found.table), data.get(found.table, {})
            held = resolved(settings) | table
            with blaming(f"[{found.table}]"):
                data[found.table] = with_change(type(settings), table, found.path, typed, held)
        for seat in found.seats:
            sheet = encounter.sheets[seat]
            held = figures_of(encounter, sheet) | cast[seat]
            with blaming(f"fighter {sheet.name}"):
                table = with_change(system.sheet, cast[seat], found.path, typed, held)
                cast[seat] = respell_fighter(system, table)
    agree_on_names(data, cast)
    return Encounter.read(system, data)


def read_changes(texts: Iterable[str]) -> dict[str, Any]:
    """`KEY=VALUE`, `KEY+=1` or `KEY-=1`, as typed."""
    changes: dict[str, Any] = {}
    for key, typed in split_changes(texts):
        changes[key] = _after(key, changes.pop(key, None), _value(typed))
    return changes


def read_axis(text: str) -> tuple[str, list[Any] | None]:
    """`KEY=1..5`, `KEY=10..30..5`, `KEY=a,b,c`, or just `KEY` for every value that it can take.

    `KEY=-1..+2`, `KEY+=1,2` and `KEY-=1..3` are steps from the present value.
    """
    key, given = split_change(text) or (text.strip(), "")
    parts = _parts(given)
    # One sign at the front serves every value, unless they have signs of their own.
    sign = given[:2] if given.startswith(("+=", "-=")) else ""
    values: list[Any] = []
    for part in parts:
        has_own_sign = part.startswith(("+", "-="))
        values += _values(part if has_own_sign else sign + part)
        if len(values) > MOST_CELLS:
            raise TooLarge(f"A sweep can have {MOST_CELLS:,} cells.")
    return key, values or None


def _owners(encounter: Encounter) -> dict[str, tuple[int, ...]]:
    """The seats that each word stands for. A name beats a side, and a side beats "all"."""
    sheets = encounter.sheets
    sides = {
        side: tuple(seat for seat, sheet in enumerate(sheets) if sheet.side == side)
        for side in encounter.sides
    }
    names = {sheet.name: (seat,) for seat, sheet in enumerate(sheets)}
    return {"all": tuple(range(len(sheets))), **sides, **names}


def _after(key: str, earlier: Any, later: Any) -> Any:
    """One key's two changes as one. A step builds on the earlier, and all else replaces it."""
    if earlier is None or not str(later).startswith(("+", "-=")):
        return later
    first, second = _whole_step(earlier), _whole_step(later)
    if second is not None and type(earlier) is int:
        return earlier + second
    if second is None or first is None:
        raise BadInput(f"{shown(key)} is changed twice. Write the two changes as one.")
    return _spell_step(first + second)


def _whole_step(value: Any) -> int | None:
    found = _WHOLE_STEP.fullmatch(value) if isinstance(value, str) else None
    return int(found[1][0] + found[2]) if found else None


def _spell_step(amount: int) -> str:
    return f"+{amount}" if amount >= 0 else f"-={-amount}"


def _parts(text: str) -> list[str]:
    """What the commas part, other than those inside a list or a table."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]


def _values(part: str) -> list[Any]:
    """One value, or all those of a range."""
    if ".." not in part or part.startswith(("[", "{")):
        return [_value(part)]
    found = _RANGE.fullmatch(part.replace(" ", ""))
    if not found or int(found["high"]) < int(found["low"]) or int(found["step"] or 1) < 1:
        raise BadInput(
            f"A range is LOW..HIGH or LOW..HIGH..STEP in whole numbers, not '{shown(part)}'."
        )
    numbers = range(int(found["low"]), int(found["high"]) + 1, int(found["step"] or 1))
    numbers = numbers[: MOST_CELLS + 1]
    if found["sign"] == "-=":
        return [_spell_step(-each) for each in numbers]
    if "+" in part:
        return [_spell_step(each) for each in numbers]
    return list(numbers)


def _value(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text.casefold() if text.casefold() in ("true", "false") else text)
    return text.strip()


def _spelt(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())


def _find(model: type[BaseModel], dotted: str, what: str) -> tuple[KeyPath, FieldInfo]:
    first, _, rest = dotted.partition(".")
    path = locate(model, first)
    if path is None or path == ("name",):
        hint = did_you_mean(_spelt(first), model.model_fields)
        raise BadInput(f"There is no {what} called '{shown(first)}' to vary.{hint}")
    inner = shape_at(model, path).model
    if rest and inner:
        within, field = _find(inner, rest, what)
        return (*path, *within), field
    if rest:
        path = (*path, *map(_spelt, rest.split(".")))
    return path, field_at(model, path) or FieldInfo.from_annotation(int)
