"""Rest, and the tax that the body pays for it."""

from mindfray.core import step
from mindfray.systems.exalted.dice import counted
from mindfray.systems.mindscape.moves import Rest
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter


@step
def rest(ask: Ask, fighter: Fighter, move: Rest) -> Fighter:
    """[page] Willpower that was lost as damage comes back, at a tax to the body.

    [ruling] Motes come back too, but not Willpower that was spent. A native has no body to tax.
    """
    sheet = fighter.sheet
    before = fighter.willpower
    points = max(0, min(fighter.lost, sheet.willpower - before))
    if points:
        ask.detail(f"{fighter.name}'s Willpower {before} + {points} = {before + points}")
    fighter = fighter.but(
        willpower=before + points,
        lost=0,
        motes=sheet.mote_pool,
        days_barred=max(0, fighter.days_barred - move.days),
    )
    return fighter if sheet.native else _tax_body(ask, fighter, points)


def _tax_body(ask: Ask, fighter: Fighter, points: int) -> Fighter:
    """[page] Nobody knows how badly their body has fared until they return to it."""
    fighter = fighter.plus(restored=points)
    if fighter.out:
        return learn_tax(ask, fighter)
    if points:
        levels = counted(bodily_tax(ask, fighter), "bashing level")
        ask.secret(f"{fighter.name}'s body has paid {levels} so far.")
    return fighter


def bodily_tax(ask: Ask, fighter: Fighter) -> int:
    """[ruling] A bashing level for each point that rest has restored, or for each two."""
    points_per_level = 2 if ask.rulings.bodily_tax == "per_two" else 1
    return fighter.restored // points_per_level


def learn_tax(ask: Ask, fighter: Fighter) -> Fighter:
    if not fighter.restored:
        return fighter
    levels = bodily_tax(ask, fighter)
    ask.detail(f"{fighter.name}'s body has paid {counted(levels, 'bashing level')} for resting.")
    return fighter.plus(bashing=levels).but(restored=0)
