"""Fit what a reader found to a system's sheet, and account for every part of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from mindfray.core import Sheet, System
from mindfray.core.errors import BadInput, MindfrayError, listed
from mindfray.files.characters.raw import RawCharacter, RawTrait, spoken
from mindfray.files.respell import put, respell_fighter, respell_value
from mindfray.files.shapes import KeyPath, locate, shape_at
from mindfray.files.text import blaming, shown
from mindfray.referee.encounter import read_sheet

_MOST_ITEMS = 100
_MOST_SHOWN = 200
_EMPTY: tuple[object, ...] = (None, "", [], {})


@dataclass(frozen=True)
class Imported:
    """A fighter taken from a file, and an account of it in short phrases such as "charisma 4"."""

    sheet: Sheet
    source: str
    """The file's format."""
    read: tuple[str, ...]
    """What the sheet took from the file."""
    defaulted: tuple[str, ...]
    """Traits that neither the file nor an override gave."""
    ignored: tuple[str, ...]
    """What the file holds and the sheet does not."""


def to_sheet(
    character: RawCharacter,
    system: System,
    overrides: Mapping[str, Any],
    fallbacks: Mapping[str, str],
) -> Imported:
    """`overrides`, which are tidy, beat the file. `fallbacks` supply a missing name or side."""
    model = system.sheet
    if not all(locate(model, key) for key in character.hallmarks):
        raise BadInput(
            f"This character is from another game: {system.title} has no "
            f"{listed(key for key in character.hallmarks if not locate(model, key))}, "
            "and traits that share a name would not share a meaning."
        )
    name = overrides.get("name") or name_of(character, model)
    with blaming(character.where):
        with blaming(f"fighter {shown(name)}" if name else ""):
            choice = _Choice(character, model, overrides)
            given = _merged(_table(choice.taken), overrides)
            _check_required(model, {**fallbacks, **given})
        sheet = read_sheet(system, respell_fighter(system, {**fallbacks, **given}))
    defaulted = [
        f"{key} {spoken(value)}"
        for key, value in {"name": sheet.name, **sheet.traits()}.items()
        if key not in given and value not in _EMPTY
    ]
    return Imported(
        sheet,
        character.source,
        read=_phrases(choice.read),
        defaulted=_phrases(defaulted),
        ignored=_phrases([*choice.ignored, *character.left_out]),
    )


def _phrases(texts: Iterable[str]) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(texts))
    phrases = [shown(text, 100) for text in distinct[:_MOST_SHOWN]]
    if len(distinct) > _MOST_SHOWN:
        phrases.append(f"and {len(distinct) - _MOST_SHOWN:,} more")
    return tuple(phrases)


def name_of(character: RawCharacter, model: type[Sheet]) -> str:
    names = (str(each.value) for each in character.entries if locate(model, each.key) == ("name",))
    return next(names, "")


class _Choice:
    """The value that a file gives for each key of a sheet, and the entries passed over."""

    def __init__(
        self, character: RawCharacter, model: type[Sheet], overrides: Mapping[str, Any]
    ) -> None:
        self.model = model
        self.taken: dict[KeyPath, Any] = {}
        self.read: list[str] = []
        self.ignored: list[str] = []
        self._givers: dict[KeyPath, RawTrait] = {}
        self._holders: dict[KeyPath, RawTrait] = {}
        for entry in sorted(character.entries, key=lambda entry: entry.tentative):
            path = locate(model, entry.key)
            if path is None:
                hint = _hint(model, entry.key) if character.where else ""
                self.ignored.append(f"{entry}{hint}")
            elif _overridden(path, overrides):
                if path != ("name",):
                    self.ignored.append(f"{entry} (overridden)")
            elif entry.item:
                self._append(path, entry)
            else:
                self._offer(path, entry)

    def _offer(self, path: KeyPath, entry: RawTrait) -> None:
        rival = self._givers.get(path) or self._givers.get(path[:1]) or self._holders.get(path)
        if entry.tentative and (rival or not self._fits(path, entry.value)):
            self.ignored.append(str(entry))
            return
        with blaming(f"line {entry.line}" if entry.line else ""), blaming(shown(".".join(path))):
            value = respell_value(shape_at(self.model, path), entry.value)
        if not rival:
            self.taken[path] = value
            self._givers[path] = self._holders[path[:1]] = entry
            self.read.append(f"{'.'.join(path)} {spoken(value)}")
        elif value != self.taken.get(path):
            raise _conflict(path, rival, entry)

    def _append(self, path: KeyPath, entry: RawTrait) -> None:
        full = path in self._givers or len(self.taken.get(path, ())) >= _MOST_ITEMS
        if full or not self._fits(path, [entry.value]):
            self.ignored.append(str(entry))
        else:
            self.taken.setdefault(path, []).append(entry.value)
            self.read.append(str(entry))

    def _fits(self, path: KeyPath, value: Any) -> bool:
        try:
            tidied = respell_value(shape_at(self.model, path), value)
            self.model.model_validate(_table({path: tidied}))
        except MindfrayError:
            return False
        except ValidationError as error:
            return not any(fault["loc"][:1] == path[:1] for fault in error.errors())
        return True


@lru_cache(maxsize=1000)
def _hint(model: type[Sheet], heading: str) -> str:
    """A misspelt column would otherwise pass for one that the system has no use for."""
    close = get_close_matches(heading[:60].lower(), model.model_fields, n=1, cutoff=0.8)
    return f" (did you mean '{close[0]}'?)" if close else ""


def _overridden(path: KeyPath, overrides: Mapping[str, Any]) -> bool:
    if path[0] not in overrides:
        return False
    inner = overrides[path[0]]
    return len(path) == 1 or not isinstance(inner, Mapping) or path[1] in inner


def _conflict(path: KeyPath, first: RawTrait, second: RawTrait) -> BadInput:
    both = f"{_cited(first)} and {_cited(second)}"
    key = shown(".".join(path))
    advice = " If these are two characters, start each with a 'Name:' line." if first.line else ""
    return BadInput(f"{key} is given twice: {both}. Keep one.{advice}")


def _cited(entry: RawTrait) -> str:
    return f"'{entry}' on line {entry.line}" if entry.line else f"'{entry}'"


def _table(values: Mapping[KeyPath, Any]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for path, value in values.items():
        put(table, path, value)
    return table


def _merged(*tables: Mapping[str, Any]) -> dict[str, Any]:
    """Later tables win, key by key, in the tables within them too."""
    merged: dict[str, Any] = {}
    for table in tables:
        for key, value in table.items():
            both = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
            merged[key] = {**merged[key], **value} if both else value
    return merged


def _check_required(model: type[Sheet], table: Mapping[str, Any]) -> None:
    missing = [
        key for key, field in model.model_fields.items() if field.is_required() and key not in table
    ]
    if missing:
        them = "them" if len(missing) > 1 else "it"
        raise BadInput(
            f"The file gives no {listed(missing)}. Add {them} to the file or the pasted text. "
            f"On the command line, --set {missing[0]}=VALUE will also do."
        )
