"""Encounter files, and characters from the files that players already have. See docs/files.md."""

from mindfray.files.characters import import_characters
from mindfray.files.characters.to_sheet import Imported
from mindfray.files.encounters import (
    dump_encounter,
    load_encounter,
    parse_encounter,
    tidy_encounter,
    tidy_sheet,
)
from mindfray.files.shipped import Example, examples
from mindfray.files.starters import starter
from mindfray.files.text import read_limited

__all__ = [
    "Example",
    "Imported",
    "dump_encounter",
    "examples",
    "import_characters",
    "load_encounter",
    "parse_encounter",
    "read_limited",
    "starter",
    "tidy_encounter",
    "tidy_sheet",
]
