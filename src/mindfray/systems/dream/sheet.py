"""What an encounter file says about a dreamer."""

from collections.abc import Mapping
from typing import ClassVar, Self

from pydantic import Field, field_validator

from mindfray import core
from mindfray.core import Name, Power, trait
from mindfray.systems.dream.weapons import UNARMED, WEAPONS, Weapon, WeaponFigures, WeaponName
from mindfray.systems.exalted import sheet as exalted
from mindfray.systems.exalted.sheet import HIGHEST_RATING, Ability, Virtue, begins, spelt


class Charm(core.Settings):
    name: Name = Field(description="What moves call it", examples=["Lantern of Waking"])
    cost: int | None = Field(None, ge=0, le=100, description="In motes, if that is known")
    minimum: int | None = Field(
        None, ge=1, le=HIGHEST_RATING, description="Its Ability minimum, if that is known"
    )
    dice: int | None = Field(None, ge=0, le=20, description="Added to its roll, if that is known")
    damage: int = Field(0, ge=0, le=20, description="Dice added to damage")

    @property
    def has_figures(self) -> bool:
        return self.dice is not None or self.damage > 0

    @property
    def price(self) -> int:
        """[ruling] A mote a die, unless its cost is known."""
        return (self.dice or 0) + self.damage if self.cost is None else self.cost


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

    called_with: ClassVar[Mapping[str, str]] = {"charms": "called"}
    """The option that `using NAME` stands for, when it names a Charm with no power."""

    _spelt = field_validator("ability", "weapon", "soaked_by", mode="before")(spelt)

    @property
    def carried(self) -> Weapon:
        """The weapon that it brings into the dream."""
        if isinstance(self.weapon, WeaponFigures):
            return Weapon(**self.weapon.model_dump())
        return WEAPONS[self.weapon] if self.weapon else UNARMED

    def charms_like(self, typed: str) -> list[Charm]:
        """The Charm of that very name, or else all whose names begin so."""
        alike = [charm for charm in self.charms if begins(charm.name, typed)]
        return [charm for charm in alike if is_named(charm, typed.strip())][:1] or alike

    def charm_called(self, typed: str) -> Charm | None:
        alike = self.charms_like(typed)
        return alike[0] if len(alike) == 1 else None

    def with_charm(self, changed: Charm) -> Self:
        charms = tuple(changed if is_named(each, changed.name) else each for each in self.charms)
        return self.with_charms(charms)

    def effect_of(self, charm: Charm) -> Power | None:
        return next((power for power in self.powers if is_named(charm, power.name)), None)

    def charm_costs(self) -> dict[str, int | None]:
        return {charm.name: charm.cost for charm in self.charms}


def is_named(charm: Charm, name: str) -> bool:
    return charm.name.casefold() == name.casefold()
