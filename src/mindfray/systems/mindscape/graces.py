"""A shaper under attack by shaping: defences, soak, the Graces' tracks and defeat.

The [core] rules here come from one player's template, and are the least certain of all.
"""

from math import ceil

from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape.focus import focus
from mindfray.systems.mindscape.grace_table import GRACES, VIRTUE_OF, row_of
from mindfray.systems.mindscape.leaving import leave
from mindfray.systems.mindscape.mdv import DV
from mindfray.systems.mindscape.moves import Defence
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter, Harm
from mindfray.systems.mindscape.virtues import mark_track


def shaped_graces(sheet: Sheet) -> list[str]:
    """Those that can attack."""
    return [grace for grace in GRACES if sheet.grace(grace)]


def shaping_dvs(ask: Ask, sheet: Sheet, grace: str, defence: Defence) -> list[DV]:
    return [heart_dv(sheet, defence), grace_parry(ask, sheet, grace, defence)]


def heart_dv(sheet: Sheet, defence: Defence) -> DV:
    """[core] Half of Dodge + Essence + half of Willpower.

    [ruling] Both halves round up, and a specialty counts.
    """
    specialty = sheet.specialty("dodge", defence.specialty)
    total = sheet.dodge + specialty + sheet.essence + ceil(sheet.willpower / 2)
    return DV(ceil(total / 2), "willpower", "dodge", "Dodge MDV")


def grace_parry(ask: Ask, sheet: Sheet, grace: str, defence: Defence) -> DV:
    """[core] Half of the Grace's Attribute + its best Ability + weapon defence.

    [ruling] It rounds up, and focus and a specialty count.
    """
    row = row_of(ask, grace)
    ability = row.ability(sheet)
    total = sheet.dice(row.attack, ability) + row.defence
    total += focus(ask, sheet, defence) + sheet.specialty(ability, defence.specialty)
    return DV(ceil(total / 2), row.attack, ability)


def soak(ask: Ask, sheet: Sheet, grace: str) -> int:
    """[core] An Attribute + Willpower. [ruling] Someone without Graces has no soak."""
    if not sheet.is_shaper:
        return 0
    return sheet.rating(row_of(ask, grace).soak) + sheet.willpower


def grace_track(sheet: Sheet, grace: str) -> int:
    """[core] A Grace's track is as long as the Virtue + the Grace."""
    return sheet.rating(VIRTUE_OF[grace]) + sheet.grace(grace)


def damage_grace(ask: Ask, fighter: Fighter, harm: Harm) -> Fighter:
    """[core] Each Grace has its own kind of defeat. [ruling] It puts a shaper out of the fight."""
    grace = harm.aim
    fighter = mark_track(ask, fighter, harm)
    return fighter if fighter.track(grace) else best(ask, fighter, grace)


def best(ask: Ask, fighter: Fighter, grace: str) -> Fighter:
    defeat = row_of(ask, grace).defeat
    ask.say(f"{fighter.name} is defeated by the {titled(grace)}, and is {defeat}.")
    return leave(ask, fighter.but(bested=fighter.bested | {grace}), defeat)
