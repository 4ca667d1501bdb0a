"""An attack on its way."""

from typing import NamedTuple

from mindfray.core import step
from mindfray.systems.guild.moves import Attack
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter


class Threat(NamedTuple):
    """An attack on its way. The three numbers are the attacker's bonuses."""

    move: Attack
    accuracy: int
    speed: int
    damage: int
    sneaking: bool


@step
def threaten(ask: Ask, attacker: Fighter, move: Attack) -> Threat:
    sheet = attacker.sheet
    accuracy = sheet.intelligence if move.realm == "psychological" else sheet.dexterity
    return Threat(move, accuracy, sheet.quickness, sheet.damage_in(move.realm), attacker.hidden)
