"""Users' text stays text."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text without anything that could steer a terminal or reorder a line."""
    return _CONTROLS.sub("\ufffd", text)
