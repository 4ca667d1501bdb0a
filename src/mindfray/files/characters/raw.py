"""What a reader finds in a character file: keys and values, before any system has judged them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mindfray.core import Sheet
from mindfray.files.shapes import locate
from mindfray.files.text import shown

EXALTED = ("willpower", "essence")
"""The hallmarks of a sheet that can take an Exalted character."""
SOCIAL_POOLS = ("presence", "performance", "investigation")
"""The stated figures that one social pool stands for."""


def takes_exalts(model: type[Sheet]) -> bool:
    return all(locate(model, key) for key in EXALTED)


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
    doubt: str = ""
    """A warning to give if it is used."""

    def __str__(self) -> str:
        return shown(self.label or f"{self.key} {spoken(self.value)}", 80)


@dataclass
class RawCharm:
    name: str
    cost: int | None = None
    minimum: int | None = None
    under: str = ""
    """The Ability that it is listed under."""
    table: Mapping[str, Any] | None = None
    """All that the file has of it, which may be just what the sheet wants."""


class Excellency(NamedTuple):
    trait: str
    """What it is for, as the file has it."""
    tier: int
    """1, 2 or 3, or 0 if the file does not say."""


class RawWeapon(NamedTuple):
    name: str
    figures: Mapping[str, Any] = {}
    """What it adds to its wielder's traits."""
    doubt: str = ""


class Remark(NamedTuple):
    key: str
    text: str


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
    charms: list[RawCharm] | None = None
    """None if the file says nothing of Charms. Excellencies may be among them."""
    excellencies: list[Excellency] = field(default_factory=list)
    weapons: list[RawWeapon] = field(default_factory=list)
    """Whatever it carries that may be a weapon, the likeliest first."""
    figures: list[RawTrait] = field(default_factory=list)
    """Whole pools and defences, which count only for someone whose traits are not given."""
    doubts: list[Remark] = field(default_factory=list)
    """Warnings, each to be given unless its key is overridden."""
    unread: list[Remark] = field(default_factory=list)
    """Places that may rate a key and can't be trusted. They matter if nothing else gives it."""

    def add(
        self, key: str, value: Any, *, tentative: bool = False, label: str = "", doubt: str = ""
    ) -> None:
        if value is not None and value != "":
            self.entries.append(RawTrait(key, value, 0, tentative, label, doubt=doubt))

    def add_specialty(self, ability: str, name: Any, rating: Any) -> None:
        specialty = {"ability": ability, "name": name, "rating": rating}
        label = f"{ability} specialty {name} {rating}"
        entry = RawTrait("specialties", specialty, tentative=True, label=label, item=True)
        self.entries.append(entry)

    def add_charms(self, *charms: RawCharm) -> None:
        """Even with none, the file has now spoken of Charms."""
        if self.charms is None:
            self.charms = []
        self.charms += charms

    def add_figure(self, key: str, value: Any, doubt: str = "") -> None:
        if value is not None:
            self.figures.append(RawTrait(f"stated.{key}", value, tentative=True, doubt=doubt))

    def doubt(self, key: str, warning: str) -> None:
        self.doubts.append(Remark(key, warning))

    def pass_over(self, key: str, said: str) -> None:
        self.unread.append(Remark(key, said))

    def take_back(self, pattern: str) -> None:
        """What starts like this has been read after all."""
        self.left_out = [each for each in self.left_out if not re.match(pattern, each, re.I)]

    def leave_out(self, what: str, count: int) -> None:
        if count:
            self.left_out.append(f"{what} ({count})")


def spoken(value: Any) -> str:
    if isinstance(value, dict):
        return "(" + ", ".join(f"{key} {spoken(each)}" for key, each in value.items()) + ")"
    if isinstance(value, list | tuple):
        return ", ".join(map(spoken, value)) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
