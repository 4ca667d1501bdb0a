"""What each move on the menu would do: its chance to hit, and its damage."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mindfray.core import Ask
from mindfray.odds.engine.columns import Brancher
from mindfray.odds.engine.packing import DAMAGE, HITS
from mindfray.odds.engine.referee import Referee
from mindfray.odds.engine.tables import Tables
from mindfray.referee.action import Action
from mindfray.referee.encounter import Encounter
from mindfray.referee.notation import spell_action
from mindfray.referee.position import Position


@dataclass(frozen=True)
class Preview:
    """Exact figures for one action, if its target defends by their tactic and nothing else changes first."""

    command: str
    target: str | None
    hit: float
    """The chance that at least one attack lands."""
    mean: float
    damage: dict[int, float]
    """The chance of each total."""


def previews(encounter: Encounter, position: Position, actions: list[Action]) -> list[Preview]:
    tables = Tables(encounter)
    tables.counts_hits = True
    referee = Referee(Brancher(tables), position)
    return [_preview(referee, action) for action in actions]


def _preview(referee: Referee, action: Action) -> Preview:
    crowd = referee.after([action])
    referee.deliver(crowd, action.actor, np.arange(len(crowd)))
    seat = next((target for target in action.targets if target is not None), action.actor)
    targets = referee.fighter(crowd, np.full(len(crowd), seat), np.arange(len(crowd)))
    hits, damage = (referee.numbers(_field, targets, name) for name in (HITS, DAMAGE))
    return Preview(
        spell_action(referee.system, referee.position, action),
        None if seat == action.actor else referee.names[seat],
        hit=min(1.0, float(crowd.chance[hits > 0].sum())),
        mean=float(crowd.chance @ damage),
        damage={int(total): float(crowd.chance[damage == total].sum()) for total in np.unique(damage)},
    )


def _field(ask: Ask[Any], fighter: Any, name: str) -> int:
    return int(getattr(fighter, name))
