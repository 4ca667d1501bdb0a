"""The marks that a chart is made of, and a picture that grows to hold every word of them."""

import unicodedata
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

_FONT_SIZE = 13
"""As in page.css."""
_SHARE_BEFORE_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Label(NamedTuple):
    x: float
    y: float
    words: object
    anchor: str = "middle"
    style: str = ""

    @property
    def left(self) -> float:
        return self.x - text_width(self.words) * _SHARE_BEFORE_ANCHOR[self.anchor]

    @property
    def right(self) -> float:
        return self.left + text_width(self.words)

    def __str__(self) -> str:
        place = f'x="{self.x:.1f}" y="{self.y:.1f}" text-anchor="{self.anchor}"'
        return f'<text {place} class="{self.style}">{escape(str(self.words))}</text>'


Mark = Label | str


def text_width(words: object) -> float:
    """A generous guess, since the reader's font is unknown."""
    return _FONT_SIZE * sum(map(_ems, str(words)))


def _ems(letter: str) -> float:
    if letter in "MWmw%@" or unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return 0.8 if letter.isupper() else 0.65


def shape(name: str, style: str, **attributes: float | str) -> str:
    written = " ".join(
        f'{key}="{value if isinstance(value, str) else round(value, 2)}"'
        for key, value in attributes.items()
    )
    return f'<{name} class="{style}" {written}/>'


def picture(marks: Sequence[Mark], width: float, height: float, title: str) -> str:
    labels = [mark for mark in marks if isinstance(mark, Label)]
    left = min([0, *(label.left for label in labels)])
    right = max([width, *(label.right for label in labels)])
    box = f"{left:.0f} 0 {right - left:.0f} {height:.0f}"
    body = "".join(map(str, marks))
    return f'<svg viewBox="{box}" role="img" aria-label="{escape(title)}">{body}</svg>'
