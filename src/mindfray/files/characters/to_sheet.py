"""Fit what a reader found to a system's sheet, and account for every part of it."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any

from mindfray.core import Sheet, System
from mindfray.core.errors import BadInput, listed
from mindfray.files.changes import figures_of
from mindfray.files.characters.assumptions import WITHOUT_MAGIC, assumptions
from mindfray.files.characters.charms import enter_charms
from mindfray.files.characters.choice import Choice, table_of
from mindfray.files.characters.names import place
from mindfray.files.characters.raw import SOCIAL_POOLS, RawCharacter, spoken
from mindfray.files.characters.weapons import enter_weapon
from mindfray.files.respell import respell_fighter
from mindfray.files.shapes import extra, locate
from mindfray.files.text import blaming, shown
from mindfray.referee.encounter import Encounter, read_sheet

_MOST_SHOWN = 200
_LONGEST_WARNING = 400
_ONE_ALONE = ("first_only", "second_only")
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
    warnings: tuple[str, ...] = ()
    """A sentence for each default that changes the odds, and each reading that may be wrong."""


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
    character = _completed(character, model)
    with blaming(character.where):
        with blaming(f"fighter {shown(name)}" if name else ""):
            choice = Choice(character, model, overrides)
            given = _merged(_narrowed(table_of(choice.taken), overrides), overrides)
            _check_required(model, {**fallbacks, **given}, character)
        withheld = _withheld(given, model)
        sheet = read_sheet(system, respell_fighter(system, {**fallbacks, **given, **withheld}))
    figures = figures_of(Encounter(system, (sheet,), system.rulings(), system.scene()), sheet)
    known = {key for key, value in given.items() if value is not None or key != "excellencies"}
    known |= set(overrides)
    warnings = [*assumptions(sheet, known | set(withheld), figures)]
    if withheld and figures["kind"] not in WITHOUT_MAGIC:
        warnings.insert(0, "The file says nothing of Charms, so it is taken to have no Excellency.")
    warnings += _doubts(character, choice, model, given, overrides)
    return Imported(
        sheet,
        character.source,
        read=_phrases(choice.read),
        defaulted=_phrases(_defaulted(sheet, known, figures)),
        ignored=_phrases([*choice.ignored, *character.left_out]),
        warnings=_phrases(warnings, _LONGEST_WARNING),
    )


def _completed(found: RawCharacter, model: type[Sheet]) -> RawCharacter:
    """A copy whose Charms, weapon and figures are among its entries."""
    character = copy(found)
    for part in ("entries", "left_out", "doubts", "unread"):
        setattr(character, part, list(getattr(found, part)))
    enter_charms(character, model)
    enter_weapon(character, model)
    paths = filter(None, (place(model, entry.key) for entry in character.entries))
    groups = {extra(model.model_fields[path[0]], "group") for path in paths}
    if groups >= {"Attributes", "Abilities"}:
        character.left_out += [str(each).removeprefix("stated.") for each in character.figures]
    else:
        character.entries += character.figures
    return character


def _narrowed(table: dict[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """What the file says of the First and the Second can't outlive an Excellency, or a change."""
    kept = overrides.get("excellencies")
    moved = [
        each
        for key in _ONE_ALONE
        if isinstance(overrides.get(key), list)
        for each in overrides[key]
    ]
    for key in (key for key in _ONE_ALONE if isinstance(table.get(key), list)):
        standing = (each for each in table[key] if not isinstance(kept, list) or each in kept)
        table[key] = [each for each in standing if each not in moved]
    return table


def _withheld(given: Mapping[str, Any], model: type[Sheet]) -> dict[str, Any]:
    """Stated pools are whole, and the Fair Folk shape instead, so neither is lent Excellencies."""
    silent = "excellencies" in model.model_fields and "excellencies" not in given
    stated = given.get("stated")
    has_pools = isinstance(stated, Mapping) and any(map(stated.get, SOCIAL_POOLS))
    lacks_them = has_pools or given.get("kind") == "fair_folk"
    return {"excellencies": []} if silent and lacks_them else {}


def _defaulted(sheet: Sheet, given: set[str], figures: Mapping[str, Any]) -> Iterator[str]:
    traits = {"name": sheet.name, **sheet.traits()}
    if "motes" in traits:
        traits["motes"] = figures["motes"]
    if "excellencies" in traits:
        has_none = traits["excellencies"] == [] or traits.get("kind") in WITHOUT_MAGIC
        traits["excellencies"] = "none" if has_none else "all"
    for key, value in traits.items():
        if key not in given and value not in _EMPTY:
            yield f"{key} {spoken(value)}"


def _doubts(
    character: RawCharacter,
    choice: Choice,
    model: type[Sheet],
    given: Mapping[str, Any],
    overrides: Mapping[str, Any],
) -> Iterator[str]:
    yield from choice.doubts
    for key, warning in character.doubts:
        if key in model.model_fields and key not in overrides:
            yield warning
    settled = {*given, *(given.get("stated") or ()), *Sheet.model_fields}
    for key, said in dict(reversed([*choice.refused, *character.unread])).items():
        if key in model.model_fields and key not in settled:
            yield f"{key} could not be read from '{shown(said)}'."


def _phrases(texts: Iterable[str], longest: int = 100) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(texts))
    phrases = [shown(text, longest) for text in distinct[:_MOST_SHOWN]]
    if len(distinct) > _MOST_SHOWN:
        phrases.append(f"and {len(distinct) - _MOST_SHOWN:,} more")
    return tuple(phrases)


def name_of(character: RawCharacter, model: type[Sheet]) -> str:
    names = (str(each.value) for each in character.entries if place(model, each.key) == ("name",))
    return next(names, "")


def _merged(*tables: Mapping[str, Any]) -> dict[str, Any]:
    """Later tables win, key by key, in the tables within them too."""
    merged: dict[str, Any] = {}
    for table in tables:
        for key, value in table.items():
            both = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
            merged[key] = {**merged[key], **value} if both else value
    return merged


def _check_required(model: type[Sheet], table: Mapping[str, Any], character: RawCharacter) -> None:
    missing = [
        key for key, field in model.model_fields.items() if field.is_required() and key not in table
    ]
    if missing:
        them = "them" if len(missing) > 1 else "it"
        unread = dict(character.unread).get(missing[0])
        near = f" '{shown(unread)}' can't be taken for {missing[0]}." if unread else ""
        raise BadInput(
            f"The file gives no {listed(missing)}.{near} "
            f"Add {them} to the file or the pasted text. "
            f"On the command line, --set {missing[0]}=VALUE will also do."
        )
