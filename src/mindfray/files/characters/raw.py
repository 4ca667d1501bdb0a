"""What a reader finds in a character file: keys and values, before any system has judged them."""

from dataclasses import dataclass, field
from typing import Any

from mindfray.files.text import shown

EXALTED = ("willpower", "essence")
"""The hallmarks of a sheet that can take an Exalted character."""


@dataclass(frozen=True)
class RawTrait:
    key: str
    value: Any
    line: int = 0
    tentative: bool = False
    """Use it only if no other entry gives the key, and the sheet accepts the value."""
    label: str = ""
    """How to tell the user of it, where the key and the value would mislead."""
    item: bool = False
    """The value is one item of the key's list, and is used if the sheet accepts it."""

    def __str__(self) -> str:
        return shown(self.label or f"{self.key} {spoken(self.value)}", 80)


@dataclass
class RawCharacter:
    source: str
    """The format, in words for the user."""
    where: str = ""
    """Its place in a file that may hold several, such as "row 3"."""
    entries: list[RawTrait] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """What the reader saw and did not take for a trait."""
    hallmarks: tuple[str, ...] = ()
    """Keys that a sheet must have, or it is for another game, whose words mean other things."""

    def add(self, key: str, value: Any, *, tentative: bool = False, label: str = "") -> None:
        if value is not None and value != "":
            self.entries.append(RawTrait(key, value, tentative=tentative, label=label))

    def add_specialty(self, ability: str, name: Any, rating: Any) -> None:
        specialty = {"ability": ability, "name": name, "rating": rating}
        label = f"{ability} specialty {name} {rating}"
        entry = RawTrait("specialties", specialty, tentative=True, label=label, item=True)
        self.entries.append(entry)

    def leave_out(self, what: str, count: int) -> None:
        if count:
            self.left_out.append(f"{what} ({count})")


def spoken(value: Any) -> str:
    if isinstance(value, dict):
        return "(" + ", ".join(f"{key} {spoken(each)}" for key, each in value.items()) + ")"
    if isinstance(value, list | tuple):
        return ", ".join(map(spoken, value)) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
