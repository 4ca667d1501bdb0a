"""The figures of shaping combat. They are uncertain, so an encounter's [scene.shaping] can replace any."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from mindfray import core
from mindfray.core import Name
from mindfray.systems.exalted.sheet import Ability, Attribute, Virtue, spelt
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet

VIRTUE_OF: Mapping[str, Virtue] = {
    "cup": "compassion",
    "staff": "conviction",
    "ring": "temperance",
    "sword": "valor",
}
GRACES = tuple(VIRTUE_OF)

_WEAPON = {"speed": 5, "rate": 2, "penalty": 1, "accuracy": 0, "defence": 0, "weapon_damage": 0}
_COLUMNS = ("attack", "damage", "soak", "defeat", "abilities")
_TABLE = {
    "cup": (
        "manipulation",
        "manipulation",
        "appearance",
        "ravished",
        ("investigation", "larceny", "medicine", "performance", "stealth"),
    ),
    "staff": (
        "intelligence",
        "charisma",
        "appearance",
        "ensnared",
        ("linguistics", "occult", "ride", "socialize", "thrown"),
    ),
    "ring": (
        "intelligence",
        "perception",
        "wits",
        "incumbered",
        ("bureaucracy", "craft", "integrity", "lore", "resistance"),
    ),
    "sword": (
        "dexterity",
        "strength",
        "stamina",
        "vexed",
        ("archery", "martial_arts", "melee", "presence", "war"),
    ),
}


class Figures(core.Settings):
    """How one Grace fights."""

    attack: Attribute = Field(description="The Attribute that attacks and parries")
    abilities: tuple[Ability, ...] = Field(
        min_length=1, max_length=30, description="The best one is used"
    )
    damage: Attribute = Field(description="The Attribute that gives base damage")
    soak: Attribute = Field(description="The Attribute that soaks, with Willpower")
    defeat: Name = Field(description="What a shaper is when this Grace's track is emptied")
    speed: int = Field(ge=1, le=20, description="Ticks that an attack takes")
    rate: int = Field(ge=1, le=10, description="The most attacks with this Grace in a flurry")
    penalty: int = Field(ge=0, le=10, description="What an attack takes off its maker's defences")
    accuracy: int = Field(ge=-10, le=10, description="Dice added to an attack, besides focus")
    defence: int = Field(
        ge=-10, le=10, description="Added to a parry before halving, besides focus"
    )
    weapon_damage: int = Field(ge=-10, le=20, description="Added to base damage")

    _spelt = field_validator("attack", "abilities", "damage", "soak", mode="before")(spelt)

    def ability(self, sheet: Sheet) -> str:
        return max(self.abilities, key=sheet.rating)


def _usual(grace: str) -> dict[str, Any]:
    return _WEAPON | dict(zip(_COLUMNS, _TABLE[grace], strict=True))


def _figures(grace: str) -> Any:
    return Field(
        Figures.model_construct(**_usual(grace)), description=f"How the {grace.title()} fights"
    )


class Shaping(core.Settings):
    cup: Figures = _figures("cup")
    staff: Figures = _figures("staff")
    ring: Figures = _figures("ring")
    sword: Figures = _figures("sword")

    @field_validator(*GRACES, mode="before")
    @classmethod
    def _fill_in(cls, given: Any, info: ValidationInfo) -> Any:
        return _usual(str(info.field_name)) | given if isinstance(given, dict) else given


class Scene(core.Settings):
    shaping: Shaping = Field(
        Shaping.model_construct(), description="Your own figures for shaping combat"
    )


def figures(ask: Ask, grace: str) -> Figures:
    found: Figures = getattr(ask.scene.shaping, grace)
    return found
