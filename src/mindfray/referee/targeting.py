"""Whom a tactic attacks: the standing foe with the highest score, or the first of equals."""

from typing import Any

from mindfray.core.fighter import Fighter, Sheet
from mindfray.core.system import System
from mindfray.referee.encounter import Answerer


def targeting_of(system: System, sheet: Sheet) -> str:
    return sheet.targeting or system.tactic(sheet.tactic).targeting


def score(ask: Answerer, foe: Fighter[Any], targeting: str) -> int:
    """How much this foe draws an attack. `first` and `random` tell no foes apart."""
    system = ask.encounter.system
    match targeting:
        case "first" | "random":
            return 0
        case "weakest":
            return -round(1000 * system.vigour(ask, foe))
        case "dangerous":
            return round(1000 * system.threat(ask, foe))
        case "best":  # The most harm prevented for the least work.
            return round(1000 * system.threat(ask, foe) / max(system.vigour(ask, foe), 0.01))
        case name:
            return int(foe.name == name)
