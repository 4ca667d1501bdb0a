"""How long a fight takes at the table. Rolls and hits are counted one fight at a time."""

from math import sqrt
from random import Random
from typing import Any, TypeVar

import numpy as np

from mindfray.core import Choice, Dice, Fighter, Role
from mindfray.core.moves import Move
from mindfray.odds.expert.lessons import experts
from mindfray.odds.expert.one_fight import OneFight
from mindfray.odds.lab.audit.result import Pace
from mindfray.odds.lab.audit.trials import RESULT, TIME, Ring
from mindfray.odds.result import STALEMATE, Z95, is_a_slog, margin_of
from mindfray.referee.action import Action, is_a_blow
from mindfray.referee.autopilot import Pilot, Roller, play_out
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

T = TypeVar("T")
_LONG = 0.9


class _Counter(Roller):
    def __init__(self, encounter: Encounter, seed: int, expert: OneFight | None) -> None:
        super().__init__(encounter, Random(seed))
        self.actions = self.rolls = self.attacks = self.hits = self.wounds = 0
        self._expert, self.has_people = expert, expert is not None
        self._position = Position.before(encounter)
        self._engaged: list[Fighter[Any]] = []

    def begin_action(self, position: Position, action: Action) -> None:
        self.actions += 1
        self._position = position

    def spotlight(self, actor: Fighter[Any] | None, target: Fighter[Any] | None = None) -> None:
        self._engaged = [each for each in (actor, target) if each]

    def announce(self, move: Move) -> None:
        self.attacks += is_a_blow(self.encounter.system, move)

    def roll(self, purpose: str, dice: Dice, by: Role | None = None) -> int:
        self.rolls += dice.count > 0
        return super().roll(purpose, dice, by)

    def hit(self, damage: int) -> None:
        self.hits += 1
        self.wounds += damage > 0

    def choose(self, choice: Choice[T], fighter: Fighter[Any], situation: Any) -> T:
        ask, is_an_expert = self.quietly(), self.encounter.system.is_expert(fighter.sheet)
        if not (self._expert and is_an_expert and choice.arises(ask, fighter, situation)):
            return super().choose(choice, fighter, situation)
        if choice.gm:
            return choice.by_tactic(ask, fighter, situation)
        return self._expert.answer(ask, self._position, self._engaged, choice, fighter, situation)


def pace(ring: Ring, encounter: Encounter, actions: int, seed: int) -> Pace:
    """The ring has watched its fights. Further ones are counted, for about so many actions."""
    ends, clock = ring.as_it_is(), encounter.system.clock
    counter, attacks, wounds = _counted(ring, encounter, actions, seed)
    mean = float(ring.habits.actions.mean())
    stalemate, time = float((ends[:, RESULT] == STALEMATE).mean()), float(ends[:, TIME].mean())
    idle, margin = _idle_attacks(np.array(attacks), np.array(wounds))
    return Pace(
        actions=mean,
        long=int(np.quantile(ring.habits.actions, _LONG)),
        rolls=mean * counter.rolls / max(1, counter.actions),
        time=time,
        unit=clock.unit,
        idle_attacks=idle if counter.attacks and counter.hits else None,
        idle_margin=margin,
        stalemate=stalemate,
        drags=is_a_slog(clock, time),
    )


def _counted(
    ring: Ring, encounter: Encounter, actions: int, seed: int
) -> tuple[_Counter, list[int], list[int]]:
    """Also each fight's attacks, and how many of those dealt damage."""
    start = Position.before(encounter)
    expert = OneFight(encounter, ring.lesson) if ring.lesson else None
    pilots: dict[int, Pilot] = {}
    if expert:
        pilots = dict.fromkeys(experts(encounter, start), expert.action)
    counter, attacks, wounds = _Counter(encounter, seed, expert), [0], [0]
    while max(counter.actions, len(attacks)) < actions:
        play_out(counter, start, pilots)
        attacks.append(counter.attacks)
        wounds.append(counter.wounds)
        ring.budget.spend(0)
    return counter, np.diff(attacks).tolist(), np.diff(wounds).tolist()


def _idle_attacks(attacks: Any, wounds: Any) -> tuple[float, float]:
    """Attacks in one fight are not independent, so the margin goes by how fights differ too."""
    total = max(1, int(attacks.sum()))
    share = min(1.0, float(wounds.sum()) / total)
    between_fights = Z95 * sqrt(((wounds - share * attacks) ** 2).sum()) / total
    return 1 - share, max(between_fights, margin_of(share, total))
