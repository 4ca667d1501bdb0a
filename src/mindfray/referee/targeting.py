"""Whom a tactic attacks: the standing foe with the highest score, or the first of equals."""

from typing import Any

from mindfray.core.fighter import Fighter, Sheet
from mindfray.core.system import System
from mindfray.referee.encounter import Answerer
from mindfray.referee.position import Position

OUT_OF_REACH = -(1 << 50)


def targeting_of(system: System, sheet: Sheet) -> str:
    return sheet.targeting or system.tactic(sheet.tactic).targeting


def score(ask: Answerer, foe: Fighter[Any], targeting: str) -> int:
    """How much this foe draws an attack. Anyone within reach draws it more than all who are not."""
    return _appeal(ask, foe, targeting) + (0 if is_within_reach(ask, foe) else OUT_OF_REACH)


def is_within_reach(ask: Answerer, foe: Fighter[Any]) -> bool:
    out_of_reach = ask.encounter.system.out_of_reach
    return not (out_of_reach and out_of_reach(ask, foe))


def names_out_of_reach(ask: Answerer, position: Position) -> list[str]:
    return [each.name for each in position.fighters if not is_within_reach(ask, each)]


def need(ask: Answerer, ally: Fighter[Any]) -> int:
    """How much this ally draws help: the share of their vigour that is gone, in thousandths."""
    vigour = ask.encounter.system.vigour
    whole = vigour(ask, ask.encounter.system.enter(ask, ally.sheet))
    return round(1000 * (1 - vigour(ask, ally) / max(whole, 0.01)))


def _appeal(ask: Answerer, foe: Fighter[Any], targeting: str) -> int:
    """`first` and `random` tell no foes apart."""
    system = ask.encounter.rules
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
