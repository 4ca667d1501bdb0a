"""What is shown of a fighter."""

from mindfray.core import Status, Track
from mindfray.systems.vers import conditions, ladders
from mindfray.systems.vers.ladders import NAMES, SLOTS, TRACKS
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.state import Fighter


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    """Each track's worst condition, unless a Quick Recovery would clear it."""
    levels = {track: ladders.worst(fighter.ladder(track)) for track in TRACKS}
    return tuple(NAMES[track][level - 1] for track, level in levels.items() if level > 1)


def status(ask: Ask, fighter: Fighter) -> Status:
    """Each track's bar is its free slots."""
    seen = [
        name + (f" x{held}" if held > 1 else "")
        for track in TRACKS
        for name, held in zip(NAMES[track], fighter.ladder(track), strict=True)
        if held
    ]
    penalty = conditions.skill_penalty(ask, fighter)
    notes = {
        f"skills -{penalty}": penalty,
        "one action at half speed": fighter.overcome and not fighter.out,
        f"{sum(fighter.pinned)} from the surroundings": any(fighter.pinned),
        f"actions taken: {fighter.actions}": fighter.actions,
    }
    return Status(
        tracks=[
            Track(each.capitalize(), sum(SLOTS) - sum(fighter.ladder(each)), sum(SLOTS))
            for each in TRACKS
        ],
        defences={"Discipline": fighter.sheet.discipline, "Dodge": fighter.sheet.dodge},
        conditions=seen + [note for note, holds in notes.items() if holds],
    )
