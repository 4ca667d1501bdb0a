"""An attack on its way."""

from typing import NamedTuple

from mindfray.core import step
from mindfray.systems.dream.moves import Attack
from mindfray.systems.dream.pools import attack_terms, pool, style
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.sheet import Virtue


class Threat(NamedTuple):
    """An attack on its way."""

    roll: Roll
    valor: int
    weapon_damage: int
    fewest_dice: int
    soaked_by: Virtue


@step
def threaten(ask: Ask, attacker: Fighter, move: Attack) -> Threat:
    sheet, used = attacker.sheet, style(ask, attacker, move.using)
    roll = pool(
        ask, "Pool", attacker, attack_terms(ask, attacker, used, move.specialty), move, move.split
    )
    fewest = {"one": 1, "none": 0, "essence": sheet.essence}[ask.rulings.minimum_damage]
    return Threat(roll, sheet.valor, used.weapon.damage, fewest, sheet.soaked_by)
