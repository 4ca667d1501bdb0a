"""Taking conditions, what they cost, and going out."""

from collections.abc import Iterator

from mindfray.core import Deed, step
from mindfray.systems.vers import ladders
from mindfray.systems.vers.ladders import (
    CLEAR,
    NAMES,
    PLACES,
    TOP,
    TRACKS,
    Ladder,
    Track,
)
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter

UNCONSCIOUS, YIELDED = "unconscious", "yielded"
DEFEATS: dict[Track, str] = {"focus": "bewildered", "morale": "cowed", "health": UNCONSCIOUS}


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    fighter = Fighter(sheet=sheet)
    for condition in sheet.conditions:
        fighter = afflict(ask.quietly(), fighter, *PLACES[condition])
    return fighter


def level_of(ask: Ask, ndv: int) -> int:
    """The bands are three wide, and an NDV below 0 does nothing."""
    if ndv == 9 and ask.rulings.ndv_nine == "disoriented":
        return 3
    return max(0, min(ndv // 3 + 1, TOP))


def afflict(ask: Ask, fighter: Fighter, track: Track, level: int) -> Fighter:
    """It takes the lowest free slot at its level or above. With no such slot, the fighter is out."""
    ladder = fighter.ladder(track)
    if (placed := ladders.room(ladder, level)) is None:
        ask.say(f"{fighter.name}'s {track.capitalize()} can take no more.")
        return defeat(ask, fighter, DEFEATS[track])
    upgraded = f" (upgraded from {NAMES[track][level - 1]})" if placed > level else ""
    ask.say(f"{fighter.name} is {NAMES[track][placed - 1]}{upgraded}.")
    fighter = fighter.but(**{track: ladders.changed(ladder, placed, 1)})
    return (
        defeat(ask, fighter, DEFEATS[track])
        if placed == TOP and ask.rulings.out_at_level_four
        else fighter
    )


def defeat(ask: Ask, fighter: Fighter, how: str) -> Fighter:
    ask.say(f"{fighter.name} is out: {how}.")
    return fighter.but(out=how, actions=0)


def despair(ask: Ask, fighter: Fighter) -> Fighter:
    """Acting while Distraught raises the worst Morale condition by a level."""
    ask.say(f"Acting while Distraught wears down {fighter.name}'s Morale.")
    level = ladders.worst(fighter.morale)
    if 0 < level < TOP:
        fighter = fighter.but(morale=ladders.changed(fighter.morale, level, -1))
    return afflict(ask, fighter, "morale", level + 1)


@step
def skill_penalty(ask: Ask, fighter: Fighter) -> int:
    """The tracks' penalties add up. They touch only rolls of a skill or an ability."""
    return sum(ladders.penalty(fighter.ladder(track)) for track in TRACKS)


def recoverable(fighter: Fighter, track: Track) -> Ladder:
    """What the surroundings cause stays while the fighter is in them."""
    pinned = fighter.pinned if track == "focus" else CLEAR
    first, second, third, fourth = (
        max(0, a - b) for a, b in zip(fighter.ladder(track), pinned, strict=True)
    )
    return first, second, third, fourth


def remove(ask: Ask, fighter: Fighter, track: Track, level: int, how_many: int = 1) -> Fighter:
    ask.say(
        f"{fighter.name} sheds {NAMES[track][level - 1]}{f' x{how_many}' if how_many > 1 else ''}."
    )
    return fighter.but(**{track: ladders.changed(fighter.ladder(track), level, -how_many)})


def yield_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.out:
        yield f"{fighter.name} is already out."


@step
def give_in(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    return defeat(ask, fighter, YIELDED)
