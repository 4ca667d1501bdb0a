"""A character in the mindscape."""

from pydantic import Field, field_validator

from mindfray import core
from mindfray.core import Name, trait
from mindfray.systems.exalted import sheet as exalted
from mindfray.systems.exalted.sheet import HIGHEST_RATING, Ability, Virtue, spelt


class Charm(core.Settings):
    name: Name = Field(description="What moves call it", examples=["Whirling Blade"])
    cost: int = Field(0, ge=0, le=100, description="In motes")
    minimum: int = Field(ge=1, le=HIGHEST_RATING, description="Its Ability minimum", examples=[3])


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
    charms: tuple[Charm, ...] = trait(
        "Magic",
        "Physical Charms that add to focus, each with a name, a cost and a minimum",
        (),
        max_length=100,
    )
    graces: Graces | None = trait(
        "Magic", "Its Graces, if shaped: cup, staff, ring, sword and heart", None
    )

    _spelt = field_validator("focus", "ravished", "excellencies", mode="before")(spelt)

    @property
    def is_shaper(self) -> bool:
        return self.graces is not None

    @property
    def doubles_tens(self) -> bool:
        """[core] A 10 is two successes for all but extras."""
        return self.kind != "extra"

    def grace(self, name: str) -> int:
        return getattr(self.graces, name, 0)
