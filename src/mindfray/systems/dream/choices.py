"""What a defender is asked, and which answers are put forward. The rules are in defence.py."""

from typing import TypeVar

from mindfray.core import Choice, recalled
from mindfray.systems.dream.blow import Blow
from mindfray.systems.dream.defence import can_abort, defence_objections
from mindfray.systems.dream.moves import (
    DODGE,
    DODGE_AND_PARRY,
    NO_DEFENCE,
    PARRY,
    Attack,
    Defence,
    Soak,
)
from mindfray.systems.dream.pools import defence_terms
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.soak import best_virtue, soak_dice, virtue_against
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.willpower import willpower_left
from mindfray.systems.exalted.effort import cost_objections
from mindfray.systems.exalted.sheet import VIRTUES, Virtue

E = TypeVar("E", Attack, Defence)
DICE_TO_A_SUCCESS = 2
"""On average. A channel must give more dice than this to beat buying a success."""


def better_first(ask: Ask, fighter: Fighter) -> list[Defence]:
    """A dodge and a parry, the larger pool first."""
    quietly = ask.quietly()
    dodge = quietly.total("Dodge pool", defence_terms(ask, fighter, "dodge"))
    parry = quietly.total("Parry pool", defence_terms(ask, fighter, "parry"))
    return [PARRY, DODGE] if parry > dodge else [DODGE, PARRY]


def defences(ask: Ask, target: Fighter, blow: Blow) -> list[Defence]:
    if target.dodging:
        return [DODGE]
    if not (target.kept or can_abort(target)):
        return [NO_DEFENCE]
    better, worse = better_first(ask, target)
    willed = {with_willpower(ask, target, better)} - {better}
    if not target.kept:
        return [NO_DEFENCE, better, worse, *willed]
    both = [DODGE_AND_PARRY] if target.kept > 1 else []
    return [better, worse, *both, NO_DEFENCE, *willed]


def with_willpower(ask: Ask, fighter: Fighter, effort: E) -> E:
    """Willpower that damage would take anyway is better spent, all but the last point."""
    if ask.rulings.willpower == "single" or fighter.willpower <= 1:
        return effort
    best = recalled(ask, _best_use_of_willpower, fighter.sheet, fighter.willed, fighter.channels)
    return effort._replace(willpower=best.willpower, channel=best.channel)


def _best_use_of_willpower(
    ask: Ask, sheet: Sheet, willed: bool, channels: tuple[Virtue, ...]
) -> Attack:
    stand_in = Fighter(
        sheet=sheet, health=1, willpower=1, motes=0, willed=willed, channels=channels
    )
    virtue = best_virtue(sheet)
    channelled = [Attack(channel=virtue)] if sheet.rating(virtue) > DICE_TO_A_SUCCESS else []
    uses = (*channelled, Attack(willpower=True))
    return next((use for use in uses if not any(cost_objections(stand_in, use, 0))), Attack())


def ordinary_damage_dice(blow: Blow) -> float:
    """A rule of thumb, before soak: half of the dice succeed, and nothing opposes them."""
    return blow.pool.dice / 2 + blow.pool.bought + blow.base_damage


def in_peril(ask: Ask, target: Fighter, blow: Blow) -> bool:
    """Whether an ordinary roll of this attack would put the target out."""
    soak = soak_dice(ask, target.sheet, virtue_against(ask, target.sheet, blow.soaked_by))
    damage = (ordinary_damage_dice(blow) - soak) / 2
    return damage >= willpower_left(ask, target)


def worth_asking(ask: Ask, target: Fighter, blow: Blow) -> bool:
    """Giving up a turn is always legal before it comes, but is only put forward in peril."""
    return bool(target.kept) or in_peril(ask, target, blow)


def can_hit(ask: Ask, target: Fighter, blow: Blow) -> bool:
    """No action is wasted on an attack that a power turns aside."""
    return not ask.quietly().is_negated()


def soaks(ask: Ask, target: Fighter, blow: Blow) -> list[Soak]:
    usual = virtue_against(ask, target.sheet, blow.soaked_by)
    others = [Soak(virtue) for virtue in VIRTUES if virtue != usual]
    return [Soak(usual), *others]


def never(ask: Ask, target: Fighter, blow: Blow) -> bool:
    return False


DEFEND = Choice(
    "defend",
    "Dodge, parry or do nothing?",
    NO_DEFENCE,
    defences,
    defence_objections,
    pressing=worth_asking,
    label="defence",
    arises=can_hit,
)
SOAK = Choice(
    "soak", "Which Virtue answers this attack?", Soak(), soaks, pressing=never, label="soak"
)
