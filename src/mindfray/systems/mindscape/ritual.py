"""The ritual that lets a fighter use the power of the mind."""

from collections.abc import Iterator

from mindfray.core import Deed, step
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter


@step
def perform(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[page] It costs 1 Willpower. [ruling] It needs no time or roll, and lasts the whole visit."""
    cost = ask.figures.ritual_cost
    fighter = fighter.but(ritual=True, willpower=max(0, fighter.willpower - cost))
    ask.detail(f"{fighter.name} spends {cost} Willpower, leaving {fighter.willpower}.")
    return fighter


def objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.ritual:
        yield f"{fighter.name} has already performed the ritual."
    elif fighter.out:
        yield f"{fighter.name} is not in the mindscape."
    elif fighter.willpower < (cost := ask.figures.ritual_cost):
        left = f"only {fighter.willpower}" if fighter.willpower else "no"
        yield f"The ritual costs {cost}, and {fighter.name} has {left} Willpower to spend."
