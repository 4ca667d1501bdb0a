"""What the GM can set a character to."""

from collections.abc import Iterator

from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter


def faults(ask: Ask, fighter: Fighter) -> Iterator[str]:
    if fighter.carried > 1:
        yield "Only an odd point of damage is carried, so it is 0 or 1."
