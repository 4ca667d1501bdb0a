"""The numbers that a field takes, and what to say of anything else that is typed in it."""

import re
from dataclasses import dataclass

_NUMBER = re.compile(r"[+-]?(\d{1,3}(,\d{3}){1,4}|\d{1,15}|(?=\.\d))(\.\d{0,15})?")


@dataclass(frozen=True)
class Span:
    least: float | None = None
    most: float | None = None
    whole: bool = True

    @property
    def ends(self) -> str:
        """Such as "from 1 to 9", or nothing if any number will do."""
        if self.least is None:
            return "" if self.most is None else f"up to {self.most:,}"
        if self.most is None:
            return f"from {self.least:,} up"
        return f"from {self.least:,} to {self.most:,}"

    @property
    def keyboard(self) -> str:
        """A phone's number pads have no minus sign."""
        if self.least is None or self.least < 0:
            return "text"
        return "numeric" if self.whole else "decimal"

    def objection(self, typed: str | None) -> str | None:
        """Why this text won't do, if it won't. A blank will."""
        if not typed or not typed.strip() or self.read(typed) is not None:
            return None
        kind = "a whole number" if self.whole else "a number"
        return f"Type {kind} {self.ends}".rstrip() + "."

    def read(self, typed: str) -> float | None:
        """The number in this text, if it is one of these. A whole number is an int."""
        text = typed.strip().replace("\N{MINUS SIGN}", "-")
        if not _NUMBER.fullmatch(text):
            return None
        number = float(text.replace(",", ""))
        too_low = self.least is not None and number < self.least
        too_high = self.most is not None and number > self.most
        if too_low or too_high:
            return None
        if number.is_integer():
            return int(number)
        return None if self.whole else number
