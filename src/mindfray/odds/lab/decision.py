"""What advice is asked about: a fighter's move, or their answer in the middle of an action."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from mindfray.core import Ticks
from mindfray.odds.batch import timing
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.referee import autopilot
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.interruption import Interruption
from mindfray.referee.notation import spell_action, spell_answer
from mindfray.referee.position import Position
from mindfray.referee.wording import label_action, label_answer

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

    @property
    def side(self) -> int:
        return self.position.sides.index(self.position.fighters[self.seat].side)

    def forks(self, loop: BatchLoop) -> Fights:
        """Where each candidate leads, with the chances. The candidates are the origins."""
        raise NotImplementedError

    def carry_out(self, loop: BatchLoop, forks: Fights) -> None:
        """Take those fights on until somebody is due."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class _WhichMove(Decision):
    actions: Sequence[Action]

    def forks(self, loop: BatchLoop) -> Fights:
        return loop.about_to_take(self.actions, self.position)

    def carry_out(self, loop: BatchLoop, forks: Fights) -> None:
        loop.act(forks)
        loop.pass_time(forks)


@dataclass(frozen=True, kw_only=True)
class _WhichAnswer(Decision):
    stopped: Interruption
    endings: Sequence[Sequence[tuple[Position, float]]]
    """For each answer, the ways that the exchange can end."""

    def forks(self, loop: BatchLoop) -> Fights:
        positions, chances = zip(*chain(*self.endings), strict=True)
        fights = loop.cast.fights_at(positions)
        fights.origin = np.arange(len(self.endings)).repeat([len(each) for each in self.endings])
        fights.chance = np.array(chances)
        fights.time[:] = self.stopped.position.time - self.position.time
        if action := self.stopped.action:
            fights.actor[:], fights.plan[:] = action.actor, loop.plans.of(action)
        return fights

    def carry_out(self, loop: BatchLoop, forks: Fights) -> None:
        if self.stopped.action:
            loop.act(forks, self.stopped.moves_made + 1)
            loop.pass_time(forks)
        else:
            assert isinstance(loop.clock, Ticks)
            forks.fresh[:] = True
            timing.deliver_and_land(loop.cast, forks, loop.clock, self.stopped.seats[0])


def which_answer(
    encounter: Encounter, position: Position, stopped: Interruption, prompt: str
) -> Decision:
    """`position` is from before the entry that has stopped."""
    choice, sheet = stopped.choice, stopped.chooser.sheet
    candidates = [
        Candidate(spell_answer(each, choice.blank), label_answer(choice, each, sheet))
        for each in stopped.menu
    ]
    return _WhichAnswer(
        position=position,
        seat=position.seat(sheet.name),
        candidates=candidates,
        question=prompt,
        stopped=stopped,
        endings=stopped.endings(encounter),
    )


def which_move(encounter: Encounter, position: Position, seat: int, every_target: bool) -> Decision:
    notes = []
    is_narrowed = not every_target and len(position.foes(seat)) > MOST_TARGETS
    if is_narrowed:
        notes.append(f"Only moves on the {MOST_TARGETS} likeliest targets were weighed.")
    most_targets = None if every_target else MOST_TARGETS
    actions = autopilot.menu(Answerer(encounter), position, seat, most_targets)
    return replace(which_of(encounter, position, actions), notes=notes)


def which_of(encounter: Encounter, position: Position, actions: Sequence[Action]) -> Decision:
    system, seat = encounter.system, actions[0].actor
    candidates = [
        Candidate(spell_action(system, position, each), label_action(system, position, each))
        for each in actions
    ]
    return _WhichMove(position=position, seat=seat, candidates=candidates, actions=actions)
