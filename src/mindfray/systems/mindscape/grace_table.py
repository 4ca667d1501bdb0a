"""Each Grace's figures. They are uncertain, so an encounter's [scene.shaping] can replace any."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from mindfray import core
from mindfray.core import Name
from mindfray.systems.exalted.sheet import Ability, Attribute, Virtue, spelt
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet

# [core] Each Grace answers to a Virtue.
VIRTUE_OF: Mapping[str, Virtue] = {
    "cup": "compassion",
    "staff": "conviction",
    "ring": "temperance",
    "sword": "valor",
}
GRACES = tuple(VIRTUE_OF)

# [ruling] We found no figures for shaping weapons.
_WEAPON = {"speed": 5, "rate": 2, "penalty": 1, "accuracy": 0, "defence": 0, "weapon_damage": 0}

# [core] Except where marked. It is from one player's template and from a fan's conversion.
_TABLE = {
    "cup": {
        "abilities": ("investigation", "larceny", "medicine", "performance", "stealth"),
        "attack": "manipulation",
        "damage": "manipulation",
        "soak": "appearance",
        "defeat": "ravished",
    },
    "staff": {
        "abilities": ("linguistics", "occult", "ride", "socialize", "thrown"),
        "attack": "intelligence",
        "damage": "charisma",
        "soak": "appearance",
        "defeat": "ensnared",
    },
    "ring": {
        "abilities": ("bureaucracy", "craft", "integrity", "lore", "resistance"),
        "attack": "intelligence",
        "damage": "perception",
        "soak": "wits",  # [ruling]
        "defeat": "incumbered",
    },
    "sword": {
        "abilities": ("archery", "martial_arts", "melee", "presence", "war"),
        "attack": "dexterity",  # [recalled]
        "damage": "strength",  # [recalled]
        "soak": "stamina",  # [ruling]
        "defeat": "vexed",
    },
}


class Row(core.Settings):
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
        """[core] The best of those listed is used."""
        return max(self.abilities, key=lambda ability: sheet.dice(self.attack, ability))


def _usual(grace: str) -> dict[str, Any]:
    return {**_WEAPON, **_TABLE[grace]}


def _row(grace: str) -> Any:
    usual = Row.model_construct(**_usual(grace))
    return Field(usual, description=f"How the {grace.title()} fights")


class Shaping(core.Settings):
    cup: Row = _row("cup")
    staff: Row = _row("staff")
    ring: Row = _row("ring")
    sword: Row = _row("sword")

    @field_validator(*GRACES, mode="before")
    @classmethod
    def _fill_in(cls, given: Any, info: ValidationInfo) -> Any:
        if not isinstance(given, dict):
            return given
        return _usual(str(info.field_name)) | given


class Scene(core.Settings):
    shaping: Shaping = Field(
        Shaping.model_construct(), description="Your own figures for shaping combat"
    )


def row_of(ask: Ask, grace: str) -> Row:
    found: Row = getattr(ask.scene.shaping, grace)
    return found
