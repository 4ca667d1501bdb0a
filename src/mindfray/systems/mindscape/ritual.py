"""The ritual that lets a fighter use the power of the mind."""

from collections.abc import Iterator

from mindfray.core import Deed, step
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter

COST = 1


@step
def perform(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[page] It costs 1 Willpower. [ruling] It needs no time or roll, and lasts the whole visit."""
    fighter = fighter.but(ritual=True, willpower=max(0, fighter.willpower - COST))
    ask.detail(f"{fighter.name} spends {COST} Willpower, leaving {fighter.willpower}.")
    return fighter


def objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.ritual:
        yield f"{fighter.name} has already performed the ritual."
    elif fighter.out:
        yield f"{fighter.name} is not in the mindscape."
    elif fighter.willpower < COST:
        yield f"{fighter.name} has no Willpower to spend."
