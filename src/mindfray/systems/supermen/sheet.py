"""A character's sheet, and the figures that are worked out from it."""

from collections.abc import Mapping
from functools import cached_property
from math import ceil
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field, model_validator

from mindfray import core
from mindfray.core import trait
from mindfray.systems.supermen.charts import doubles, sphere, square
from mindfray.systems.supermen.rulings import Ask

HIGHEST_SCORE = 500
Score = Annotated[int, Field(ge=1, le=HIGHEST_SCORE)]
Points = Annotated[int, Field(ge=0, le=5000)]


class Figures(NamedTuple):
    """What is worked out from a sheet. `pool` is without the owner's and controller's bonuses."""

    combat_roll: int
    pool: int
    mind_dp: int
    mental_vp: int
    physical_vp: int
    base_damage: int
    skin_temper_row: int
    endurance: int
    head_dp: int
    resist_death: int


def _override(figure: str, **bounds: Any) -> Any:
    return trait("Overrides", f"{figure}, in place of the page's formula", None, **bounds)


class Sheet(core.Sheet):
    learning: Score = trait("Abilities", "The mind's Agility: it sets the Combat Roll", example=14)
    charisma: Score | None = trait(
        "Abilities", "The mind's Strength: it adds damage and VP", None, 13
    )
    newoen: Score = trait("Abilities", "Sets Mind DP", example=14)
    constitution: Score = trait("Abilities", "Adds VP", example=11)
    agility: Score = trait("Abilities", "The body's own: each 10 add 1 to the Pool", example=11)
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
    performance_time: int = trait("Overrides", "Segments that an attack takes", 12, ge=1, le=250)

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

    @cached_property
    def figures(self) -> Figures:
        """Each as the sheet overrides it, or else by its formula."""
        mind_dp = _given(self.mind_dp, self.newoen)  # [page]
        return Figures(
            combat_roll=_given(self.combat_roll, combat_roll(self.learning)),
            pool=_given(self.pool, self.agility // 10),  # [page]
            mind_dp=mind_dp,
            mental_vp=_given(self.mental_vp, _mental_vp(self)),
            physical_vp=_given(self.physical_vp, _physical_vp(self)),
            base_damage=_given(self.base_damage, _mental_damage(self)),
            skin_temper_row=_given(self.skin_temper_row, _skin_temper_row(self)),
            endurance=_given(self.endurance, 2 * self.constitution + self.agility),  # [ruling]
            head_dp=_head_dp(self),
            resist_death=_resist_death(mind_dp, self.newoen),
        )


def _given(override: int | None, by_formula: int) -> int:
    return by_formula if override is None else override


def combat_roll(learning: int) -> int:
    """[page] Twice Learning, on the Sphere Chart."""
    return sphere(2 * learning)


def combat_pool(ask: Ask, sheet: Sheet) -> int:
    """[page] The mind's owner and its controller each add 1.

    [ruling] An astral plane has neither.
    """
    if sheet.pool is not None or ask.scene.mode == "astral":
        return sheet.figures.pool
    return sheet.figures.pool + sheet.owner + sheet.controller


def _mental_vp(sheet: Sheet) -> int:
    """[page] Learning, Charisma, and a third each of Newoen and Constitution.

    [ruling] The thirds are added before they are rounded down.
    """
    return sheet.learning + sheet.mental_strength + (sheet.newoen + sheet.constitution) // 3


def _physical_vp(sheet: Sheet) -> int:
    """[core] Agility, Strength, and a third each of Learning and Newoen."""
    return sheet.agility + sheet.strength + (sheet.learning + sheet.newoen) // 3


def _mental_damage(sheet: Sheet) -> int:
    """[page] A tenth of Mass on the Doubles Chart, and what Charisma adds.

    [ruling] The Mass is the body's, and Charisma is added after the look-up.
    """
    return doubles(sheet.mass / 10) + damage_for(sheet.mental_strength)


def damage_for(charisma: int) -> int:
    """[page] A quarter of Charisma, rounded down."""
    return charisma // 4


def _skin_temper_row(sheet: Sheet) -> int:
    """[page] A row for each point of Newoen over 20, and for each 10 of Charisma over 20, or part.

    [ruling] The two add together.
    """
    for_newoen = max(0, sheet.newoen - 20)
    for_charisma = ceil(max(0, sheet.mental_strength - 20) / 10)
    return for_newoen + for_charisma


def _head_dp(sheet: Sheet) -> int:
    """[core] Three fifths of Body DP, which come from Build and from any Mass over 50 kg."""
    for_mass = square(sheet.mass) - 7 if sheet.mass > 50 else 0
    body_dp = ceil(sheet.build / 5) + for_mass
    return ceil(3 * body_dp / 5)


def _resist_death(mind_dp: int, newoen: int) -> int:
    """[core] A bonus on injury rolls. [ruling] Mind DP take the place of Body DP in it."""
    return doubles(mind_dp + newoen - 14)
