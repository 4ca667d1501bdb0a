"""What changes about a character during a fight."""

from dataclasses import dataclass

from mindfray import core
from mindfray.core import ledger
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Fighter(core.Fighter[Sheet]):
    sheet: Sheet
    endurance: int
    carried: int = 0
    """Damage too small to take 1 Endurance, waiting for more."""
    actions: int = 0
    """This round's tally."""
    hidden: bool = False
    tried_sneaking: bool = False
    sneak_roll: int = 0
    """What each enemy must beat, while a sneak is being tried."""
    resting: bool = False
    wounds: int = ledger()
    """Endurance lost to damage that has not been healed."""


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    return Fighter(sheet=sheet, endurance=sheet.endurance)
