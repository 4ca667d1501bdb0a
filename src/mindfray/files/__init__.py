"""Encounter files, and characters from the files that players already have. See docs/files.md."""

from mindfray.files.encounters import (
    dump_encounter,
    load_encounter,
    parse_encounter,
    tidy_encounter,
    tidy_sheet,
)
from mindfray.files.shipped import Example, examples
from mindfray.files.text import read_limited

__all__ = [
    "Example",
    "dump_encounter",
    "examples",
    "load_encounter",
    "parse_encounter",
    "read_limited",
    "tidy_encounter",
    "tidy_sheet",
]
