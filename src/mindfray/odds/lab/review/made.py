"""A decision that was made in a fight, and the rivals that it is set beside."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from mindfray.core.moves import Move
from mindfray.odds.batch import timing
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.packing import identity
from mindfray.odds.expert.one_fight import OneFight
from mindfray.odds.lab.decision import Candidate, Decision, which_answer, which_of
from mindfray.referee import autopilot
from mindfray.referee import loop as one_fight
from mindfray.referee.action import Action, takes_turn
from mindfray.referee.encounter import Answerer
from mindfray.referee.interruption import Interruption
from mindfray.referee.position import Position
from mindfray.referee.wording import label_action

_LEAVE_IT = Candidate("", "Not doing it")


@dataclass(frozen=True, kw_only=True)
class _AsItStands(Decision):
    def forks(self, loop: BatchLoop) -> Fights:
        is_unstarted = self.position.stage == "unstarted"
        position = one_fight.at_the_start(self.position) if is_unstarted else self.position
        return loop.cast.fights_at([position])

    def carry_out(self, loop: BatchLoop, forks: Fights) -> None:
        if self.position.stage == "unstarted":
            timing.begin(loop.cast, forks)
        else:
            loop.pass_time(forks)


def as_it_stands(position: Position) -> Decision:
    return _AsItStands(position=position, seat=0, candidates=[_LEAVE_IT])


@dataclass(frozen=True, kw_only=True)
class _Declared(Decision):
    action: Action

    def forks(self, loop: BatchLoop) -> Fights:
        fights = loop.cast.fights_at([self.position])
        fights.actor[:], fights.plan[:] = self.seat, loop.plans.of(self.action)
        return fights

    def carry_out(self, loop: BatchLoop, forks: Fights) -> None:
        loop.act(forks)
        loop.pass_time(forks)


class Mentor(NamedTuple):
    """Whose decisions are the rivals: best play's, an expert's, or else `smart`'s."""

    ask: Answerer
    is_exact: bool = False
    expert: OneFight | None = None


class Contest(NamedTuple):
    played: Decision
    rivals: Decision


@dataclass(frozen=True)
class MoveMade:
    position: Position
    declared: Position
    """As declaring the action left it."""
    action: Action

    @property
    def seat(self) -> int:
        return self.action.actor

    def contest(self, mentor: Mentor) -> Contest | None:
        """None if there was no choice, or the mentor would have done the same."""
        ask, position, seat = mentor.ask, self.position, self.seat
        system = ask.encounter.system
        said = [Candidate("", label_action(system, position, self.action))]
        played = _Declared(position=self.declared, seat=seat, candidates=said, action=self.action)
        if not takes_turn(system, self.action.moves) or seat not in one_fight.ready(ask, position):
            return Contest(played, as_it_stands(position))
        rivals = self._rivals(mentor)
        if [identity(one_fight.declare(ask, position, each)[1]) for each in rivals] == [
            identity(self.action)
        ]:
            return None
        return Contest(played, which_of(ask.encounter, position, rivals))

    def _rivals(self, mentor: Mentor) -> list[Action]:
        if mentor.is_exact:
            return autopilot.menu(mentor.ask, self.position, self.seat)
        if mentor.expert:
            return [mentor.expert.action(self.position, self.seat)]
        return [autopilot.by_tactic(mentor.ask, self.position, self.seat, Random(0))]


@dataclass(frozen=True)
class AnswerMade:
    position: Position
    """From before the entry."""
    stopped: Interruption
    situation: Any
    answer: Move

    @property
    def seat(self) -> int:
        return self.position.seat(self.stopped.chooser.name)

    def contest(self, mentor: Mentor) -> Contest | None:
        """Best play leaves these choices to `smart`."""
        ask, stopped = mentor.ask, self.stopped
        asked = stopped.chooser, self.situation
        if mentor.expert:
            engaged = stopped.position, stopped.fighters
            rival = mentor.expert.answer(ask, *engaged, stopped.choice, *asked)
        else:
            rival = stopped.choice.by_tactic(ask, *asked)
        if rival == self.answer:
            return None
        played, rivals = (
            which_answer(ask.encounter, self.position, replace(stopped, menu=[each]), "")
            for each in (self.answer, rival)
        )
        return Contest(played, rivals)


Made = MoveMade | AnswerMade
