"""What an encounter file says about a dreamer."""

from pydantic import Field, field_validator

from mindfray import core
from mindfray.core import Name, trait
from mindfray.systems.dream.weapons import UNARMED, WEAPONS, Weapon, WeaponFigures, WeaponName
from mindfray.systems.exalted import sheet as exalted
from mindfray.systems.exalted.sheet import HIGHEST_RATING, Ability, Virtue, spelt


class Charm(core.Settings):
    name: Name = Field(description="What moves call it", examples=["Lantern of Waking"])
    cost: int | None = Field(None, ge=0, le=100, description="In motes, if that is known")
    minimum: int | None = Field(
        None, ge=1, le=HIGHEST_RATING, description="Its Ability minimum, if that is known"
    )


class Sheet(exalted.Sheet):
    ability: Ability | None = trait("Dream", "What it attacks with, if not bare Charisma", None)
    weapon: WeaponName | WeaponFigures | None = trait(
        "Dream", "A weapon's name, or a table of its speed, accuracy, damage and defence", None
    )
    novice: bool = trait("Dream", "Whether it is new to dream combat", False)
    soaked_by: Virtue = trait(
        "Dream", "The Virtue that answers the feeling behind its attacks", "conviction"
    )
    charm_dice: int = trait(
        "Dream", "Dice that it may buy for an attack, at a mote each", 0, ge=0, le=20
    )
    charms: tuple[Charm, ...] = trait(
        "Dream",
        "Its Charms, each with a name, and perhaps a cost and a minimum",
        (),
        max_length=100,
    )

    _spelt = field_validator("ability", "weapon", "soaked_by", mode="before")(spelt)

    @property
    def carried(self) -> Weapon:
        """The weapon that it brings into the dream."""
        if isinstance(self.weapon, WeaponFigures):
            return Weapon(**self.weapon.model_dump())
        return WEAPONS[self.weapon] if self.weapon else UNARMED
