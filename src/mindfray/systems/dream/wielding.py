"""Changing weapons in the dream. [ruling] It costs no action."""

from mindfray.core import step
from mindfray.systems.dream.moves import Conjure, Wield
from mindfray.systems.dream.pools import NO_ABILITY
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.weapons import WEAPONS, Weapon


@step
def wield(ask: Ask, fighter: Fighter, move: Wield) -> Fighter:
    """[page] A weapon dreamed up works like one carried in."""
    return take_up(ask, fighter, WEAPONS[move.weapon], move.using)


@step
def conjure(ask: Ask, fighter: Fighter, move: Conjure) -> Fighter:
    """[page] The Storyteller gives an outlandish weapon its figures."""
    name = move.called or "dreamed weapon"
    weapon = Weapon(name, move.speed, move.accuracy, move.dmg, move.defence)
    return take_up(ask, fighter, weapon, move.using)


def take_up(ask: Ask, fighter: Fighter, weapon: Weapon, using: str) -> Fighter:
    if using == "charisma":
        fighter = fighter.but(ability=NO_ABILITY)
    elif using != "usual":
        fighter = fighter.but(ability=using)
    if fighter.ability == NO_ABILITY:
        gain = "only its damage" if ask.rulings.bare_weapon_damage else "nothing from it"
        ask.detail(f"{fighter.name} gains {gain} without an Ability, as in 'using melee'.")
    return fighter.but(weapon=weapon)
