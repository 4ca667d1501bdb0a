"""What advice is asked about: a fighter's move, or their answer in the middle of an action."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.referee import autopilot
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.notation import spell_action
from mindfray.referee.position import Position
from mindfray.referee.wording import label_action

MOST_TARGETS = 6


class Candidate(NamedTuple):
    command: str
    label: str
    """The command in the game's words."""


@dataclass(frozen=True, kw_only=True)
class Decision:
    position: Position
    seat: int
    candidates: Sequence[Candidate]
    """What would usually be done comes first."""
    notes: list[str] = field(default_factory=list)
    question: str = ""
    """The prompt, if an action is waiting for this answer."""
    takes: int = 0
    """If the sequels were too many to list, how many were sampled for each candidate."""

    @property
    def side(self) -> int:
        return self.position.sides.index(self.position.fighters[self.seat].side)

    def sequels(self, loop: BatchLoop) -> Fights:
        """Where each candidate leads, with any action yet to be taken. They are the origins."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class WhichMove(Decision):
    actions: Sequence[Action]

    def sequels(self, loop: BatchLoop) -> Fights:
        return loop.about_to_take(self.actions)


@dataclass(frozen=True, kw_only=True)
class WhichAnswer(Decision):
    endings: Sequence[Sequence[tuple[Position, float]]]
    """For each answer, the ways that the waiting action can end, with their chances."""

    def sequels(self, loop: BatchLoop) -> Fights:
        positions, chances = zip(*(way for ways in self.endings for way in ways), strict=True)
        fights = loop.cast.fights_at(positions)
        fights.origin = np.arange(len(self.endings)).repeat([len(ways) for ways in self.endings])
        fights.chance = np.array(chances)
        return fights


def which_move(encounter: Encounter, position: Position, seat: int, every_target: bool) -> Decision:
    system, notes = encounter.system, []
    is_narrowed = not every_target and len(position.foes(seat)) > MOST_TARGETS
    if is_narrowed:
        notes.append(f"Only moves on the {MOST_TARGETS} likeliest targets were weighed.")
    most_targets = None if every_target else MOST_TARGETS
    actions = autopilot.menu(Answerer(encounter), position, seat, most_targets)
    candidates = [
        Candidate(spell_action(system, position, each), label_action(system, position, each))
        for each in actions
    ]
    return WhichMove(
        position=position, seat=seat, candidates=candidates, notes=notes, actions=actions
    )
