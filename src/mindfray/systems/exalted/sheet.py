"""An Exalted character, with the traits of both editions."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from mindfray import core
from mindfray.core import Name, Power, trait

Attribute = Literal[
    "strength", "dexterity", "stamina", "charisma", "manipulation", "appearance", "perception",
    "intelligence", "wits",
]  # fmt: skip
Ability = Literal[
    "archery", "athletics", "awareness", "brawl", "bureaucracy", "craft", "dodge", "endurance",
    "integrity", "investigation", "larceny", "linguistics", "lore", "martial_arts", "medicine",
    "melee", "occult", "performance", "presence", "resistance", "ride", "sail", "socialize",
    "stealth", "survival", "thrown", "war",
]  # fmt: skip
Virtue = Literal["compassion", "conviction", "temperance", "valor"]
Exalt = Literal["solar", "lunar", "sidereal", "abyssal", "infernal", "alchemical", "dragon_blooded"]
Kind = Literal[Exalt, "spirit", "ghost", "fair_folk", "mortal", "extra"]

VIRTUES: tuple[Virtue, ...] = get_args(Virtue)
EXALTS: tuple[Exalt, ...] = get_args(Exalt)
HIGHEST_RATING = 20
UNSKILLED = 2
"""The dice that an Ability at 0 can cost: [core] in 1e, [recalled] in 2e."""

_ABILITY_SPELLINGS = {"marital_arts": "martial_arts", "crafts": "craft", "socialise": "socialize"}
_OTHER_SPELLINGS = {
    **_ABILITY_SPELLINGS,
    "valour": "valor",
    "terrestrial": "dragon_blooded",
    "deathknight": "abyssal",
    **dict.fromkeys(("exalt", "exalted"), "solar"),
    **dict.fromkeys(("heroic_mortal", "heroic", "human"), "mortal"),
    **dict.fromkeys(("god", "demon", "elemental"), "spirit"),
    **dict.fromkeys(("raksha", "fae"), "fair_folk"),
}


def spelt(value: Any) -> Any:
    """A word from a file, or a list of them, as our keys spell it."""
    if isinstance(value, list | tuple):
        return [spelt(each) if isinstance(each, str) else each for each in value]
    if not isinstance(value, str):
        return value
    word = re.sub(r"[\s-]+", "_", value.strip().casefold())
    word = re.sub("_exalt(ed)?$", "", word)  # A Lunar Exalt is a Lunar.
    return _OTHER_SPELLINGS.get(word, word)


def titled(key: str) -> str:
    """A key as the books print it: Martial Arts."""
    return key.replace("_", " ").title()


def _attribute(description: str) -> Any:
    return trait("Attributes", description, 2, ge=0, le=HIGHEST_RATING)


def _ability(description: str) -> Any:
    return trait("Abilities", description, 0, ge=0, le=HIGHEST_RATING)


def _virtue(description: str) -> Any:
    return trait("Virtues", description, 2, ge=1, le=HIGHEST_RATING)


class Specialty(core.Settings):
    ability: Ability = Field(description="The Ability that it belongs to", examples=["presence"])
    name: Name = Field(description="What it covers", examples=["Threats"])
    rating: int = Field(1, ge=1, le=HIGHEST_RATING, description="The dice that it adds")
    always: bool = Field(False, description="It fits this whole fight, so moves need not name it")

    _spelt = field_validator("ability", mode="before")(spelt)


class Sheet(core.Sheet):
    kind: Kind = trait("Nature", "What it is. A mortal is heroic, and an extra is not", "solar")
    willpower: int = trait("Nature", "Permanent Willpower", example=6, ge=1, le=50)
    current_willpower: int | None = trait("Nature", "Temporary Willpower, if not full", None, ge=0)
    essence: int = trait("Nature", "Permanent Essence", 1, ge=1, le=HIGHEST_RATING)
    motes: int | None = trait(
        "Nature", "All its motes, if not what a Solar would have", None, ge=0, le=1000
    )

    strength: int = _attribute("Physical power")
    dexterity: int = _attribute("Agility and aim")
    stamina: int = _attribute("Toughness")
    charisma: int = _attribute("Force of personality")
    manipulation: int = _attribute("Cunning with words")
    appearance: int = _attribute("Looks and bearing")
    perception: int = _attribute("Keenness of the senses")
    intelligence: int = _attribute("Reason and memory")
    wits: int = _attribute("Quickness of thought")

    archery: int = _ability("Bows")
    athletics: int = _ability("Running, leaping and lifting")
    awareness: int = _ability("Noticing things")
    brawl: int = _ability("Untutored fighting (first edition)")
    bureaucracy: int = _ability("Trade and administration")
    craft: int = _ability("Making things")
    dodge: int = _ability("Getting out of the way")
    endurance: int = _ability("Keeping going (first edition)")
    integrity: int = _ability("Holding to oneself (second edition)")
    investigation: int = _ability("Searching and questioning")
    larceny: int = _ability("Theft and disguise")
    linguistics: int = _ability("Languages and writing")
    lore: int = _ability("Learning")
    martial_arts: int = _ability("Schooled unarmed fighting")
    medicine: int = _ability("Healing")
    melee: int = _ability("Hand weapons")
    occult: int = _ability("Spirits and magic")
    performance: int = _ability("Oratory, music and dance")
    presence: int = _ability("Persuading face to face")
    resistance: int = _ability("Bearing pain and poison")
    ride: int = _ability("Mounts")
    sail: int = _ability("Ships")
    socialize: int = _ability("Manners and intrigue")
    stealth: int = _ability("Going unseen")
    survival: int = _ability("Living in the wild")
    thrown: int = _ability("Thrown weapons")
    war: int = _ability("Leading troops (second edition)")

    compassion: int = _virtue("Empathy and mercy")
    conviction: int = _virtue("Endurance of purpose")
    temperance: int = _virtue("Self-control")
    valor: int = _virtue("Courage")

    specialties: tuple[Specialty, ...] = trait(
        "Abilities", "Each has an ability, a name and a rating", (), max_length=100
    )

    aliases: ClassVar[Mapping[str, str]] = {
        "moe": "essence",
        **_ABILITY_SPELLINGS,
        "permanent_willpower": "willpower",
        "temporary_willpower": "current_willpower",
        "specialities": "specialties",
    }

    _spelt_kind = field_validator("kind", mode="before")(spelt)

    @model_validator(mode="after")
    def _within_willpower(self) -> Self:
        if self.starting_willpower > self.willpower:
            raise ValueError(
                f"current_willpower can't be more than willpower, which is {self.willpower}"
            )
        return self

    def rating(self, key: str) -> int:
        """An Attribute, an Ability or a Virtue, by its key."""
        value: int = getattr(self, key)
        return value

    def specialty(self, ability: str, named: str = "") -> int:
        """The best specialty that fits a roll: one that always does, or the one that is named."""
        fitting = (each for each in self.specialties if each.always or begins(each.name, named))
        return max((each.rating for each in fitting if each.ability == ability), default=0)

    def charm_costs(self) -> dict[str, int | None]:
        """The motes that each of its Charms costs, by name. Each system has its own `charms`."""
        return {}

    def with_charms(self, charms: Sequence[core.Settings]) -> Self:
        """It is built afresh, since a copy would keep the prices of its powers."""
        written = {key: getattr(self, key) for key in self.model_fields_set}
        return self.model_validate(written | {"charms": charms})

    def known_powers(self) -> tuple[Power, ...]:
        return self._priced_powers

    @cached_property
    def _priced_powers(self) -> tuple[Power, ...]:
        """[ruling] A Charm's power costs the Charm's motes, unless it gives its own."""
        costs = {name.casefold(): motes for name, motes in self.charm_costs().items()}

        def priced(power: Power) -> Power:
            motes = costs.get(power.name.casefold())
            if not motes or power.use == "always":
                return power
            return power.model_copy(update={"cost": {"motes": motes} | power.cost})

        return tuple(map(priced, self.powers))

    @property
    def exalted(self) -> bool:
        return self.kind in EXALTS

    @property
    def starting_willpower(self) -> int:
        return self.willpower if self.current_willpower is None else self.current_willpower

    @property
    def personal_motes(self) -> int:
        """[core] A Solar's personal pool."""
        return 3 * self.essence + self.willpower

    @property
    def peripheral_motes(self) -> int:
        """[core] A Solar's peripheral pool."""
        return 7 * self.essence + self.willpower + sum(map(self.rating, VIRTUES))

    @property
    def mote_pool(self) -> int:
        """[ruling] Unless the sheet says, a mortal has none, and anyone else has a Solar's."""
        if self.motes is not None:
            return self.motes
        if self.kind in ("mortal", "extra"):
            return 0
        return self.personal_motes + self.peripheral_motes


def begins(name: str, typed: str) -> bool:
    """Whether what a user typed is the start of this name."""
    return bool(typed.strip()) and name.casefold().startswith(typed.strip().casefold())
