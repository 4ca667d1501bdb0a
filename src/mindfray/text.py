"""Text for people to read."""

import re
from math import ceil

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text without anything that could steer a terminal or reorder a line."""
    return _CONTROLS.sub("\ufffd", text)


def percent(chance: float) -> str:
    """A chance, never rounded to look impossible or certain when it is not."""
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{abs(chance):.1%}"


def plus_or_minus(margin: float) -> str:
    """A margin in percentage points, rounded up."""
    return f"±{ceil(1000 * margin) / 10}"
