"""Best play by both sides, over the system's menu of moves.

A win scores 1, a loss -1, and a draw or stalemate 0. Every state is one fighter's decision, so moves on one
tick are taken in turn, each seeing the last. Choices inside an exchange are left to the fighters' tactics.
"""

from typing import Any

import numpy as np

from mindfray.core import Ask, Moves
from mindfray.core.errors import TooLarge
from mindfray.core.system import OPTIMAL
from mindfray.odds.budget import Budget, Progress
from mindfray.odds.engine import endings
from mindfray.odds.engine.columns import Brancher, Cells
from mindfray.odds.engine.crowd import Crowd
from mindfray.odds.engine.index import Floats, Growing, Ints, spread
from mindfray.odds.engine.referee import Referee, declared
from mindfray.odds.engine.tables import Kind, Tables
from mindfray.odds.explore import States, without_ledgers
from mindfray.referee.action import Action
from mindfray.referee.autopilot import aimed, offer
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position


def solve(
    encounter: Encounter,
    position: Position,
    budget: Budget,
    openings: list[Action] | None = None,
    progress: Progress | None = None,
) -> "Game":
    """Raises TooLarge unless there are two sides and the game fits its budget."""
    if len({position.fighters[seat].side for seat in position.standing}) > 2:
        raise TooLarge("it has more than two sides")
    return without_ledgers(encounter, budget, lambda tables: Game(tables, position, openings or [], progress))


class Game:
    """A solved fight. An *option* is one target and plan open to the actor in one state."""

    def __init__(self, tables: Tables, position: Position, openings: list[Action], progress: Progress | None) -> None:
        self.tables = tables
        self._referee = referee = Referee(Brancher(tables), position)
        self._states = States(referee)
        self._state, self._actor, self._target, self._plan = Growing(), Growing(), Growing(), Growing()
        start = referee.after(openings) if openings else referee.start()
        if openings:
            referee.pass_time(start)
        self._states.open_if_certain(start)
        self._states.arrive(start)
        self._first = self._states.edges()
        while len(crowd := self._states.unexplored(progress)):
            self._try_every_option(crowd)
        self._results = endings.results(referee, self._states.crowd(np.arange(len(self._states))))
        self._settle()

    def __len__(self) -> int:
        return len(self._states)

    def chances(self, side: int) -> Floats:
        """A side's chance of winning after each opening, if both sides then play their best."""
        wins = self._solver.worth(self._best, (self._results == side).astype(np.float64))
        return np.bincount(self._first.origin, self._first.chance * wins[self._first.state]).clip(0, 1)

    def best_action(self, position: Position, seat: int) -> Action | None:
        """The best action in a position, if the game reaches it with this seat to move."""
        if [f.sheet for f in position.fighters] != [f.sheet for f in self._referee.position.fighters]:
            return None
        (state,) = self._states.find(Referee(self._referee.ask, position).start())
        if state < 0 or self._actor.array[best := self._best[state]] != seat:
            return None
        plan = self.tables.values[self._plan.array[best]]
        return aimed(Ask(self.tables.encounter), seat, int(self._target.array[best]), plan)

    def policy(self, crowd: Crowd, rows: Ints) -> None:
        """Put the best option in place of the tactic's, wherever the actor's tactic is `optimal`."""
        optimal = np.array([fighter.sheet.tactic == OPTIMAL for fighter in self._referee.position.fighters])
        if len(rows := rows[optimal[crowd.actor[rows]]]):
            best = self._best[self._states.find(crowd.take(rows))]
            crowd.target[rows], crowd.plan[rows] = self._target.array[best], self._plan.array[best]

    def _try_every_option(self, crowd: Crowd) -> None:
        referee = self._referee
        rows = referee.call_up(crowd)
        rows = rows[~crowd.opening[rows]]  # The others have one option, which is to let the dice fall.
        idle = crowd.take(np.setdiff1d(np.arange(len(crowd)), rows))
        lanes, seats = np.nonzero(referee.foes(crowd)[:, rows].T)
        crowd = crowd.take(rows[lanes])
        crowd.target, rows = seats, np.arange(len(crowd))
        if len(rows):
            actors = referee.fighter(crowd, crowd.actor, rows)
            menus = referee.certain(_plans, actors, referee.glimpse(crowd, rows))
            lanes, places = spread(np.zeros_like(rows), referee.numbers(_size, menus))
            crowd = crowd.take(lanes)
            crowd.plan = referee.certain(_pick, Cells(Kind.VALUE, menus.ids[lanes]), Cells(Kind.NUMBER, places)).ids
        crowd = Crowd.joined([crowd, idle])
        first = len(self._state)
        for kept, column in zip(
            (self._state, self._actor, self._target, self._plan),
            (crowd.origin, crowd.actor, crowd.target, crowd.plan),
            strict=True,
        ):
            kept.extend(column)
        crowd.origin = np.arange(first, len(self._state))
        referee.open(crowd)
        referee.act(crowd)
        referee.pass_time(crowd)
        self._states.open_if_certain(crowd)
        self._states.arrive(crowd)

    def _settle(self) -> None:
        from mindfray.odds.minimax import Minimax

        referee, position = self._referee, self._referee.position
        first_side = referee.side[position.standing[0]]
        scores = np.where(self._results < 0, 0.0, np.where(self._results == first_side, 1.0, -1.0))
        signs = np.where(referee.side[self._actor.array] == first_side, 1.0, -1.0)
        self._solver = Minimax(self._states.edges(), self._state.array, signs, scores, self.tables.meter)
        self._best = self._solver.best_options()


def _plans(ask: Ask[Any], fighter: Any, glimpse: Any) -> tuple[Moves, ...]:
    return tuple(declared(ask, fighter, moves) for moves in offer(ask, fighter, glimpse))


def _size(ask: Ask[Any], plans: tuple[Moves, ...]) -> int:
    return len(plans)


def _pick(ask: Ask[Any], plans: tuple[Moves, ...], place: int) -> Moves:
    return plans[place]
