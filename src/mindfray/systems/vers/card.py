"""What is shown: a sheet's figures, a fighter's card, and the harm that outlasts a fight."""

from collections.abc import Iterator

from mindfray.core import Status, Track
from mindfray.systems.vers import ladders
from mindfray.systems.vers.actions import allowance
from mindfray.systems.vers.conditions import skill_penalty
from mindfray.systems.vers.guards import defence, guard_of
from mindfray.systems.vers.ladders import NAMES, TRACKS, free_slots, name_of
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import Sheet
from mindfray.systems.vers.state import Fighter


def derived(ask: Ask, sheet: Sheet) -> dict[str, int]:
    return {"discipline": sheet.discipline, "dodge": sheet.dodge}


def status(ask: Ask, fighter: Fighter) -> Status:
    """Each track's bar is its free slots."""
    slots = ask.figures.slots
    guards = (guard_of(ask, fighter.sheet, track) for track in ("focus", "health"))
    return Status(
        tracks=[
            Track(track.capitalize(), free_slots(fighter.ladder(track), slots), sum(slots))
            for track in TRACKS
        ],
        defences={guard.defence_name: defence(ask, guard) for guard in guards},
        conditions=[*_conditions(fighter), *_notes(ask, fighter)],
    )


def _conditions(fighter: Fighter) -> Iterator[str]:
    for track in TRACKS:
        for name, count in zip(NAMES[track], fighter.ladder(track), strict=True):
            if count:
                yield name if count == 1 else f"{name} x{count}"


def _notes(ask: Ask, fighter: Fighter) -> Iterator[str]:
    if penalty := skill_penalty(ask, fighter):
        yield f"skills -{penalty}"
    if fighter.overcome and not fighter.out:
        actions = allowance(ask, fighter)
        yield f"{'one action' if actions == 1 else f'{actions} actions'} at half speed"
    if any(fighter.pinned):
        yield f"{sum(fighter.pinned)} from the surroundings"
    if fighter.actions:
        yield f"actions taken: {fighter.actions}"


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    """Each track's worst condition, unless a Quick Recovery would clear it."""
    levels = {track: ladders.worst(fighter.ladder(track)) for track in TRACKS}
    return tuple(name_of(track, level) for track, level in levels.items() if level > 1)
