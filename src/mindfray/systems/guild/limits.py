"""What the GM can set a character to."""

from collections.abc import Iterator

from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter


def faults(ask: Ask, fighter: Fighter) -> Iterator[str]:
    most = ask.figures.damage_per_endurance - 1
    if fighter.carried > most:
        yield f"Only damage too small to take 1 Endurance is carried, so it is at most {most}."
