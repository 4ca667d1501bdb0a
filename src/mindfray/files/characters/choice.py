"""Choose, from all that a reader found, the value for each key of a sheet."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from mindfray.core import Sheet
from mindfray.core.errors import BadInput, MindfrayError
from mindfray.files.characters.names import keys_for
from mindfray.files.characters.raw import RawCharacter, RawTrait, Remark, spoken
from mindfray.files.respell import put, respell_value
from mindfray.files.shapes import KeyPath, locate, shape_at
from mindfray.files.text import blaming, shown

_MOST_ITEMS = 100


class Choice:
    """The value that a file gives for each key of a sheet, and the entries passed over."""

    def __init__(
        self, character: RawCharacter, model: type[Sheet], overrides: Mapping[str, Any]
    ) -> None:
        self.model = model
        self.taken: dict[KeyPath, Any] = {}
        self.read: list[str] = []
        self.ignored: list[str] = []
        self.doubts: list[str] = []
        self.refused: list[Remark] = []
        """Entries that might have given a key, had the sheet accepted them."""
        self._givers: dict[KeyPath, RawTrait] = {}
        self._holders: dict[KeyPath, RawTrait] = {}
        for entry in sorted(_under_our_keys(character, model), key=_weakness):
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
        if entry.tentative and (rival or not fits(self.model, path, entry.value)):
            self.ignored.append(str(entry))
            if not rival:
                self.refused.append(Remark(path[0], str(entry)))
            return
        with blaming(f"line {entry.line}" if entry.line else ""), blaming(shown(".".join(path))):
            value = respell_value(shape_at(self.model, path), entry.value)
        if not rival:
            self.taken[path] = value
            self._givers[path] = self._holders[path[:1]] = entry
            self.read.append(f"{'.'.join(path)} {spoken(value)}")
            self.doubts += filter(None, [entry.doubt])
        elif value != self.taken.get(path):
            raise _conflict(path, rival, entry)

    def _append(self, path: KeyPath, entry: RawTrait) -> None:
        full = path in self._givers or len(self.taken.get(path, ())) >= _MOST_ITEMS
        if full or not fits(self.model, path, [entry.value]):
            self.ignored.append(str(entry))
            if full:
                self.doubts.append(f"Some of its {path[0]} are left out. See what was ignored.")
        else:
            self.taken.setdefault(path, []).append(entry.value)
            self.read.append(str(entry))


def _weakness(entry: RawTrait) -> tuple[bool, bool]:
    return entry.tentative, entry.tentative and bool(entry.doubt)


def _under_our_keys(character: RawCharacter, model: type[Sheet]) -> Iterator[RawTrait]:
    """A rating for a whole row of attributes gives way to any one's own."""
    for entry in character.entries:
        keys = keys_for(model, entry.key) or (entry.key,)
        tentative = entry.tentative or len(keys) > 1
        yield from (replace(entry, key=key, tentative=tentative) for key in keys)


def fits(model: type[Sheet], path: KeyPath, value: Any) -> bool:
    """Whether the sheet would take this value there."""
    try:
        tidied = respell_value(shape_at(model, path), value)
        model.model_validate(table_of({path: tidied}))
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


def table_of(values: Mapping[KeyPath, Any]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for path, value in values.items():
        put(table, path, value)
    return table
