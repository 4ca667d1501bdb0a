"""Encounters, from files and tables as people write them, and back to text."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from mindfray.core import Sheet, System
from mindfray.core import limits as core_limits
from mindfray.core.errors import BadInput, NotFound, TooLarge, did_you_mean, listed
from mindfray.files import copies, limits
from mindfray.files.characters.to_sheet import Imported
from mindfray.files.documents import FORMATS, format_of, parse_document, write_document
from mindfray.files.kinds import character_kind, unreadable_kind
from mindfray.files.layout import fighter_tables, sections
from mindfray.files.references import References, warn_of
from mindfray.files.respell import name_in, respell_fighter, respell_house_rules, respell_value
from mindfray.files.shapes import Shape, locate
from mindfray.files.shipped import example_paths
from mindfray.files.spelling import fold, name_key, respelt
from mindfray.files.text import blaming, decode, neighbours, read_limited, shown
from mindfray.referee.encounter import Encounter, read_sheet
from mindfray.systems import find_system, system_ids

Fetch = Callable[[System, str, dict[str, Any]], list[dict[str, Any]]]
"""`(system, a character file's name, the keys typed beside it)`: the tables of its fighters."""

_REFERENCE = "sheet"


def load_encounter(
    source: str | Path,
    on_import: Callable[[Imported], None] | None = None,
    system: System | None = None,
    *,
    opposed: bool = True,
) -> Encounter:
    """The encounter in a TOML, YAML or JSON file, or the shipped example of this name.

    `on_import` is told of each fighter that the encounter takes from a character file. Without
    it, their warnings are raised as Python's.
    `system` stands in for the one that the file names. One side will do, unless `opposed`.
    """
    path = _find(source)
    data = read_limited(path)
    references = References(path.parent)
    with blaming(shown(source, 200)):
        encounter = _in_file(data, path.name, references.fetch, system, opposed)
    for imported in references.imported:
        (on_import or warn_of)(imported)
    return encounter


def parse_encounter(data: bytes, filename: str, *, opposed: bool = True) -> Encounter:
    """The encounter in an upload, which can't name other files."""
    with blaming(shown(filename, 200)):
        return _in_file(data, filename, _no_files, None, opposed)


def tidy_encounter(
    data: Mapping[str, Any], system: System | None = None, *, opposed: bool = True
) -> Encounter:
    """The encounter in tables that are already parsed, which can't name files."""
    limits.check_shape(data)
    return _encounter(data, _no_files, system, opposed)


def tidy_sheet(system: System, table: Mapping[str, Any]) -> Sheet:
    """One fighter from a table, whose values may all be text. It can't name a file."""
    limits.check_shape(table)
    (tidied,) = _fighters(system, table, 1, _no_files)
    return read_sheet(system, tidied)


def dump_encounter(encounter: Encounter, format: str = "toml") -> str:
    """The text of a file that holds this encounter: "toml", "yaml" or "json"."""
    if not (known := FORMATS.get(f".{fold(format)}")):
        raise BadInput(f"Unknown format '{shown(format)}': use toml, yaml or json.")
    return write_document(encounter.to_data(), known)


def _find(source: str | Path) -> Path:
    path, shipped = Path(source), example_paths()
    # Unlike Path's methods, these never raise, even for a name that is too long.
    exists, is_folder = os.path.exists(path), os.path.isdir(path)  # noqa: PTH110, PTH112
    if exists and not is_folder:
        return path
    if str(source) == path.name and (name := respelt(path.name, shipped)) in shipped:
        return shipped[name]
    if exists:
        raise BadInput(f"{shown(source, 200)}: It is a folder. Name the encounter file.")
    nearby = [name for name in neighbours(path) if Path(name).suffix.lower() in FORMATS]
    hint = did_you_mean(path.name, [*nearby, *shipped])
    raise NotFound(f"{shown(source, 200)}: No such file or example.{hint}")


def _in_file(
    data: bytes, filename: str, fetch: Fetch, system: System | None, opposed: bool
) -> Encounter:
    """A file of another kind is called what it is, rather than a faulty encounter."""
    if kind := unreadable_kind(data):
        raise BadInput(f"It is {kind}. An encounter is a TOML, YAML or JSON file.")
    tables = None
    try:
        text = decode(data)
        tables = parse_document(text, format_of(text, filename))
        return _encounter(tables, fetch, system, opposed)
    except BadInput:
        names_a_system = isinstance(tables, Mapping) and isinstance(tables.get("system"), str)
        kind = None if names_a_system else character_kind(data, filename)
        if kind is None:
            raise
    raise BadInput(
        f"It is {kind}, not an encounter. Build a new encounter and import it there, "
        "or use 'mindfray import'."
    )


