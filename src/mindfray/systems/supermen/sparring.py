"""Typical attacks, on which the shared tactics weigh a power. Nothing here is a rule."""

from collections.abc import Iterator
from itertools import product

from mindfray.systems.supermen.actions import time_before_speed
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.quality import Attack
from mindfray.systems.supermen.roll import aptitude, q_for
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, Split

DICE = (4, 9, 12, 17)
"""The middle of each quarter of what the dice can show."""
DEFENSES = {0: 0.7, 1: 0.2, 2: 0.1}
"""A guess at how often an attack meets each Defense."""
Q_ON_ATTACK = 1


def typical_attacks(
    ask: Ask, attacker: Fighter, target: Fighter
) -> Iterator[tuple[Fighter, Fighter, Attack, float]]:
    """Q goes on Attack and Damage alone. Someone who is made quicker attacks more often."""
    brought = aptitude(ask, attacker)
    if brought is None:
        return
    pace = profile(ask, attacker.sheet).performance_time / time_before_speed(ask, attacker)
    for rolled, (defense, how_often) in product(DICE, DEFENSES.items()):
        rolling = attacker.but(q=q_for(ask, brought, rolled))
        split = Split(defense=defense * ask.figures.q_to_defend)
        move = Attack(damage=max(0, rolling.spare_q - Q_ON_ATTACK))
        facing = target.but(split=split, opponent=attacker.name)
        yield rolling, facing, move, pace * how_often / len(DICE)
