"""What each move on the menu would do: its chance to hit, and its damage."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mindfray.odds.batch import timing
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
    """Exact figures for one action, if its targets defend by their tactics."""

    command: str
    target: str | None
    hit: float
    """The chance that at least one attack lands."""
    mean: float
    damage: dict[int, float]
    """The chance of each total, over all its targets."""


def previews(encounter: Encounter, position: Position, actions: list[Action]) -> list[Preview]:
    tables = StepTables(encounter)
    tables.counts_hits = True
    loop = BatchLoop(Brancher(tables), position)
    return [_preview(loop, action) for action in actions]


def _preview(loop: BatchLoop, action: Action) -> Preview:
    fights = loop.after([action])
    timing.deliver(loop.cast, fights, np.arange(len(fights)))
    seats = sorted({seat for seat in action.targets if seat is not None}) or [action.actor]
    cells = fights.cells(np.array(seats)[:, None], np.arange(len(fights)))
    targets = fights.at(cells.reshape(-1))
    hits = loop.ask.numbers(_field, targets, HITS).reshape(cells.shape).sum(axis=0)
    damage = loop.ask.numbers(_field, targets, DAMAGE).reshape(cells.shape).sum(axis=0)
    return Preview(
        spell_action(loop.system, loop.position, action),
        None if action.target is None else loop.cast.names[action.target],
        hit=min(1.0, float(fights.chance[hits > 0].sum())),
        mean=float(fights.chance @ damage),
        damage={
            int(each): float(fights.chance[damage == each].sum()) for each in np.unique(damage)
        },
    )


def _field(ask: Answerer, fighter: Any, name: str) -> int:
    return int(getattr(fighter, name))
