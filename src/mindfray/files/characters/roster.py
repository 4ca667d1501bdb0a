"""A table with a fighter in each row, or in each column."""

import csv
import re
from io import StringIO
from itertools import zip_longest

from mindfray.core import Sheet
from mindfray.core.errors import BadInput, TooLarge
from mindfray.files import limits
from mindfray.files.characters.names import keys_for, place
from mindfray.files.characters.raw import RawCharacter, RawTrait
from mindfray.files.characters.tables import read_particular
from mindfray.files.shapes import KeyPath, locate
from mindfray.files.spelling import fold, is_number
from mindfray.files.text import shown

Grid = list[list[str]]

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_NAME_COLUMNS = {"name", "character", "charactername", "fighter", "fightername"}
_SUMMARIES = {"total", "totals", "grandtotal", "sum", "average", "mean"}
_RULE = re.compile(r":?[-=]{2,}:?")


def read_delimited(text: str, model: type[Sheet], *, declared: bool) -> list[RawCharacter] | None:
    """The roster in a text, or None if it has no header.

    `declared` means that the file's name says that it is one.
    """
    limits.check_typed(text)
    start = "\n".join(text.split("\n")[:_HEADER_WITHIN])[:20_000]

    def headings_found(separator: str) -> int:
        return max(_known(row, model) for row in _loosely(start, separator))

    separator = max(_SEPARATORS, key=headings_found)
    sample = _loosely(start, separator)
    if _header(sample, model) is None and not declared:
        return None
    return read_grid(_strictly(text, separator), model, "CSV roster", declared=declared)


def _loosely(text: str, separator: str) -> Grid:
    return list(csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True))


def _strictly(text: str, separator: str) -> Grid:
    budget = limits.Budget()
    rows: Grid = []
    reader = csv.reader(StringIO(text + "\n\0"), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            budget.spend(len(row) or 1)
            rows.append(row)
    except csv.Error:
        raise BadInput(
            f"row {len(rows) + 1}: A cell is far too long. Is a closing quote missing?"
        ) from None
    if rows.pop() != ["\0"]:  # The end mark has been swallowed.
        raise BadInput(f"row {len(rows) + 1}: A quote is opened and never closed.")
    return rows


def read_grid(
    grid: Grid, model: type[Sheet], source: str, *, declared: bool
) -> list[RawCharacter] | None:
    top = _header(grid, model)
    if top is not None:
        return _characters(grid, top, model, source, "row")
    if not declared:
        return None
    if len(grid) * max(map(len, grid), default=0) <= limits.VALUES:
        turned = [list(column) for column in zip_longest(*grid, fillvalue="")]
        top = _header(turned, model)
        if top is not None:
            return _characters(turned, top, model, source, "column")
    for number, row in enumerate(grid[:_HEADER_WITHIN], 1):
        if _known(row, model) > 1 and not any(map(is_number, row)):
            raise BadInput(f"row {number}: The header needs a column called 'name'.")
    return None


def _key(heading: str, model: type[Sheet]) -> str:
    """A column's key, without any emphasis round it."""
    heading = heading.strip(" \t\n*")
    if fold(heading) in _NAME_COLUMNS and not locate(model, heading):
        return "name"
    keys = keys_for(model, heading)
    return keys[0] if len(keys) == 1 else heading


def _known(row: list[str], model: type[Sheet]) -> int:
    return sum(place(model, _key(cell, model)) is not None for cell in row)


def _header(grid: Grid, model: type[Sheet]) -> int | None:
    """The first row that has a name column, a trait and no numbers. Titles may come above it."""
    for index, row in enumerate(grid[:_HEADER_WITHIN]):
        paths = (place(model, _key(cell, model)) for cell in row)
        keys = {path[0] for path in paths if path}
        only_known_keys = len(row) == len(keys)
        has_trait = keys - Sheet.model_fields.keys() or ("side" in keys and only_known_keys)
        if "name" in keys and has_trait and not any(map(is_number, row)):
            return index
    return None


def _columns(header: list[str], model: type[Sheet], where: str) -> dict[KeyPath, int]:
    """The column that gives each of the sheet's keys."""
    if sum(map(bool, header)) > limits.COLUMNS:
        raise TooLarge(f"{where}: The header has more than the limit of {limits.COLUMNS} headings.")
    columns: dict[KeyPath, int] = {}
    for index, heading in enumerate(header):
        path = locate(model, heading)
        if not path:
            continue
        if path in columns:
            both = f"'{shown(header[columns[path]])}' and '{shown(heading)}'"
            raise BadInput(f"{where}: {both} both give {shown('.'.join(path))}. Keep one.")
        columns[path] = index
    return columns


def _filled(row: list[str]) -> dict[int, str]:
    """The cells that hold more than blanks or a table's rule, by column."""
    return {
        index: cell.strip()
        for index, cell in enumerate(row)
        if cell.strip() and not _RULE.fullmatch(cell)
    }


def _characters(
    grid: Grid, top: int, model: type[Sheet], source: str, unit: str
) -> list[RawCharacter]:
    header = [_key(cell, model) for cell in grid[top]]
    columns = _columns(header, model, f"{unit} {top + 1}")
    characters = []
    skipped = []
    for number, row in enumerate(grid[top + 1 :], top + 2):
        cells = _filled(row)
        name = cells.get(columns["name",], "")
        if not any(map(fold, cells.values())) or row == grid[top]:
            continue
        if len(cells) == 1 or fold(name) in _SUMMARIES:
            skipped.append(f"{unit} {number}: {next(iter(cells.values()))}")
            continue
        if max(cells) >= len(header):
            raise BadInput(
                f"{unit} {number}: It has more cells than the header. Does a comma need quotes?"
            )
        if not name:
            raise BadInput(f"{unit} {number}: It has no name.")
        character = RawCharacter(source, f"{unit} {number}")
        for index, cell in cells.items():
            if not read_particular(character, model, header[index], cell):
                character.add(header[index] or "(no heading)", cell)
        if ("side",) in columns and columns["side",] not in cells:
            # Often a merged cell. A default could swap sides.
            character.entries.append(RawTrait("side", ""))
        characters.append(character)
    if not characters:
        raise BadInput(f"{unit} {top + 1}: The roster has a header and no fighters.")
    characters[0].left_out += skipped
    return characters
