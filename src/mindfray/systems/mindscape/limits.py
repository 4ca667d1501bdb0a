"""What the GM can set a fighter to, and what follows from it."""

from collections.abc import Iterator

from mindfray.systems.exalted import limits as exalted
from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.sheet import VIRTUES, titled
from mindfray.systems.mindscape.grace_table import GRACES
from mindfray.systems.mindscape.graces import best
from mindfray.systems.mindscape.harm import land
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.scenes import full_tracks
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.virtues import can_be_damaged, ravish


def faults(ask: Ask, fighter: Fighter) -> Iterator[str]:
    yield from exalted.faults(fighter)
    full = full_tracks(ask, fighter.sheet)
    for aim in (*VIRTUES, *GRACES):
        if fighter.track(aim) > full.get(aim, 0):
            yield f"The {titled(aim)} track holds {full.get(aim, 0)}."
    if fighter.study > ask.figures.monologue_dice:
        yield f"A Monologue earns {counted(ask.figures.monologue_dice, 'die', 'dice')} at most."
    if fighter.cover > 3:
        yield "A stunt's level is 3 at most."
    if any(harm.aim not in full or harm.points < 1 for harm in fighter.new_harms):
        yield f"Each harm is 1 point or more, to one of these: {', '.join(full)}."


def reckon(ask: Ask, fighter: Fighter) -> Fighter:
    """A track that the GM empties counts as emptied by damage, and at once."""
    if fighter.willpower <= 0:
        return land(ask, fighter)
    for aim in full_tracks(ask, fighter.sheet):
        if fighter.track(aim) or fighter.out:
            continue
        if aim in GRACES:
            fighter = best(ask, fighter, aim)
        elif can_be_damaged(fighter, aim):
            fighter = ravish(ask, fighter, aim)
    return fighter