def _encounter(data: Any, fetch: Fetch, system: System | None, opposed: bool) -> Encounter:
    if not isinstance(data, Mapping):
        raise BadInput("An encounter is a table with a system and fighters, in TOML, YAML or JSON.")
    file = sections(data)
    system = _system(file if system is None else {"system": system})
    parts = {
        "title": Shape(text=True, optional=True),
        "public_title": Shape(text=True, optional=True),
        "players": Shape(text=True, optional=True),
        "rulings": Shape(model=system.rulings),
        "scene": Shape(model=system.scene),
        "figures": Shape(model=system.figures),
    }
    for key in [key for key in parts if key in file]:
        with blaming(f"[{key}]"):
            file[key] = respell_value(parts[key], file[key])
    file["house_rule"] = respell_house_rules(system, file.get("house_rule"))
    cast: list[Any] = []
    for number, table in enumerate(fighter_tables(file), 1):
        cast += _counted(system, table, number, fetch)
        if len(cast) > core_limits.FIGHTERS:
            raise TooLarge(
                f"A fight can hold {core_limits.FIGHTERS} fighters, and this one has more."
            )
    agree_on_names(file, [table for table in cast if isinstance(table, dict)])
    return Encounter.read(system, file | {"system": system.id, "fighter": cast}, opposed=opposed)


def _system(file: Mapping[str, Any]) -> System:
    given = file.get("system")
    if isinstance(given, System):
        return given
    if not isinstance(given, str) or not given.strip():
        typos = (key for key in file if key != "system" and did_you_mean(key, ["system"]))
        typo = next(typos, None)
        hint = f" Did you mean 'system' for '{shown(typo)}'?" if typo else ""
        raise BadInput(f"The encounter needs a system at its top: {listed(system_ids())}.{hint}")
    try:
        return find_system(given)
    except NotFound:
        # Listing the ids searches every installed package, so a clean file is spared it.
        return find_system(respelt(given, system_ids()))


def _fighters(system: System, table: Any, number: int, fetch: Fetch) -> list[Any]:
    """The tidy tables that a written table stands for: itself, or those in the file it names."""
    if not isinstance(table, Mapping):
        return [table]
    with blaming(f"fighter {name_in(table) or number}"):
        references = [key for key in table if fold(key) == _REFERENCE]
        traits = {key: table[key] for key in table if key not in references[:1]}
        typed = respell_fighter(system, traits)
        if not references:
            return [typed]
        filename = table[references[0]]
        if len(references) > 1 or not isinstance(filename, str) or not filename:
            raise BadInput(f"{_REFERENCE} should be the name of one character file.")
        return fetch(system, filename, typed)


def _counted(system: System, table: Any, number: int, fetch: Fetch) -> list[Any]:
    """The same, as many times as its `count` says. A system may have a trait of that name."""
    keys = table if isinstance(table, Mapping) else ()
    counts = (key for key in keys if fold(key) in copies.KEYS)
    key = next((key for key in counts if not locate(system.sheet, str(key))), None)
    if key is None:
        return _fighters(system, table, number, fetch)
    with blaming(f"fighter {name_in(table) or number}"):
        count = copies.how_many(table[key])
    found = _fighters(system, {each: table[each] for each in table if each != key}, number, fetch)
    return found if count == 1 else [copy for each in found for copy in copies.copies(each, count)]


def _no_files(system: System, filename: str, typed: dict[str, Any]) -> list[dict[str, Any]]:
    raise BadInput(
        f"{_REFERENCE} names a file, which only an encounter opened from disk can do. "
        "Type the traits, or import the character by itself."
    )


def agree_on_names(file: dict[str, Any], cast: list[dict[str, Any]]) -> None:
    """Spell each side as it is first spelt, and each fighter as their own table does."""
    names = {
        name_key(table["name"]): table["name"]
        for table in cast
        if isinstance(table.get("name"), str)
    }
    sides: dict[str, str] = {}
    for table in cast:
        if isinstance(side := table.get("side"), str):
            table["side"] = sides.setdefault(name_key(side), side)
        if isinstance(target := table.get("targeting"), str):
            table["targeting"] = names.get(name_key(target), target)
    if isinstance(players := file.get("players"), str):
        file["players"] = sides.get(name_key(players), players)
    known = {"all": "all"} | sides | names
    for rule in file.get("house_rule", ()):
        if isinstance(rule, dict) and isinstance(who := rule.get("who"), str):
            rule["who"] = known.get(name_key(who), who)
