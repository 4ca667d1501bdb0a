"""What is worked out from a sheet."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from mindfray.systems.supermen.charts import doubles, sphere, square
from mindfray.systems.supermen.figures import Figures
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import Sheet


class Profile(NamedTuple):
    combat_roll: int
    pool: int
    mind_dp: int
    mental_vp: int
    physical_vp: int
    base_damage: int
    skin_temper_row: int
    performance_time: int
    endurance: int
    head_dp: int
    resist_death: int


def profile(ask: Ask, sheet: Sheet) -> Profile:
    """Each number as the sheet overrides it, or else by its formula."""
    known: Profile | None = ask.memo.get((Profile, sheet))
    if known is None:
        known = ask.memo[Profile, sheet] = _work_out(ask, sheet)
    return known


def _work_out(ask: Ask, sheet: Sheet) -> Profile:
    mind_dp = _given(sheet.mind_dp, ask.figures.dp_per_newoen * sheet.newoen)  # [page]
    return Profile(
        combat_roll=_given(sheet.combat_roll, combat_roll(ask, sheet.learning)),
        pool=_given(sheet.pool, _combat_pool(ask, sheet)),
        mind_dp=mind_dp,
        mental_vp=most_mental_vp(ask.figures, sheet),
        physical_vp=most_physical_vp(sheet),
        base_damage=_given(sheet.base_damage, _mental_damage(ask, sheet)),
        skin_temper_row=_given(sheet.skin_temper_row, _skin_temper_row(ask, sheet)),
        performance_time=_performance_time(ask, sheet),
        endurance=_given(sheet.endurance, 2 * sheet.constitution + sheet.agility),  # [ruling]
        head_dp=_head_dp(sheet),
        resist_death=_resist_death(mind_dp, sheet.newoen),
    )


def _given(override: int | None, by_formula: int) -> int:
    return by_formula if override is None else override


def combat_roll(ask: Ask, learning: int) -> int:
    """[page] A multiple of Learning, on the Sphere Chart."""
    return sphere(ask.figures.learning_multiple * learning)


def _performance_time(ask: Ask, sheet: Sheet) -> int:
    """[page] The same for everyone, unless a sheet gives its own."""
    is_given = "performance_time" in sheet.model_fields_set
    return sheet.performance_time if is_given else int(ask.figures.performance_time)


def _combat_pool(ask: Ask, sheet: Sheet) -> int:
    """[page] True Agility adds to it, and so do owning the mind and controlling it.

    [ruling] An astral plane has no owner or controller.
    """
    pool: int = sheet.agility // ask.figures.agility_per_pool
    if ask.scene.mode == "mind":
        pool += sheet.owner * ask.figures.owner_pool
        pool += sheet.controller * ask.figures.controller_pool
    return pool


def most_mental_vp(figures: Figures, sheet: Sheet) -> int:
    """[page] Learning, Charisma, and a share each of Newoen and Constitution.

    [ruling] The shares are added before they are rounded down.
    """
    for_newoen = Fraction(sheet.newoen, figures.newoen_per_vp)
    for_constitution = Fraction(sheet.constitution, figures.constitution_per_vp)
    by_formula = sheet.learning + sheet.mental_strength + floor(for_newoen + for_constitution)
    return _given(sheet.mental_vp, by_formula)


def most_physical_vp(sheet: Sheet) -> int:
    """[core] Agility, Strength, and a third each of Learning and Newoen."""
    by_formula = sheet.agility + sheet.strength + (sheet.learning + sheet.newoen) // 3
    return _given(sheet.physical_vp, by_formula)


def _mental_damage(ask: Ask, sheet: Sheet) -> int:
    """[page] A share of Mass on the Doubles Chart, and what Charisma adds.

    [ruling] The Mass is the body's, and Charisma is added after the look-up.
    """
    for_mass = doubles(sheet.mass / ask.figures.mass_divisor)
    return for_mass + damage_for(ask, sheet.mental_strength)


def damage_for(ask: Ask, charisma: int) -> int:
    """[page] A share of Charisma, rounded down."""
    return int(charisma // ask.figures.charisma_per_damage)


def _skin_temper_row(ask: Ask, sheet: Sheet) -> int:
    """[page] Great Newoen adds a row a point. Great Charisma adds rows more slowly, rounded up.

    [ruling] The two add together.
    """
    figures = ask.figures
    for_newoen = max(0, sheet.newoen - figures.temper_newoen)
    great_charisma = max(0, sheet.mental_strength - figures.temper_charisma)
    for_charisma = ceil(great_charisma / figures.charisma_per_row)
    return int(figures.base_temper_row + for_newoen + for_charisma)


def _head_dp(sheet: Sheet) -> int:
    """[core] Three fifths of Body DP, which come from Build and from any Mass over 50 kg."""
    for_mass = square(sheet.mass) - 7 if sheet.mass > 50 else 0
    body_dp = ceil(sheet.build / 5) + for_mass
    return ceil(3 * body_dp / 5)


def _resist_death(mind_dp: int, newoen: int) -> int:
    """[core] A bonus on injury rolls. [ruling] Mind DP take the place of Body DP in it."""
    return doubles(mind_dp + newoen - 14)
