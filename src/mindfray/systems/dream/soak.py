"""The Virtue that soaks."""

from mindfray.systems.dream.blow import Threat
from mindfray.systems.dream.moves import Soak
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.exalted.sheet import VIRTUES, Virtue


def soaking_virtue(ask: Ask, sheet: Sheet, threat: Threat, soak: Soak) -> Virtue:
    if soak.virtue == "best" or (soak.virtue == "usual" and ask.rulings.soak == "best"):
        return max(VIRTUES, key=sheet.rating)
    return threat.soaked_by if soak.virtue == "usual" else soak.virtue
