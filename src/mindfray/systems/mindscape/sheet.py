"""A character in the mindscape."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import Field, field_serializer, field_validator, model_validator

from mindfray import core
from mindfray.core import Name, Power, trait
from mindfray.systems.exalted import sheet as exalted
from mindfray.systems.exalted.sheet import HIGHEST_RATING, Ability, Virtue, begins, spelt

SOCIAL_ATTRIBUTES = ("charisma", "manipulation")
SOCIAL_ABILITIES = ("presence", "performance", "investigation")
UNKNOWN = "unknown"
"""How a file says that a Charm's figure is not known."""


class Charm(core.Settings):
    """A figure that is None is unknown, and the GM is asked for it."""

    name: Name = Field(description="What moves call it", examples=["Whirling Blade"])
    cost: int | None = Field(
        None, ge=0, le=100, description="In motes. Left out beside a minimum, it is 0"
    )
    minimum: int | None = Field(
        None, ge=1, le=HIGHEST_RATING, description="Its Ability minimum, if known", examples=[3]
    )

    @model_validator(mode="before")
    @classmethod
    def _read_unknowns(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        given = given | {key: None for key in ("cost", "minimum") if given.get(key) == UNKNOWN}
        return given if given.get("minimum") is None else {"cost": 0} | given

    @field_serializer("cost")
    def _write_cost(self, cost: int | None) -> int | str | None:
        """TOML would leave out a None, and beside a minimum that means 0."""
        return UNKNOWN if cost is None and self.minimum is not None else cost


def _stated(description: str) -> Any:
    return Field(None, ge=0, le=50, description=description)


class Stated(core.Settings):
    """An NPC's figures, each in place of the traits that it would be worked out from."""

    join_battle: int | None = _stated("The dice of its Join Battle roll")
    presence: int | None = _stated("The dice of a direct or a guile attack")
    performance: int | None = _stated("The dice of a display attack")
    investigation: int | None = _stated("Its Investigation pool, which can parry")
    dodge_mdv: int | None = _stated("Its Dodge MDV")
    parry_mdv: int | None = _stated("Its Parry MDV")


class Graces(core.Settings):
    cup: int = Field(0, ge=0, le=HIGHEST_RATING, description="The Grace of Compassion")
    staff: int = Field(0, ge=0, le=HIGHEST_RATING, description="The Grace of Conviction")
    ring: int = Field(0, ge=0, le=HIGHEST_RATING, description="The Grace of Temperance")
    sword: int = Field(0, ge=0, le=HIGHEST_RATING, description="The Grace of Valor")
    heart: int = Field(0, ge=0, le=HIGHEST_RATING, description="The Grace of Willpower")


class Sheet(exalted.Sheet):
    focus: Ability | None = trait("Mindscape", "The Ability that its mental body acts out", None)
    native: bool = trait(
        "Mindscape", "Whether it was born in the mindscape or is bound to it", False
    )
    ritual: bool = trait("Mindscape", "Whether it has already performed the ritual", False)
    ravished: tuple[Virtue, ...] = trait(
        "Mindscape", "Virtues ravished before this fight", (), max_length=4
    )
    excellencies: tuple[Ability, ...] | None = trait(
        "Magic", "The Abilities that it has Excellencies for, if not all", None, max_length=100
    )
    first_only: tuple[Ability, ...] = trait(
        "Magic", "The Abilities that have the First Excellency alone", (), max_length=100
    )
    second_only: tuple[Ability, ...] = trait(
        "Magic", "The Abilities that have the Second Excellency alone", (), max_length=100
    )
    charms: tuple[Charm, ...] = trait(
        "Magic",
        "Its Charms, each with a name and, if they are known, a cost and a minimum",
        (),
        max_length=100,
    )
    graces: Graces | None = trait(
        "Magic", "Its Graces, if shaped: cup, staff, ring, sword and heart", None
    )
    stated: Stated | None = trait(
        "Mindscape", "For an NPC given as figures: its whole pools and its MDVs", None
    )

    called_with: ClassVar[Mapping[str, str]] = {"charms": "charm"}
    """The option that `using NAME` stands for, when it names a Charm with no power."""

    _spelt = field_validator(
        "focus", "ravished", "excellencies", "first_only", "second_only", mode="before"
    )(spelt)

    @model_validator(mode="after")
    def _one_excellency_alone(self) -> Self:
        if both := [ability for ability in self.first_only if ability in self.second_only]:
            raise ValueError(
                f"{both[0]} can't be in both first_only and second_only. "
                "For both Excellencies, list it under excellencies alone"
            )
        return self

    @property
    def is_shaper(self) -> bool:
        return self.graces is not None

    @property
    def doubles_tens(self) -> bool:
        """[core] A 10 is two successes for all but extras."""
        return self.kind != "extra"

    def charm_costs(self) -> dict[str, int | None]:
        return {charm.name: charm.cost for charm in self.charms}

    def charms_called(self, typed: str) -> list[Charm]:
        """The Charm of that very name, or else all whose names begin so."""
        for charm in self.charms:
            if charm.name.casefold() == typed.strip().casefold():
                return [charm]
        return [charm for charm in self.charms if begins(charm.name, typed)]

    def names_in(self, typed: str) -> list[str]:
        """Commas part them, though one Charm's name may hold a comma."""
        if not typed:
            return []
        return [typed] if self.charms_called(typed) else typed.split(",")

    def power_of(self, charm: Charm) -> Power | None:
        """The power of the same name, which is used with the Charm unless it is always on."""
        alike = (each for each in self.powers if each.name.casefold() == charm.name.casefold())
        return next((each for each in alike if each.use != "always"), None)

    def unknowns(self, charm: Charm) -> list[str]:
        """The figures that a Charm lacks. One with a power costs what that does."""
        needed = ["minimum"] if self.power_of(charm) else ["minimum", "cost"]
        return [key for key in needed if getattr(charm, key) is None]

    def with_figures(self, charm: Charm, figures: dict[str, int]) -> Self:
        """The same sheet, once more is known of one of its Charms."""
        learnt = charm.model_copy(update=figures)
        charms = [learnt if each == charm else each for each in self.charms]
        return self.with_charms(charms)

    def has_excellency(self, ability: str) -> bool:
        """Either of the two."""
        if self.excellencies is None:
            return True
        return ability in (*self.excellencies, *self.first_only, *self.second_only)

    def stated_dice(self, attribute: str, ability: str) -> int | None:
        """[ruling] A stated pool stands for Attribute + Ability, with either social Attribute."""
        if self.stated is None:
            return None
        if (attribute, ability) == ("wits", "awareness"):
            return self.stated.join_battle
        if attribute in SOCIAL_ATTRIBUTES and ability in SOCIAL_ABILITIES:
            dice: int | None = getattr(self.stated, ability)
            return dice
        return None

    def dice(self, attribute: str, ability: str) -> int:
        """Attribute + Ability, or the pool that is stated in their place."""
        stated = self.stated_dice(attribute, ability)
        return self.rating(attribute) + self.rating(ability) if stated is None else stated

    def grace(self, name: str) -> int:
        return getattr(self.graces, name, 0)
