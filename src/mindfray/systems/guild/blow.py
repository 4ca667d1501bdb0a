"""The attacker's part in an attack: their stats, what they pay, and accuracy."""

from typing import NamedTuple

from mindfray.core import Role, Sum, step
from mindfray.systems.guild.endurance import is_action, take_action
from mindfray.systems.guild.moves import Attack
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.sneaking import reveal
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import bonus_for, stat_dice


class Blow(NamedTuple):
    """An attack on its way."""

    move: Attack
    accuracy_bonus: int
    speed_bonus: int
    damage_bonus: int
    sneaking: bool


@step
def aim(ask: Ask, attacker: Fighter, move: Attack) -> Blow:
    sheet = attacker.sheet
    return Blow(
        move=move,
        accuracy_bonus=sheet.accuracy_in(move.realm),
        speed_bonus=sheet.speed_bonus,
        damage_bonus=sheet.damage_in(move.realm),
        sneaking=attacker.hidden,
    )


@step
def pay_to_attack(ask: Ask, attacker: Fighter, move: Attack) -> Fighter:
    """[ruling] Even an attack that is no action breaks a rest."""
    attacker = reveal(ask, attacker).but(resting=False)
    return take_action(ask, attacker) if is_action(ask, move) else attacker


class AgainstAccuracy(Sum):
    label = "roll against accuracy"


@step
def roll_accuracy(ask: Ask, bonus: int) -> bool:
    """[page] Each point rolled is 10% to hit, and a d10 above that misses. [core] A tie hits."""
    bonus = bonus_for(ask, "Accuracy", bonus, Role.ACTOR)
    points = ask.roll("accuracy", stat_dice(ask, bonus), Role.ACTOR)
    percent = points * ask.figures.percent_per_point
    sides: int = ask.figures.accuracy_die
    highest_hit: int = sides * percent // 100
    return ask.roll("d10", AgainstAccuracy(1, sides), Role.ACTOR) <= highest_hit
