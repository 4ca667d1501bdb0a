"""Damage: it waits for the end of the tick, and then it lands."""

from mindfray.systems.mindscape.grace_table import GRACES
from mindfray.systems.mindscape.graces import damage_grace
from mindfray.systems.mindscape.leaving import leave, put_out
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter, Harm
from mindfray.systems.mindscape.virtues import damage_virtue


def hurt(target: Fighter, aim: str, points: int) -> Fighter:
    """[core] Actions on one tick are simultaneous, so damage waits for the tick to end."""
    if not points:
        return target
    if aim == "willpower":
        return target.but(new_damage=min(target.new_damage + points, target.sheet.willpower))
    return target.but(new_harms=(*target.new_harms, Harm(aim, points)))


def land(ask: Ask, fighter: Fighter) -> Fighter:
    """[ruling] When the tick ends, new penalties and damage apply, and then people leave.

    So whoever spends their last Willpower completes that action.
    """
    if fighter.new_penalty:
        fighter = fighter.but(penalty=fighter.penalty + fighter.new_penalty, new_penalty=0)
    if fighter.new_damage:
        fighter = _damage_willpower(ask, fighter, fighter.new_damage).but(new_damage=0)
    for harm in fighter.new_harms:
        damage_track = damage_grace if harm.aim in GRACES else damage_virtue
        fighter = damage_track(ask, fighter, harm).but(new_harms=())
    if fighter.willpower <= 0:
        return put_out(ask, fighter)
    if fighter.leaving and not fighter.out:
        ask.say(f"{fighter.name} leaves the fight.")
        return leave(ask, fighter, "withdrawn")
    return fighter


def _damage_willpower(ask: Ask, fighter: Fighter, points: int) -> Fighter:
    """[page] It is no worse than spending Willpower. [ruling] It is counted apart, for rest."""
    before = fighter.willpower
    lost = min(points, before)
    ask.detail(f"{fighter.name}'s Willpower {before} - {lost} = {before - lost}")
    return fighter.plus(willpower=-lost, lost=lost)
