"""Rest, and its price."""

from typing import Annotated, NamedTuple

from mindfray.core import Option, step
from mindfray.systems.exalted.dice import counted
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter


class Rest(NamedTuple):
    days: Annotated[int, Option("The days that pass", most=365)] = 1


def tax(ask: Ask, fighter: Fighter) -> int:
    """The bashing levels that the body has taken without the fighter's knowing."""
    return fighter.restored // (2 if ask.rulings.bodily_tax == "per_two" else 1)


def _learn_tax(ask: Ask, fighter: Fighter) -> Fighter:
    if not fighter.restored:
        return fighter
    levels = tax(ask, fighter)
    ask.detail(f"{fighter.name}'s body has paid {counted(levels, 'bashing level')} for resting.")
    return fighter.plus(bashing=levels).but(restored=0)


@step
def rest(ask: Ask, fighter: Fighter, move: Rest) -> Fighter:
    """Willpower lost as damage comes back, and the body pays. Willpower that was spent does not."""
    points = max(0, min(fighter.lost, fighter.sheet.willpower - fighter.willpower))
    if points:
        ask.detail(
            f"{fighter.name}'s Willpower {fighter.willpower} + {points} = {fighter.willpower + points}"
        )
    fighter = fighter.plus(willpower=points).but(
        lost=0, motes=fighter.sheet.mote_pool, days_barred=max(0, fighter.days_barred - move.days)
    )
    if fighter.sheet.native:  # It has no body outside.
        return fighter
    fighter = fighter.plus(restored=points)
    if fighter.out:
        return _learn_tax(ask, fighter)
    if points:
        ask.secret(
            f"{fighter.name}'s body has paid {counted(tax(ask, fighter), 'bashing level')} so far."
        )
    return fighter
