"""Weapons. [page] Carried in or dreamed up, they keep their usual figures."""

from typing import Literal, NamedTuple

from pydantic import Field

from mindfray import core
from mindfray.core import Name


class Weapon(NamedTuple):
    name: str = ""
    speed: int = 0
    accuracy: int = 0
    damage: int = 0
    defence: int = 0


UNARMED = Weapon()
"""[ruling] Imagery that nobody has rated is all zeroes."""

WeaponName = Literal[
    "fist", "kick", "knife", "short_sword", "straight_sword", "spear", "great_sword", "daiklave"
]
WEAPONS: dict[WeaponName, Weapon] = {
    "fist": Weapon("fist", 0, 0, 0, 0),
    "kick": Weapon("kick", -3, -1, +2, -1),
    "knife": Weapon("knife", +3, 0, +1, -2),
    "short_sword": Weapon("short sword", 0, +1, +2, +1),
    "straight_sword": Weapon("straight sword", 0, +1, +3, +1),
    "spear": Weapon("spear", +3, +1, +3, 0),
    "great_sword": Weapon("great sword", 0, +2, +6, -1),
    "daiklave": Weapon("daiklave", +3, +2, +5, +2),
}
"""[core] Speed, accuracy, damage and defence."""
ARTIFACTS: frozenset[WeaponName] = frozenset({"daiklave"})


class WeaponFigures(core.Settings):
    name: Name = Field("weapon", description="What it is, or seems to be")
    speed: int = Field(0, ge=-20, le=20, description="Added to initiative")
    accuracy: int = Field(0, ge=-20, le=20, description="Added to the attack pool")
    damage: int = Field(0, ge=-20, le=40, description="Added to damage")
    defence: int = Field(0, ge=-20, le=20, description="Added to the parry pool")
