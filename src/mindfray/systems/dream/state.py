"""What changes about a dreamer during a fight."""

from dataclasses import dataclass
from typing import Literal

from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.weapons import UNARMED, Weapon
from mindfray.systems.exalted.effort import (
    Character,
)
from mindfray.systems.exalted.sheet import Ability


@dataclass(frozen=True, kw_only=True)
class Fighter(Character):
    sheet: Sheet
    health: int
    """Permanent Willpower, less damage. What is there to spend is `willpower`."""
    novice: bool = False
    ability: Literal["", Ability] = ""
    """What the fighter attacks with. Empty for bare Charisma."""
    weapon: Weapon = UNARMED

    # The rest lasts for one round.
    turn: Literal["to come", "held", "aborted", "taken"] = "to come"
    kept: int = 0
    """Actions kept back for defence."""
    dodging: bool = False
    """In a full dodge."""
    strain: int = 0
    """The dice that the next defence loses."""
    charmed: str = ""
    """The kind of roll that this round's Charm helps."""
