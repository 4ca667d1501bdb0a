"""The attacker's part in an attack: a pool, and the force behind it."""

from typing import NamedTuple

from mindfray.core import step
from mindfray.systems.dream.charms import charm_in_use
from mindfray.systems.dream.moves import Attack
from mindfray.systems.dream.pools import NO_ABILITY, Style, attack_pool, attack_style
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.sheet import Virtue


class Blow(NamedTuple):
    """An attack on its way."""

    pool: Roll
    valor: int
    weapon_damage: int
    minimum_damage: int
    soaked_by: Virtue
    charm_damage: int = 0

    @property
    def base_damage(self) -> int:
        """[page] Valor replaces Strength. [core] A weapon adds its damage."""
        return self.valor + self.weapon_damage + self.charm_damage


@step
def aim(ask: Ask, attacker: Fighter, move: Attack) -> Blow:
    return blow_with(ask, attacker, attack_style(ask, attacker, move.using), move)


def blow_with(ask: Ask, attacker: Fighter, style: Style, move: Attack) -> Blow:
    named = charm_in_use(attacker, move)
    return Blow(
        pool=attack_pool(ask, attacker, style, move),
        valor=attacker.sheet.valor,
        weapon_damage=weapon_damage(ask, attacker, style),
        minimum_damage=minimum_damage(ask, attacker.sheet),
        soaked_by=attacker.sheet.soaked_by,
        charm_damage=named.damage if named else 0,
    )


def weapon_damage(ask: Ask, attacker: Fighter, style: Style) -> int:
    """[page] Having no Ability limits the pool. [ruling] By default, the damage still counts."""
    counts = style.ability != NO_ABILITY or ask.rulings.bare_weapon_damage
    return attacker.weapon.damage if counts else 0


def minimum_damage(ask: Ask, attacker: Sheet) -> int:
    """[core] A hit rolls at least one die, or Essence in dice under Power Combat.

    [ruling] The page names no minimum, so a switch picks one.
    """
    return {"one": 1, "none": 0, "essence": attacker.essence}[ask.rulings.minimum_damage]
