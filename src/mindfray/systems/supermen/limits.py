"""What the GM can set a fighter to, and what follows from it."""

from collections.abc import Iterator

from mindfray.systems.supermen.gaining import with_pr
from mindfray.systems.supermen.injury import knock_out
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter


def faults(ask: Ask, fighter: Fighter) -> Iterator[str]:
    full = profile(ask, fighter.sheet)
    most_vp = max(full.mental_vp, full.physical_vp, fighter.sheet.vp_lost)
    if fighter.vp_lost > most_vp:
        yield f"There are only {most_vp} VP to lose. Further damage comes off dp."
    if fighter.surprise and (fighter.q is not None or fighter.split):
        yield f"It is too late to lose {fighter.surprise} segments before rolling. Set due instead."
    if fighter.opponent and not fighter.split:
        yield "There is no action under way to have an opponent."
    if fighter.q is not None and fighter.split:
        yield "A roll's Q is either waiting to be divided or split, and can't be both."


def reckon(ask: Ask, fighter: Fighter) -> Fighter:
    return knock_out(ask, fighter) if fighter.dp < 0 else with_pr(ask, fighter)
