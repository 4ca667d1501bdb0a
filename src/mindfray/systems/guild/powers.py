"""What powers can cost and add to. [ruling] All of it is ours: the post lists no powers."""

from collections.abc import Iterator

from mindfray.core import Invoke, Powers, Resource, Role, Total, step
from mindfray.systems.guild.endurance import (
    check_defeat,
    is_action,
    payment_objections,
    take_action,
)
from mindfray.systems.guild.rulings import Ask, Rulings
from mindfray.systems.guild.sneaking import reveal
from mindfray.systems.guild.state import Fighter

TOTALS = (
    Total("initiative_bonus", "The bonus for speed, when the order is rolled"),
    Total("sneak_bonus", "The bonus for sneaking"),
    Total("notice_bonus", "The bonus for noticing a sneak", Role.TARGET),
    Total("accuracy_bonus", "The bonus for accuracy"),
    Total("speed_bonus", "The attacker's bonus for speed, which a dodge must beat"),
    Total("dodge_bonus", "The dodger's bonus for speed", Role.TARGET),
    Total("damage_bonus", "The bonus for damage"),
    Total("defence_bonus", "The bonus for defence, with or without a block", Role.TARGET),
    Total("net_damage", "Damage dealt, after defence and before any doubling"),
    Total("damage_taken", "A hit's damage, after any doubling. Lower is better", Role.TARGET),
    Total("recovery", "The Endurance that a rest gives back"),
)


def tire(ask: Ask, fighter: Fighter, amount: int) -> Fighter:
    """[ruling] Endurance that a power costs or drains is no wound."""
    before = fighter.endurance
    ask.detail(f"{fighter.name}'s Endurance {before} - {amount} = {before - amount}")
    return check_defeat(ask, fighter.plus(endurance=-amount))


def refresh(ask: Ask, fighter: Fighter, amount: int) -> Fighter:
    """[ruling] Like a rest, it heals no wound."""
    before = fighter.endurance
    ask.detail(f"{fighter.name}'s Endurance {before} + {amount} = {before + amount}")
    return fighter.plus(endurance=amount)


ENDURANCE = Resource[Rulings, Fighter](
    key="endurance",
    help="Both health and stamina. A cost must leave 1",
    left=lambda ask, fighter: fighter.endurance,
    most=lambda ask, fighter: fighter.sheet.endurance,
    spend=tire,
    restore=refresh,
    kept=1,
)


@step
def invoke(ask: Ask, fighter: Fighter, move: Invoke) -> Fighter:
    """[ruling] A power breaks a rest. On a foe it also reveals a sneak, as an attack does."""
    if move.on == "target":
        fighter = reveal(ask, fighter)
    fighter = fighter.but(resting=False)
    return take_action(ask, fighter) if is_action(ask, move) else fighter


def invoke_objections(ask: Ask, fighter: Fighter, move: Invoke) -> Iterator[str]:
    if is_action(ask, move):
        yield from payment_objections(ask, fighter)


POWERS = Powers[Rulings, Fighter](
    totals=TOTALS,
    resources=[ENDURANCE],
    act=invoke,
    objections=invoke_objections,
    attacks_in_a_turn=4,
    stands_for="cast",
)
