"""Taking conditions, what they cost, and going out."""

from collections.abc import Iterator

from mindfray.core import Deed, step
from mindfray.systems.vers import ladders
from mindfray.systems.vers.ladders import PLACES, TOP, TRACKS, Ladder, TrackName, name_of
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter

BEWILDERED = "bewildered"
COWED = "cowed"
UNCONSCIOUS = "unconscious"
YIELDED = "yielded"
DEFEATS: dict[TrackName, str] = {"focus": BEWILDERED, "morale": COWED, "health": UNCONSCIOUS}


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    fighter = Fighter(sheet=sheet)
    for condition in sheet.conditions:
        track, level = PLACES[condition]
        fighter = afflict(ask.quietly(), fighter, track, level)
    return fighter


def afflict(ask: Ask, fighter: Fighter, track: TrackName, level: int) -> Fighter:
    """[page] A condition whose level is full is upgraded.

    [ruling] It goes to the first level with room. Pushed past level 4, it puts the fighter out.
    """
    ladder = fighter.ladder(track)
    placed = ladders.room(ladder, level, ask.figures.slots)
    if placed is None:
        ask.say(f"{fighter.name}'s {track.capitalize()} can take no more.")
        return defeat(ask, fighter, DEFEATS[track])
    upgraded = f" (upgraded from {name_of(track, level)})" if placed > level else ""
    ask.say(f"{fighter.name} is {name_of(track, placed)}{upgraded}.")
    fighter = fighter.but(**{track: ladders.changed(ladder, placed, 1)})
    if placed == TOP and ask.rulings.out_at_level_four:
        return defeat(ask, fighter, DEFEATS[track])
    return fighter


@step
def remove(ask: Ask, fighter: Fighter, track: TrackName, level: int, how_many: int = 1) -> Fighter:
    times = f" x{how_many}" if how_many > 1 else ""
    ask.say(f"{fighter.name} sheds {name_of(track, level)}{times}.")
    return fighter.but(**{track: ladders.changed(fighter.ladder(track), level, -how_many)})


def recoverable(fighter: Fighter, track: TrackName) -> Ladder:
    """[page] Focus conditions that the surroundings cause stay while the fighter is in them."""
    if track == "focus":
        return ladders.without(fighter.focus, fighter.pinned)
    return fighter.ladder(track)


@step
def skill_penalty(ask: Ask, fighter: Fighter) -> int:
    """[page] Conditions lower skills.

    [ruling] The tracks' penalties add up. They lower abilities too, but no defence or bare roll.
    """
    for_each = ask.figures.skill_penalties
    return sum(ladders.penalty(fighter.ladder(track), for_each) for track in TRACKS)


def despair(ask: Ask, fighter: Fighter) -> Fighter:
    """[page] Acting while Distraught raises the worst Morale condition by a level.

    [ruling] It leaves its old slot. With no Morale condition, the fighter becomes Unnerved.
    """
    if fighter.out or not ask.figures.despair_levels:
        return fighter
    ask.say(f"Acting while Distraught wears down {fighter.name}'s Morale.")
    level = ladders.worst(fighter.morale)
    raised = level + ask.figures.despair_levels
    if level and raised <= TOP:
        fighter = fighter.but(morale=ladders.changed(fighter.morale, level, -1))
    return afflict(ask, fighter, "morale", raised)


def defeat(ask: Ask, fighter: Fighter, how: str) -> Fighter:
    ask.say(f"{fighter.name} is out: {how}.")
    return fighter.but(out=how, actions=0)


def yield_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.out:
        yield f"{fighter.name} is already out."


@step
def give_in(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[ruling] Anyone may yield."""
    return defeat(ask, fighter, YIELDED)
