"""The small changes that an audit tries: to a sheet, and to the rules."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from itertools import islice
from typing import Any, Literal, NamedTuple, get_args, get_origin

from mindfray.core import Sheet
from mindfray.core.errors import BadInput
from mindfray.odds.lab.audit.reading import Read
from mindfray.odds.lab.vary import vary
from mindfray.referee.encounter import Encounter, read_sheet, sheet_data
from mindfray.referee.saved import resolved

_Path = tuple[str | int, ...]
_A_CROWD = 6


class Raised(NamedTuple):
    seat: int
    trait: str
    value: float
    written: bool
    sheet: Sheet | None
    """With the trait one higher. None if no rule reads what that changes."""

    def key(self, encounter: Encounter) -> str:
        return f"{encounter.sheets[self.seat].name}.{self.trait}"


class Without(NamedTuple):
    seat: int
    power: str
    sheet: Sheet

    def key(self, encounter: Encounter) -> str:
        return f"{self.sheet.name}.powers.{self.power}"


class OtherRule(NamedTuple):
    key: str
    value: Any
    to: Any
    encounter: Encounter | None
    """None if nothing reads it."""


def seats_to_weigh(encounter: Encounter) -> list[int]:
    """In a crowd, the first of those who differ only in name stands for them all."""
    seats = range(len(encounter.sheets))
    if len(seats) <= _A_CROWD:
        return list(seats)
    nameless = [resolved(sheet) | {"name": "", "notes": ""} for sheet in encounter.sheets]
    return [seat for seat in seats if nameless.index(nameless[seat]) == seat]


def raised(encounter: Encounter, seat: int, read: Read) -> Iterator[Raised]:
    """Each number on a sheet that can be one higher."""
    sheet = encounter.sheets[seat]
    traits, as_written = sheet.traits(), sheet_data(sheet)
    powers = {power.name.casefold() for power in sheet.known_powers()}
    for names, path, value in _numbers(traits, powers):
        key = str(path[0])
        table = as_written | {key: deepcopy(traits[key])}
        _put(table, path, value + 1)
        with suppress(BadInput):
            higher = read_sheet(encounter.system, table)
            changed = {each for each in traits if getattr(higher, each) != getattr(sheet, each)}
            to_try = higher if changed & read.traits[seat] else None
            yield Raised(seat, ".".join(names), value, key in as_written, to_try)


def without_each_power(encounter: Encounter, seat: int) -> Iterator[Without]:
    sheet = encounter.sheets[seat]
    for power in sheet.powers if sheet.known_powers() else ():
        others = [resolved(each) for each in sheet.powers if each is not power]
        with suppress(BadInput):
            lesser = read_sheet(encounter.system, sheet_data(sheet) | {"powers": others})
            yield Without(seat, power.name, lesser)


def other_rules(encounter: Encounter, read: Read) -> Iterator[OtherRule]:
    """Every other value of a switch, the next of a number, and each house rule taken away."""
    yield from _other_settings(encounter, "rulings", read.rulings)
    for rule in encounter.house_rules:
        others = tuple(each for each in encounter.house_rules if each is not rule)
        key = f"house_rule.{rule.name}"
        yield OtherRule(key, rule.add, None, replace(encounter, house_rules=others))
    yield from _other_settings(encounter, "figures", read.figures)


def _other_settings(encounter: Encounter, table: str, read: set[str]) -> Iterator[OtherRule]:
    settings = getattr(encounter, table)
    for name, value in resolved(settings).items():
        key = f"{table}.{name}"
        for values in _other_values(type(settings).model_fields[name].annotation, value):
            for to, changed in islice(_allowed(encounter, key, values), 1):
                yield OtherRule(key, value, to, changed if name in read else None)


def _allowed(encounter: Encounter, key: str, values: list[Any]) -> Iterator[tuple[Any, Encounter]]:
    for value in values:
        with suppress(BadInput):
            yield value, vary(encounter, {key: value})


def _other_values(annotation: Any, value: Any) -> list[list[Any]]:
    """Of each list, the first that is allowed will do."""
    if get_origin(annotation) is Literal:
        return [[each] for each in get_args(annotation) if each != value]
    if isinstance(value, bool):
        return [[not value]]
    return [[value + 1, value - 1]] if isinstance(value, int | float) else []


def _numbers(held: Any, powers: set[str]) -> Iterator[tuple[tuple[str, ...], _Path, float]]:
    """Each number within, by the names and the path that lead to it. Powers are weighed whole."""
    parts: list[tuple[str, str | int, Any]] = []
    if type(held) in (int, float):
        yield (), (), held
    elif isinstance(held, Mapping):
        parts = [(key, key, part) for key, part in held.items()]
    elif isinstance(held, list):
        named = ((at, each) for at, each in enumerate(held) if isinstance(each, Mapping))
        parts = [(each["name"], at, each) for at, each in named if each.get("name")]
        parts = [part for part in parts if part[0].casefold() not in powers]
    for name, step, part in parts:
        for names, path, value in _numbers(part, powers):
            yield (name, *names), (step, *path), value


def _put(held: Any, path: _Path, value: float) -> None:
    for step in path[:-1]:
        held = held[step]
    held[path[-1]] = value
