"""A character, and the rulings that fill the post's gaps."""

from typing import Annotated, Literal

from pydantic import Field

from mindfray import core
from mindfray.core import Name, trait

Bonus = Annotated[int, Field(ge=0, le=9)]
Realm = Literal["physical", "psychological", "spiritual"]


class Sheet(core.Sheet):
    dexterity: Bonus = trait("Stats", "Bonus for accuracy, speed and sneaking", 4)
    intelligence: Bonus = trait("Stats", "Bonus for spells and speech, and for spotting a sneak", 4)
    damage: Bonus = trait("Stats", "Bonus for damage", 4)
    defence: Bonus = trait("Stats", "Bonus taken off damage", 4)
    endurance: int = trait("Stats", "Both health and stamina", 20, ge=1, le=1000)
    speed: Bonus | None = trait("Stats", "Bonus for speed, if not Dexterity", None)
    allowance: int = trait("Stats", "Actions a round before rushing begins", 2, ge=1, le=20)
    psychological_damage: Bonus | None = trait(
        "Realms and types", "Bonus for psychological damage, if not Intelligence", None
    )
    psychological_defence: Bonus | None = trait(
        "Realms and types", "Bonus for psychological defence, if not Intelligence", None
    )
    spiritual_damage: Bonus | None = trait(
        "Realms and types", "Bonus for spiritual damage, if not Damage", None
    )
    spiritual_defence: Bonus | None = trait(
        "Realms and types", "Bonus for spiritual defence, if not Defence", None
    )
    ethereal: bool = trait("Realms and types", "Whether spiritual damage harms it", False)
    resists: tuple[Name, ...] = trait(
        "Realms and types", "Damage types that it halves", (), max_length=20
    )
    vulnerable: tuple[Name, ...] = trait(
        "Realms and types", "Damage types that it doubles", (), max_length=20
    )

    @property
    def quickness(self) -> int:
        return _first(self.speed, self.dexterity)

    def damage_in(self, realm: Realm) -> int:
        if realm == "psychological":
            return _first(self.psychological_damage, self.intelligence)
        return _first(self.spiritual_damage, self.damage) if realm == "spiritual" else self.damage

    def defence_in(self, realm: Realm) -> int:
        if realm == "psychological":
            return _first(self.psychological_defence, self.intelligence)
        return (
            _first(self.spiritual_defence, self.defence) if realm == "spiritual" else self.defence
        )


def _first(given: int | None, otherwise: int) -> int:
    return otherwise if given is None else given
