"""What a file on the first page holds, when it turns out to be no encounter."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePath

from mindfray.core import System
from mindfray.core.errors import BadInput, MindfrayError
from mindfray.files.characters.formats import find_characters
from mindfray.files.documents import FORMATS
from mindfray.files.text import decode, shown

_ENCOUNTERS_KEY = re.compile(
    r"""(?imx) ^[ \t]*+ (?: system [ \t]*+ [=:] | \[\[? [ ]*+ fighter | fighters? [ ]*+ : )
    | "system" \s*+ : \s*+ " | "fighters?" \s*+ :"""
)
_KINDS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
}
_INSTEAD = (
    "Open a file takes an encounter in TOML, YAML or JSON, or an exported fight. To bring in a "
    "character from it, pick Build your own cast, then Import, and paste or type its text."
)


def systems_to_import_into(
    data: bytes, filename: str, systems: Iterable[System], fault: BadInput
) -> list[System]:
    """Those that find characters in a file which `fault` kept from opening as an encounter.

    If it was meant as an encounter, or none of them does, this raises what the GM should be told.
    """
    if _has_an_encounters_keys(data):
        raise fault
    for start, kind in _KINDS.items():
        if data.startswith(start):
            raise BadInput(f"{shown(filename)} is {kind}, which can't be opened. {_INSTEAD}")
    if readers := [system for system in systems if _finds_characters(system, data, filename)]:
        return readers
    if not data.strip() or PurePath(filename).suffix.lower() in FORMATS:
        raise fault
    raise BadInput(f"No encounter or character was found in {shown(filename)}. {_INSTEAD}")


def _has_an_encounters_keys(data: bytes) -> bool:
    with suppress(MindfrayError):
        return bool(_ENCOUNTERS_KEY.search(decode(data)))
    return False


def _finds_characters(system: System, data: bytes, filename: str) -> bool:
    with suppress(MindfrayError):
        return bool(find_characters(data, filename, system.sheet))
    return False
