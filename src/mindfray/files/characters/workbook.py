"""The cells of an XLSX workbook, which is unpacked within limits before openpyxl sees it."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader

from mindfray.core.errors import BadInput, MindfrayError, TooLarge
from mindfray.files import limits
from mindfray.files.characters.markup import elements
from mindfray.files.text import blaming, shown

Grid = list[list[str]]


def worksheets(data: bytes) -> dict[str, Grid]:
    """The text of every cell in each worksheet that is not hidden."""
    try:
        with warnings.catch_warnings():
            # openpyxl warns of each feature that it would not save.
            warnings.simplefilter("ignore")
            return _read(_repacked(data))
    except MindfrayError:
        raise
    except Exception as error:
        # zipfile and openpyxl raise whatever a damaged part leads them into.
        raise BadInput(
            "It is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV."
        ) from error


def _repacked(data: bytes) -> bytes:
    """The XML parts alone, checked and uncompressed. A zip's declared sizes are not trusted."""
    budget = limits.Budget()
    room = limits.UNPACKED_BYTES
    safe = BytesIO()
    with ZipFile(BytesIO(data)) as packed, ZipFile(safe, "w") as unpacked:
        for part in packed.infolist():
            if not part.filename.endswith((".xml", ".rels")):
                continue
            # Other compressions can't be read by the piece.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("not a compression that XLSX uses")
            with packed.open(part) as file:
                content = file.read(room + 1)
            room -= len(content)
            if room < 0:
                raise TooLarge(
                    f"It unpacks to more than the limit of {limits.UNPACKED_BYTES // 10**6} MB."
                )
            with blaming(shown(part.filename)):
                list(elements(content, budget))
            unpacked.writestr(part.filename, content)
    return safe.getvalue()


def _check_sheets(data: bytes) -> None:
    """Loading scans each worksheet, so a part that is listed many times would multiply the work."""
    reader = ExcelReader(BytesIO(data), read_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    parts = [link.target for _, link in reader.parser.find_sheets()]
    if len(parts) > limits.WORKSHEETS:
        raise TooLarge(f"It has more than the limit of {limits.WORKSHEETS} worksheets.")
    if len(set(parts)) < len(parts):
        raise ValueError("two worksheets share a part")


def _read(data: bytes) -> dict[str, Grid]:
    _check_sheets(data)
    results, formulas = (
        load_workbook(BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
        for data_only in (True, False)
    )
    budget = limits.Budget()
    return {
        sheet.title: list(_rows(sheet, formulas[sheet.title], budget))
        for sheet in results.worksheets
        if sheet.sheet_state == "visible"
    }


def _rows(results: Any, formulas: Any, budget: limits.Budget) -> Iterator[list[str]]:
    # Some programs declare a range that is too small, and cells would be lost.
    results.reset_dimensions()
    formulas.reset_dimensions()
    rows = zip(results.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    for cells, written in rows:
        budget.spend(len(cells) or 1)
        yield [_text(cell, formula) for cell, formula in zip(cells, written, strict=True)]


def _text(cell: Any, formula: Any) -> str:
    if cell.value is None:  # A formula that was never worked out must not pass for a blank.
        return str(formula) if formula is not None and cell.data_type == "n" else ""
    if isinstance(cell.value, float):
        # 1.234 would read as ambiguous, and 1.2340 does not.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{cell.value:.12g}")
    return str(cell.value)
