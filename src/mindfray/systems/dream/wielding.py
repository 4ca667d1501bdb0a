"""Changing weapons."""

from mindfray.core import step
from mindfray.systems.dream.moves import Conjure, Wield
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.weapons import WEAPONS, Weapon


@step
def arm(ask: Ask, fighter: Fighter, move: Wield | Conjure) -> Fighter:
    """A weapon dreamed up works like one carried in."""
    if isinstance(move, Wield):
        weapon = WEAPONS[move.weapon]
    else:
        weapon = Weapon(
            move.called or "dreamed weapon", move.speed, move.accuracy, move.dmg, move.defence
        )
    ability = {"usual": fighter.ability, "charisma": ""}.get(move.using, move.using)
    if not ability:
        ask.detail(f"{fighter.name} gains nothing from it without an Ability, as in 'using melee'.")
    return fighter.but(weapon=weapon, ability=ability)
