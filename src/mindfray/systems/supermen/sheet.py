"""A character's sheet."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from mindfray import core
from mindfray.core import trait

HIGHEST_SCORE = 500
Score = Annotated[int, Field(ge=1, le=HIGHEST_SCORE)]
Points = Annotated[int, Field(ge=0, le=5000)]


def _override(figure: str, **bounds: Any) -> Any:
    return trait("Overrides", f"{figure}, in place of the page's formula", None, **bounds)


class Sheet(core.Sheet):
    learning: Score = trait("Abilities", "The mind's Agility: it sets the Combat Roll", example=14)
    charisma: Score | None = trait(
        "Abilities", "The mind's Strength: it adds damage and VP", None, 13
    )
    newoen: Score = trait("Abilities", "Sets Mind DP", example=14)
    constitution: Score = trait("Abilities", "Adds VP", example=11)
    agility: Score = trait("Abilities", "The body's own: it adds to the Pool", example=11)
    strength: Score = trait("Abilities", "The body's own, for physical VP", example=10)
    active_charisma: Score | None = trait(
        "Abilities", "A Special's, if charisma is not given", None
    )
    normal_charisma: Score | None = trait("Abilities", "A Normal's, if charisma is not given", None)
    special: bool = trait("Abilities", "Whether this is a Special rather than a Normal", False)

    mass: float = trait("Body", "In kilograms: it adds damage", example=70, gt=0, le=1e9)
    build: Score = trait("Body", "For Head DP", 10)
    endurance: Points | None = trait(
        "Body", "EP. Our placeholder is 2 x Constitution + Agility", None, 33
    )
    ignore_damage: Points = trait("Body", "Mental damage taken off each hit", 0)

    owner: bool = trait("This fight", "Whether the fight is in this fighter's own mind", False)
    controller: bool = trait("This fight", "Whether this fighter controls that mind", False)
    vp_lost: Points = trait("This fight", "VP already lost, in body or mind", 0)
    surprise: Points = trait("This fight", "Segments lost to surprise", 0)
    hurry: Points = trait("This fight", "How many of those are cut short, at -1 each on rolls", 0)

    combat_roll: int | None = _override("Combat Roll", ge=0, le=100)
    pool: int | None = _override("The whole Pool", ge=-100, le=100)
    mind_dp: Points | None = _override("Mind DP")
    mental_vp: Points | None = _override("Mental VP")
    physical_vp: Points | None = _override("Physical VP")
    base_damage: Points | None = _override("Damage")
    skin_temper_row: Points | None = _override("Skin Temper row")
    performance_time: int = trait(
        "Overrides", "Segments that an action takes. Left out, it is the figure", 12, ge=1, le=250
    )

    aliases: ClassVar[Mapping[str, str]] = {"ep": "endurance", "endurance_points": "endurance"}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.mental_strength:
            fitting = (
                "active_charisma for a Special" if self.special else "normal_charisma for a Normal"
            )
            raise ValueError(f"charisma is required, or else {fitting} (see the key 'special')")
        if self.hurry > self.surprise:
            raise ValueError(
                f"hurry can't cut {self.hurry} segments from a surprise of {self.surprise}"
            )
        return self

    @property
    def mental_strength(self) -> int:
        """[page] Charisma replaces Strength: usually a Special's Active, and a Normal's Normal."""
        usual = self.active_charisma if self.special else self.normal_charisma
        return self.charisma or usual or 0
