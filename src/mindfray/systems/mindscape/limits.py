"""What the GM can set a fighter to, and what follows from it."""

from collections.abc import Iterator

from mindfray.systems.exalted import limits as exalted
from mindfray.systems.exalted.sheet import VIRTUES, titled
from mindfray.systems.mindscape.figures import GRACES
from mindfray.systems.mindscape.graces import damage_grace
from mindfray.systems.mindscape.harm import land
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.scenes import full_tracks
from mindfray.systems.mindscape.state import Fighter, Harm
from mindfray.systems.mindscape.virtues import can_be_damaged, damage_virtue


def faults(ask: Ask, fighter: Fighter) -> Iterator[str]:
    yield from exalted.faults(fighter)
    full = full_tracks(ask, fighter.sheet)
    for aim in (*VIRTUES, *GRACES):
        if fighter.track(aim) > full.get(aim, 0):
            yield f"The {titled(aim)} track holds {full.get(aim, 0)}."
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
            fighter = damage_grace(ask, fighter, Harm(aim, 0))
        elif can_be_damaged(fighter, aim):
            fighter = damage_virtue(ask, fighter, Harm(aim, 0))
    return fighter
