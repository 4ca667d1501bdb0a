"""The character files that an encounter on disk names in place of typed traits."""

import os
import warnings
from pathlib import Path
from typing import Any

from mindfray.core import System
from mindfray.core.errors import BadInput
from mindfray.files.characters import adopt_all
from mindfray.files.characters.formats import find_characters
from mindfray.files.characters.raw import RawCharacter
from mindfray.files.characters.to_sheet import Imported
from mindfray.files.text import blaming, read_limited, shown
from mindfray.referee.encounter import sheet_data


def warn_of(imported: Imported) -> None:
    """For a program that has not asked to be told what was imported."""
    for warning in imported.warnings:
        warnings.warn(f"{imported.sheet.name}: {warning}", stacklevel=3)


class References:
    """Reads each file once, however many fighters are picked from it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._found: dict[bytes, list[RawCharacter]] = {}
        self.imported: list[Imported] = []

    def fetch(self, system: System, filename: str, typed: dict[str, Any]) -> list[dict[str, Any]]:
        path = self._folder / filename.replace("\\", "/")
        # Reading a pipe could wait for ever.
        if os.path.exists(path) and not path.is_file():  # noqa: PTH110
            raise BadInput(f"{shown(filename, 200)}: It is not an ordinary file.")
        data = read_limited(path)
        with blaming(shown(filename, 200)):
            if data not in self._found:
                self._found[data] = find_characters(data, path.name, system.sheet)
            imported = adopt_all(self._found[data], path.name, system, typed)
        self.imported += imported
        return [sheet_data(each.sheet) for each in imported]
