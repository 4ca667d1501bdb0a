"""Characters from the files that players have.

Readers find keys and values, and the sheet judges them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from types import MappingProxyType
from typing import Any

from mindfray.core import System
from mindfray.core.errors import BadInput, NotFound, TooLarge, did_you_mean
from mindfray.core.limits import FIGHTERS, NAME_LENGTH
from mindfray.files import limits
from mindfray.files.changes import figures_of, step_in, with_change
from mindfray.files.characters.formats import find_characters
from mindfray.files.characters.raw import RawCharacter
from mindfray.files.characters.to_sheet import Imported, name_of, to_sheet
from mindfray.files.respell import rekeyed, respell_fighter
from mindfray.files.shapes import KeyPath, locate, shape_at
from mindfray.files.spelling import name_key
from mindfray.files.text import blaming, shown
from mindfray.referee.encounter import Encounter, read_sheet, sheet_data

Corrections = Mapping[int, Mapping[str, Any]]
"""Tidy keys for single fighters, each by its place among those imported."""


def import_characters(
    data: bytes,
    filename: str,
    system: System,
    *,
    side: str = "party",
    overrides: Mapping[str, Any] = MappingProxyType({}),
    corrections: Corrections = MappingProxyType({}),
) -> list[Imported]:
    """The fighters in a character file, or in pasted text under any filename.

    `side` is for those whose file gives none. `overrides` beat the file, and a `name` among
    them picks one fighter from several or renames the only one. "+1" adds to each fighter's own.
    `corrections` beat both. Show each fighter's `warnings` to whoever will use it.
    """
    limits.check_shape(overrides)
    with blaming("overrides"):
        typed, steps = _read_overrides(system, overrides)
    with blaming(shown(filename, 200)):
        characters = find_characters(data, filename, system.sheet)
        adopted = adopt_all(characters, filename, system, typed, side, corrections)
    return [
        _stepped(each, system, steps, corrections.get(place, {}))
        for place, each in enumerate(adopted)
    ]


def _read_overrides(
    system: System, overrides: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[KeyPath, str]]:
    """Those that replace the file's values, and those that adjust them."""
    typed: dict[str, Any] = {}
    steps = {}
    for path, value in rekeyed(overrides, lambda key: locate(system.sheet, key)).items():
        if step_in(shape_at(system.sheet, path), value):
            steps[path] = value
        else:
            typed = with_change(system.sheet, typed, path, value, {})
    return respell_fighter(system, typed), steps


def _stepped(
    imported: Imported, system: System, steps: Mapping[KeyPath, str], corrected: Mapping[str, Any]
) -> Imported:
    steps = {path: step for path, step in steps.items() if path[0] not in corrected}
    if not steps:
        return imported
    sheet = imported.sheet
    alone = Encounter(system, (sheet,), system.rulings(), system.scene())
    table = sheet_data(sheet)
    with blaming(f"fighter {sheet.name}"):
        for path, step in steps.items():
            table = with_change(system.sheet, table, path, step, figures_of(alone, sheet))
    return replace(imported, sheet=read_sheet(system, table))


def adopt_all(
    characters: Sequence[RawCharacter],
    filename: str,
    system: System,
    typed: Mapping[str, Any],
    side: str = "",
    corrections: Corrections = MappingProxyType({}),
) -> list[Imported]:
    """Fit the characters of one file to a system, with tidy keys that beat the file's."""
    if "name" in typed and len(characters) > 1:
        characters = [_named(characters, str(typed["name"]), system)]
        typed = {key: value for key, value in typed.items() if key != "name"}
    if len(characters) > FIGHTERS:
        raise TooLarge(
            f"It holds {len(characters):,} fighters, and a fight can hold {FIGHTERS}. "
            "Pick one by name."
        )
    fallbacks = {"name": shown(PurePath(filename).stem, NAME_LENGTH), "side": side}
    fallbacks = {key: value for key, value in fallbacks.items() if value}
    return [
        to_sheet(each, system, {**typed, **corrections.get(place, {})}, fallbacks)
        for place, each in enumerate(characters)
    ]


def _named(characters: Sequence[RawCharacter], name: str, system: System) -> RawCharacter:
    names = [name_of(each, system.sheet) for each in characters]
    wanted = name_key(name)
    matches = [each for each, its in zip(characters, names, strict=True) if name_key(its) == wanted]
    if not matches:
        hint = did_you_mean(name, map(shown, names[:1000]))
        raise NotFound(f"None of its fighters is named '{shown(name)}'.{hint}")
    if len(matches) > 1:
        raise BadInput(f"{len(matches)} of its fighters are named '{shown(name)}'. Rename them.")
    return matches[0]
