"""What powers and house rules can add to, and what they can cost, restore and drain."""

from mindfray.core import Powers, Resource, Role, Total
from mindfray.systems.exalted.motes import MOTES
from mindfray.systems.exalted.sheet import VIRTUES, titled
from mindfray.systems.mindscape.action import miscellaneous
from mindfray.systems.mindscape.focus import charms_named
from mindfray.systems.mindscape.harm import hurt
from mindfray.systems.mindscape.rulings import Ask, Rulings
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.virtues import virtue_track

TOTALS = (
    Total("pool", "The dice of an attack"),
    Total("attack_successes", "The successes of an attack that is not botched"),
    Total("margin", "What is left after MDV, of an attack with any successes. Above 0, it hits"),
    Total("damage_dice", "The dice of a hit's damage roll"),
    Total("damage_dealt", "The points of damage that a hit deals"),
    Total(
        "mdv_penalty",
        "What an attack takes off its maker's MDV. Lower is better",
        unseen_worth=-0.1,
    ),
    Total("speed", "The ticks that an attack takes. Lower is better", unseen_worth=-0.08),
    Total("join_battle", "The dice of the Join Battle roll"),
    Total("mdv", "Whichever defence meets an attack", Role.TARGET),
    Total("dodge_mdv", "Dodge MDV alone, and a shaper's Heart DV", Role.TARGET),
    Total("parry_mdv", "Parry MDV alone, and a shaper's parry", Role.TARGET),
    Total("soak", "Dice taken off the damage roll of a hit on the fighter", Role.TARGET),
    Total(
        "damage_taken", "The points that a hit on the fighter does. Lower is better", Role.TARGET
    ),
)


def _spend_willpower(ask: Ask, fighter: Fighter, points: int) -> Fighter:
    before = fighter.willpower
    ask.detail(f"{fighter.name}'s Willpower {before} - {points} = {before - points}")
    return fighter.plus(willpower=-points)


def _restore_willpower(ask: Ask, fighter: Fighter, points: int) -> Fighter:
    """[ruling] What was lost as damage comes back first, and the body pays nothing for it."""
    return fighter.plus(willpower=points, lost=-min(points, fighter.lost))


WILLPOWER = Resource[Rulings, Fighter](
    key="willpower",
    help="Temporary Willpower. A cost can't take the last point, and a drain is damage",
    left=lambda ask, fighter: fighter.willpower,
    most=lambda ask, fighter: fighter.sheet.willpower,
    spend=_spend_willpower,
    restore=_restore_willpower,
    drain=lambda ask, fighter, points: hurt(fighter, "willpower", points),
    kept=1,
    worth=1.3,
)


def _track(virtue: str) -> Resource[Rulings, Fighter]:
    """[ruling] Filling a ravished Virtue's track does not cure it."""

    def add(ask: Ask, fighter: Fighter, points: int) -> Fighter:
        return fighter.with_track(virtue, fighter.track(virtue) + points)

    return Resource(
        key=virtue,
        help=f"The {titled(virtue)} track. A cost can't empty it, and a drain can ravish",
        left=lambda ask, fighter: fighter.track(virtue),
        most=lambda ask, fighter: virtue_track(ask, fighter.sheet, virtue),
        spend=lambda ask, fighter, points: add(ask, fighter, -points),
        restore=add,
        drain=lambda ask, fighter, points: hurt(fighter, virtue, points),
        kept=1,
        worth=0.2,
    )


POWERS = Powers[Rulings, Fighter](
    totals=TOTALS,
    resources=(MOTES, WILLPOWER, *map(_track, VIRTUES)),
    act=miscellaneous,
    carried=charms_named,
)
