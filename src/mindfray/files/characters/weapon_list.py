"""The weapons that a stat block lists."""

import re
from collections.abc import Iterable, Iterator

from mindfray.files.characters.lines import Line
from mindfray.files.characters.raw import RawWeapon
from mindfray.files.characters.weapons import TICKS
from mindfray.files.spelling import plain_signs

_HEADING = re.compile(r"(?i)(?:weapons?|attacks?|equipment|gear|artifacts?|panoply)(?::|$) *+(.*)")
_FIGURE = re.compile(
    r"(?i)\b(?:(?P<speed>speed|spd)|(?P<accuracy>accuracy|acc)|(?P<damage>damage|dmg|dam)"
    r"|(?P<defence>defen[cs]e|def))\.?:? *+(?=([-+]?\d{1,2}+))"
)
_KEYS = tuple(_FIGURE.groupindex)


def listed_weapons(lines: Iterable[Line]) -> Iterator[RawWeapon]:
    """Only figures with signs are a weapon's own: the rest are totals."""
    listing = False
    for line in lines:
        text = plain_signs(line.text).lstrip("-•● ")
        if heading := _HEADING.match(text):
            text, listing = heading[1], not heading[1]
        first = _FIGURE.search(text)
        figures = {key: each[5] for each in _FIGURE.finditer(text) for key in _KEYS if each[key]}
        if first and "accuracy" in figures:
            yield _with_figures(text[: first.start()].strip(" :(|,-—") or "weapon", figures)
        elif heading or (listing and ":" not in text):
            names = re.sub(r"\([^()]*+\)", "", text)
            yield from (RawWeapon(name.strip(" .")) for name in re.split("[,;]", names))
        listing = listing and bool(text or heading)


def _with_figures(name: str, figures: dict[str, str]) -> RawWeapon:
    signed = {key: int(each) for key, each in figures.items() if each[0] in "+-" or each == "0"}
    if not all(key in signed for key in figures if key != "speed"):
        return RawWeapon(name, doubt="The file's figures for it are totals, and are left out.")
    return RawWeapon(name, signed, "" if len(signed) == len(figures) else TICKS)
