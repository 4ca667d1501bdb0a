"""What the GM can set a fighter to, and what follows from it."""

from collections.abc import Iterator

from mindfray.systems.vers import ladders
from mindfray.systems.vers.conditions import DEFEATS, defeat
from mindfray.systems.vers.ladders import HOW_TO_SET, TOP, TRACKS, held
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.state import Fighter


def faults(ask: Ask, fighter: Fighter) -> Iterator[str]:
    slots = ask.figures.slots
    if any(any(ladders.without(fighter.ladder(track), slots)) for track in TRACKS):
        yield f"A track {HOW_TO_SET}, and {','.join(map(str, slots))} is the most."
    if any(ladders.without(fighter.pinned, fighter.focus)):
        yield "Each condition in pinned must be held in focus too."


def reckon(ask: Ask, fighter: Fighter) -> Fighter:
    for track in TRACKS:
        if held(fighter.ladder(track), TOP) and ask.rulings.out_at_level_four:
            return defeat(ask, fighter, DEFEATS[track])
    return fighter
