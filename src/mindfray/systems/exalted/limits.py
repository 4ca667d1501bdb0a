"""What the GM can set any Exalted character to."""

from collections.abc import Iterator

from mindfray.systems.exalted.effort import Character
from mindfray.systems.exalted.sheet import VIRTUES, titled


def faults(fighter: Character) -> Iterator[str]:
    sheet = fighter.sheet
    if fighter.motes > sheet.mote_pool:
        yield f"The sheet's motes are {sheet.mote_pool}."
    for virtue in VIRTUES:
        if fighter.channels.count(virtue) > sheet.rating(virtue):
            yield f"{titled(virtue)} has only {sheet.rating(virtue)} channels in a story."
