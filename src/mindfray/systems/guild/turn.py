"""A turn as a whole: speed, sneaking, and what may go together."""

from collections.abc import Iterator

from mindfray.core import (
    Moves,
)
from mindfray.systems.guild.attack import (
    is_action,
)
from mindfray.systems.guild.moves import REST, Attack
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import stat


def speed(ask: Ask, fighter: Fighter) -> int:
    return ask.roll("speed", stat(ask, fighter.sheet.quickness))


def turn_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    if sum(isinstance(move, Attack) and not is_action(ask, move) for move in moves) > 1:
        yield "Only one spell or speech can attack in a turn."
    if REST in moves and len(moves) > 1:
        yield "Resting takes the whole turn."
