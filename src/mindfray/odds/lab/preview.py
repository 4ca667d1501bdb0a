"""What each move on the menu would do: its chance to hit, and its damage."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mindfray.odds.batch.columns import Brancher
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.packing import DAMAGE, HITS
from mindfray.odds.batch.step_tables import StepTables
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer, Encounter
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
    tables = StepTables(encounter)
    tables.counts_hits = True
    loop = BatchLoop(Brancher(tables), position)
    return [_preview(loop, action) for action in actions]


def _preview(loop: BatchLoop, action: Action) -> Preview:
    fights = loop.after([action])
    loop.deliver(fights, action.actor, np.arange(len(fights)))
    seat = next((target for target in action.targets if target is not None), action.actor)
    targets = loop.fighter(fights, np.full(len(fights), seat), np.arange(len(fights)))
    hits, damage = (loop.numbers(_field, targets, name) for name in (HITS, DAMAGE))
    return Preview(
        spell_action(loop.system, loop.position, action),
        None if seat == action.actor else loop.names[seat],
        hit=min(1.0, float(fights.chance[hits > 0].sum())),
        mean=float(fights.chance @ damage),
        damage={
            int(total): float(fights.chance[damage == total].sum()) for total in np.unique(damage)
        },
    )


def _field(ask: Answerer, fighter: Any, name: str) -> int:
    return int(getattr(fighter, name))
