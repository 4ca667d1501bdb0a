"""The ritual."""

from collections.abc import Iterator

from mindfray.core import Deed, step
from mindfray.systems.mindscape.moves import RITUAL
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter


def ritual_objections(ask: Ask, fighter: Fighter, move: Deed = RITUAL) -> Iterator[str]:
    if fighter.ritual:
        yield f"{fighter.name} has already performed the ritual."
    elif fighter.out:
        yield f"{fighter.name} is not in the mindscape."
    elif fighter.willpower <= 0:
        yield f"{fighter.name} has no Willpower to spend."


@step
def ritual(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    fighter = fighter.but(ritual=True, willpower=max(0, fighter.willpower - 1))
    ask.detail(f"{fighter.name} spends 1 Willpower, leaving {fighter.willpower}.")
    return fighter
