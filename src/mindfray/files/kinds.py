"""Say what a file is, when it is not what was asked for."""

import re
from pathlib import PurePath

_SIGNATURES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF87a": "a picture",
    b"GIF89a": "a picture",
}
_WEBP = re.compile(rb"RIFF.{4}WEBP", re.DOTALL)
_ZIP = b"PK\x03\x04"
_ANATHEMA = re.compile(rb"<[\w:]*ExaltedCharacter")
_FOUNDRY = re.compile(rb'"(?:prototypeToken|_stats|items)"\s*:')
_NAME_COLUMN = re.compile(rb'(?i)\A(?:\xef\xbb\xbf)?(?:[^\n:=]*[,;\t])?"?name"?[,;\t]')
_NAME_LINE = re.compile(rb"(?im)^name *:")
_SYSTEM_KEY = re.compile(rb'(?i)\bsystem"?\s*[:=]\s*[^\s{]')


def unreadable_kind(data: bytes) -> str | None:
    """What a file is, if there is no text in it for us."""
    if _WEBP.match(data):
        return "a picture"
    return next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)


def character_kind(data: bytes, filename: str) -> str | None:
    """What sort of character file this looks like, given that it is no encounter."""
    suffix = PurePath(filename).suffix.lower()
    if suffix == ".ecg" or _ANATHEMA.search(data[:2000]):
        return "an Anathema character"
    is_a_workbook = data.startswith(_ZIP) and b"xl/" in data
    if is_a_workbook or suffix in (".csv", ".tsv", ".xlsx") or _NAME_COLUMN.match(data[:2000]):
        return "a roster of characters"
    if _SYSTEM_KEY.search(data):
        return None
    if _FOUNDRY.search(data):
        return "a Foundry character"
    if suffix in (".txt", ".md") and _NAME_LINE.search(data):
        return "a character's stat block"
    return None
