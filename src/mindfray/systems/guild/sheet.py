"""What an encounter file says about a character. [ruling] The post gives no numbers."""

from typing import Annotated, Literal

from pydantic import Field

from mindfray import core
from mindfray.core import Name, trait

Bonus = Annotated[int, Field(ge=0, le=9)]
Realm = Literal["physical", "psychological", "spiritual"]
"""[page] The three realms of damage."""


class Sheet(core.Sheet):
    dexterity: Bonus = trait("Stats", "Bonus for accuracy, speed and sneaking", 4)
    intelligence: Bonus = trait("Stats", "Bonus for spells and speech, and for spotting a sneak", 4)
    damage: Bonus = trait("Stats", "Bonus for damage", 4)
    defence: Bonus = trait("Stats", "Bonus taken off damage", 4)
    endurance: int = trait("Stats", "Both health and stamina", 20, ge=1, le=1000)
    speed: Bonus | None = trait("Stats", "Bonus for speed, if not Dexterity", None)
    allowance: int = trait(
        "Stats", "Actions a round before rushing begins, if not the usual number", 2, ge=1, le=20
    )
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
        "Realms and types", "Damage types that harm it less", (), max_length=20
    )
    vulnerable: tuple[Name, ...] = trait(
        "Realms and types", "Damage types that harm it more", (), max_length=20
    )

    @property
    def speed_bonus(self) -> int:
        """[page] Speed is a Dexterity roll. [ruling] A sheet may give it a bonus of its own."""
        return _given(self.speed, otherwise=self.dexterity)

    def accuracy_in(self, realm: Realm) -> int:
        """[page] Accuracy is a Dexterity roll. [ruling] Spells and speech use Intelligence."""
        return self.intelligence if realm == "psychological" else self.dexterity

    def damage_in(self, realm: Realm) -> int:
        """[ruling] Damage may differ by realm. Psychological damage comes of Intelligence."""
        if realm == "psychological":
            return _given(self.psychological_damage, otherwise=self.intelligence)
        if realm == "spiritual":
            return _given(self.spiritual_damage, otherwise=self.damage)
        return self.damage

    def defence_in(self, realm: Realm) -> int:
        """[ruling] Defence may differ by realm. Psychological defence comes of Intelligence."""
        if realm == "psychological":
            return _given(self.psychological_defence, otherwise=self.intelligence)
        if realm == "spiritual":
            return _given(self.spiritual_defence, otherwise=self.defence)
        return self.defence


def _given(bonus: int | None, otherwise: int) -> int:
    return otherwise if bonus is None else bonus
