"""The many ways in which people write one word or one number."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from mindfray.core.errors import BadInput, MindfrayError
from mindfray.files import limits

T = TypeVar("T")

FULL_DOTS = "●•⬤⚫∙◉■◆★"
EMPTY_DOTS = "○◦◯⚪〇□◇☆"
YES_OR_NO = {
    **dict.fromkeys(["true", "yes", "y", "on", "1", "x", "✓", "✔"], True),
    **dict.fromkeys(["false", "no", "n", "off", "0"], False),
}

_LONGEST = 200
_DOTS = re.compile(f"([{FULL_DOTS}]*)(?:[{EMPTY_DOTS}]*|[oO]*)")
_DECIMAL = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_THOUSANDS_OR_FRACTION = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
# With a second mark, there is no doubt which of them parts the thousands.
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:,\d{3}|\.\d+)")
_CONTINENTAL_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:\.\d{3}|,\d+)")
_SIGNS = str.maketrans("−–", "--", "\ufe0e\ufe0f")


def fold(word: object) -> str:
    """A word without its case, spaces and punctuation, or its side of the Atlantic."""
    letters = unicodedata.normalize("NFKC", str(word)[:_LONGEST]).casefold()
    return "".join(filter(str.isalnum, letters)).replace("our", "or").replace("ense", "ence")


def snake(word: str) -> str:
    """As a key is spelt: in lower case, with underscores."""
    return "_".join(word.casefold().replace("-", " ").split())


def respelt(word: T, known: Iterable[str]) -> T | str:
    """The one known word that this is a spelling of, or else the word as it came."""
    if not isinstance(word, str):
        return word
    folded = fold(word)
    matches = {each for each in known if fold(each) == folded}
    return matches.pop() if len(matches) == 1 else word


def name_key(name: object) -> str:
    """Names are alike when only case and spacing differ. Their punctuation and spelling count."""
    return unicodedata.normalize("NFC", " ".join(str(name).split())).casefold()


def plain_signs(text: str) -> str:
    """The text with a keyboard's minus for a typesetter's."""
    return text.translate(_SIGNS)


def number(text: str) -> int | float | None:
    """The number in `3`, `+3`, `3.0`, `3,0`, `1,250.75` or `●●●○○`. None if the text is not one."""
    text = plain_signs(unicodedata.normalize("NFKC", text[:_LONGEST])).strip()
    dots = _DOTS.fullmatch(text.replace(" ", ""))
    if dots and text.strip("oO"):
        return len(dots[1])
    if _THOUSANDS.fullmatch(text):
        return exact(float(text.replace(",", "")))
    if _CONTINENTAL_THOUSANDS.fullmatch(text):
        return exact(float(text.replace(".", "").replace(",", ".")))
    if not _DECIMAL.fullmatch(text):
        return None
    if _THOUSANDS_OR_FRACTION.fullmatch(text):
        whole = re.sub("[.,]", "", text)
        fraction = float(text.replace(",", "."))
        raise BadInput(
            f"{text} could mean {whole} or {fraction:g}. Write it without the thousands mark."
        )
    return exact(float(text.replace(",", ".")))


def exact(value: float) -> int | float:
    """A whole number as an int."""
    if abs(value) >= 10**limits.DIGITS:
        raise limits.too_many_digits()
    return int(value) if float(value).is_integer() else value


def is_number(text: str) -> bool:
    try:
        return number(text) is not None
    except MindfrayError:
        return True


def size(text: str) -> float:
    """For putting ratings in order. What is not a plain number counts as 0."""
    try:
        return number(text) or 0
    except MindfrayError:
        return 0
