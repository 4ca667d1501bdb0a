"""What powers can add to, spend and restore in a dream.

[ruling] A power is outside the limit of one Charm a round, as if it were in a Combo.
"""

from mindfray.core import Powers, Resource, Role, Total
from mindfray.systems.dream.charms import carried
from mindfray.systems.dream.rulings import Ask, Rulings
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.waking import regain_willpower
from mindfray.systems.dream.willpower import (
    check_defeat,
    heal,
    most_to_spend,
    willpower_left,
    wound,
)
from mindfray.systems.exalted.motes import MOTES

_IF_IT_IS_ROLLED = 0.002
"""A fresh fighter may not dodge or parry at all, so only a nearly free bonus is worth its price."""

TOTALS = [
    Total("initiative_bonus", "What is added to the initiative die", unseen_worth=0.01),
    Total("pool", "The dice of an attack"),
    Total("attack_successes", "The successes of an attack that is not botched"),
    Total("margin", "The successes that an attack has left after each dodge or parry"),
    Total("damage_dice", "The dice that a hit rolls for damage"),
    Total("damage_dealt", "The damage that a hit has rolled"),
    Total("dodge_pool", "The dice of a dodge", Role.TARGET, _IF_IT_IS_ROLLED),
    Total(
        "dodge_successes",
        "The successes of a dodge that is not botched",
        Role.TARGET,
        _IF_IT_IS_ROLLED,
    ),
    Total("parry_pool", "The dice of a parry", Role.TARGET, _IF_IT_IS_ROLLED),
    Total(
        "parry_successes",
        "The successes of a parry that is not botched",
        Role.TARGET,
        _IF_IT_IS_ROLLED,
    ),
    Total("soak_dice", "The dice that soak takes off the damage roll", Role.TARGET),
    Total("damage_taken", "The damage that a hit does in the end. Lower is better", Role.TARGET),
]


def _lose_willpower(ask: Ask, fighter: Fighter, points: int) -> Fighter:
    before = fighter.willpower
    ask.detail(f"{fighter.name}'s temporary Willpower {before} - {points} = {before - points}")
    spent = fighter.plus(willpower=-points)
    return spent if spent.willpower else check_defeat(ask, spent)


WILLPOWER = Resource[Rulings, Fighter](
    key="willpower",
    help="Temporary Willpower. A cost can't take the last point",
    left=lambda ask, fighter: fighter.willpower,
    most=most_to_spend,
    spend=_lose_willpower,
    restore=regain_willpower,
    kept=1,
    worth=0.5,
)
HEALTH = Resource[Rulings, Fighter](
    key="health",
    help="Health. Losing it is damage, and a cost can't take the last point",
    left=willpower_left,
    most=lambda ask, fighter: fighter.sheet.willpower,
    spend=lambda ask, fighter, damage: check_defeat(ask, wound(ask, fighter, damage)),
    restore=heal,
    kept=1,
    worth=1.6,
)

POWERS = Powers[Rulings, Fighter](
    totals=TOTALS, resources=[MOTES, WILLPOWER, HEALTH], carried=carried, attacks_in_a_turn=2
)
