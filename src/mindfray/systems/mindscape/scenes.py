"""From one scene to the next."""

from mindfray.core import Deed, step
from mindfray.systems.mindscape.harm import land, refilled
from mindfray.systems.mindscape.leaving import _at_ease, _exit
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    fighter = Fighter(
        sheet=sheet,
        willpower=sheet.starting_willpower,
        motes=sheet.mote_pool,
        ritual=sheet.ritual,
        ravished=frozenset(sheet.ravished),
    )
    return land(ask, refilled(ask, fighter))


def depart(ask: Ask, fighter: Fighter) -> Fighter:
    return _exit(ask, fighter if fighter.out else land(ask, fighter), "left")


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """Tracks refill. Ravishing stays, and so does lost Willpower."""
    fighter = fighter if fighter.out else land(ask, fighter)
    return refilled(ask, _at_ease(fighter)).but(shielded=False)


def begin_scene(ask: Ask, fighter: Fighter) -> Fighter:
    kept_out = fighter.out in ("left", "comatose") or fighter.days_barred or fighter.willpower <= 0
    return fighter if kept_out else fighter.but(out="")


@step
def new_story(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} can channel every Virtue afresh.")
    return fighter.but(channels=())
