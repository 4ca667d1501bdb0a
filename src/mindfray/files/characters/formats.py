"""Tell a character file's format from its content, and hand it to that format's reader."""

import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from mindfray.core import Sheet
from mindfray.core.errors import BadInput, NotFound
from mindfray.files import limits
from mindfray.files.characters.raw import RawCharacter
from mindfray.files.documents import FORMATS, format_of, parse_document
from mindfray.files.kinds import unreadable_kind
from mindfray.files.layout import fighter_tables, sections
from mindfray.files.shapes import locate
from mindfray.files.text import decode
from mindfray.systems import find_system

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_UNREADABLE = {
    _OLD_OFFICE: "It is an old or a password-protected Office file. Save it as XLSX or CSV.",
    b"%PDF": "It is a PDF. Copy the character's text from it, and import that.",
}
_XML = re.compile(r"\s*+<(?:\?xml|!--|!DOCTYPE (?!html)|[\w:]*ExaltedCharacter)")
_JSON = re.compile(r'(?>(?:\s|//.*)*)(?:\[\s*+)?\{\s*+["}/]')
_FIGHTERS = re.compile(r"(?im)^(?:\[\[? *fighters?[ .\]]|fighters? *:[ \t]*$)")


def find_characters(data: bytes, filename: str, model: type[Sheet]) -> list[RawCharacter]:
    """The filename is only a hint, since pasted text has no true one."""
    limits.check_bytes(data)
    if data.startswith(_ZIP):
        return _from_workbook(data, model)
    if advice := _UNREADABLE.get(data[:4]):
        raise BadInput(advice)
    if kind := unreadable_kind(data):
        raise BadInput(f"It is {kind}, not a text file. Type or paste the character's traits.")
    text = decode(data)
    suffix = PurePath(filename).suffix.lower()
    if _XML.match(text):
        from mindfray.files.characters.anathema import read_anathema

        return [read_anathema(text)]
    if _JSON.match(text):
        return _from_tables(parse_document(text, "json"), "JSON", model)
    if _FIGHTERS.search(text) or _parses(text, FORMATS.get(suffix), model):
        format = format_of(text, filename if suffix != ".json" else "")
        return _from_tables(parse_document(text, format), format.upper(), model)
    from mindfray.files.characters.roster import read_delimited

    if roster := read_delimited(text, model, declared=suffix in (".csv", ".tsv")):
        return roster
    from mindfray.files.characters.stat_block import read_stat_block

    return read_stat_block(text, model)


def _parses(text: str, format: str | None, model: type[Sheet]) -> bool:
    """Whether a file is the table of traits that its name suggests, and not a stat block."""
    try:
        data = parse_document(text, format) if format else None
    except BadInput:
        return False
    if isinstance(data, list):
        return all(isinstance(table, Mapping) for table in data)
    paths = (locate(model, key) for key in data) if isinstance(data, Mapping) else ()
    return any(path and path[0] not in Sheet.model_fields for path in paths)


def _from_workbook(data: bytes, model: type[Sheet]) -> list[RawCharacter]:
    from mindfray.files.characters.roster import read_grid
    from mindfray.files.characters.workbook import worksheets

    grids = worksheets(data)
    for title, grid in grids.items():
        if characters := read_grid(grid, model, "XLSX roster", declared=True):
            others = [other for other in grids if other != title and any(map(any, grids[other]))]
            characters[0].left_out += [f"worksheet {other}" for other in others]
            return characters
    raise BadInput("No worksheet has a header with a 'name' column and this system's traits.")


def _from_tables(data: Any, format: str, model: type[Sheet]) -> list[RawCharacter]:
    """Foundry actors, fighters' own tables, or the fighters of an encounter."""
    from mindfray.files.characters.foundry import is_actor, read_actor
    from mindfray.files.characters.tables import read_table

    file = sections(data) if isinstance(data, Mapping) else {}
    if "fighter" in file:
        _check_game(file.get("system"), model)
        data = fighter_tables(file)
    tables = data if isinstance(data, list) else [data]
    if not tables or not all(isinstance(table, Mapping) for table in tables):
        raise BadInput(f"It is {format}, but not a table of traits for each fighter.")
    ours = "fighter" in file and "system" in file
    return [
        read_actor(table) if is_actor(table) else read_table(table, format, model, ours=ours)
        for table in tables
    ]


def _check_game(declared: object, model: type[Sheet]) -> None:
    """An encounter's fighters can cross only to a system whose sheets are built on the same one."""
    try:
        theirs = find_system(str(declared).strip().casefold())
    except NotFound:
        return
    shared = set(model.__mro__) & set(theirs.sheet.__mro__)
    if theirs.sheet is not model and shared <= set(Sheet.__mro__):
        raise BadInput(
            f"It is an encounter for another game, {theirs.title}, where traits that share a "
            f"name would not share a meaning. Open it as it is, or import it into {theirs.id}."
        )
