"""Best play by both sides, over the system's menu of moves.

A win scores 1, a loss -1, and a draw or stalemate 0. Every state is one fighter's decision, so moves on one
tick are taken in turn, each seeing the last. Choices inside an exchange are left to the fighters' tactics.
"""

from typing import Any

import numpy as np

from mindfray.core import Moves
from mindfray.core.errors import TooLarge
from mindfray.core.system import OPTIMAL
from mindfray.odds.batch import endings
from mindfray.odds.batch.arrays import Floats, Growing, Ints, spread
from mindfray.odds.batch.columns import Brancher, Cells
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop, declared
from mindfray.odds.batch.meter import Budget
from mindfray.odds.batch.step_tables import Kind, StepTables
from mindfray.odds.solve.explore import States, without_ledgers
from mindfray.odds.workers import Progress
from mindfray.referee.action import Action
from mindfray.referee.autopilot import aimed, offer
from mindfray.referee.encounter import Answerer, Encounter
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
    return without_ledgers(
        encounter, budget, lambda tables: Game(tables, position, openings or [], progress)
    )


class Game:
    """A solved fight. An *option* is one target and plan open to the actor in one state."""

    def __init__(
        self,
        tables: StepTables,
        position: Position,
        openings: list[Action],
        progress: Progress | None,
    ) -> None:
        self.tables = tables
        self._loop = loop = BatchLoop(Brancher(tables), position)
        self._states = States(loop)
        self._state, self._actor, self._target, self._plan = (
            Growing(),
            Growing(),
            Growing(),
            Growing(),
        )
        start = loop.after(openings) if openings else loop.start()
        if openings:
            loop.pass_time(start)
        self._states.open_if_certain(start)
        self._states.arrive(start)
        self._first = self._states.edges()
        while len(fights := self._states.unexplored(progress)):
            self._try_every_option(fights)
        self._results = endings.results(loop, self._states.fights(np.arange(len(self._states))))
        self._settle()

    def __len__(self) -> int:
        return len(self._states)

    def chances(self, side: int) -> Floats:
        """A side's chance of winning after each opening, if both sides then play their best."""
        wins = self._solver.worth(self._best, (self._results == side).astype(np.float64))
        return np.bincount(self._first.origin, self._first.chance * wins[self._first.state]).clip(
            0, 1
        )

    def best_action(self, position: Position, seat: int) -> Action | None:
        """The best action in a position, if the game reaches it with this seat to move."""
        if [f.sheet for f in position.fighters] != [f.sheet for f in self._loop.position.fighters]:
            return None
        (state,) = self._states.find(BatchLoop(self._loop.ask, position).start())
        if state < 0 or self._actor.array[best := self._best[state]] != seat:
            return None
        plan = self.tables.values[self._plan.array[best]]
        return aimed(Answerer(self.tables.encounter), seat, int(self._target.array[best]), plan)

    def policy(self, fights: Fights, rows: Ints) -> None:
        """Put the best option in place of the tactic's, wherever the actor's tactic is `optimal`."""
        optimal = np.array(
            [fighter.sheet.tactic == OPTIMAL for fighter in self._loop.position.fighters]
        )
        if len(rows := rows[optimal[fights.actor[rows]]]):
            best = self._best[self._states.find(fights.take(rows))]
            fights.target[rows], fights.plan[rows] = (
                self._target.array[best],
                self._plan.array[best],
            )

    def _try_every_option(self, fights: Fights) -> None:
        loop = self._loop
        rows = loop.call_up(fights)
        rows = rows[
            ~fights.opening[rows]
        ]  # The others have one option, which is to let the dice fall.
        idle = fights.take(np.setdiff1d(np.arange(len(fights)), rows))
        rows, seats = np.nonzero(loop.foes(fights)[:, rows].T)
        fights = fights.take(rows[rows])
        fights.target, rows = seats, np.arange(len(fights))
        if len(rows):
            actors = loop.fighter(fights, fights.actor, rows)
            menus = loop.certain(_plans, actors, loop.glimpse(fights, rows))
            rows, places = spread(np.zeros_like(rows), loop.numbers(_size, menus))
            fights = fights.take(rows)
            fights.plan = loop.certain(
                _pick, Cells(Kind.VALUE, menus.ids[rows]), Cells(Kind.NUMBER, places)
            ).ids
        fights = Fights.joined([fights, idle])
        first = len(self._state)
        for kept, column in zip(
            (self._state, self._actor, self._target, self._plan),
            (fights.origin, fights.actor, fights.target, fights.plan),
            strict=True,
        ):
            kept.extend(column)
        fights.origin = np.arange(first, len(self._state))
        loop.open(fights)
        loop.act(fights)
        loop.pass_time(fights)
        self._states.open_if_certain(fights)
        self._states.arrive(fights)

    def _settle(self) -> None:
        from mindfray.odds.solve.minimax import Minimax

        loop, position = self._loop, self._loop.position
        first_side = loop.side[position.standing[0]]
        scores = np.where(self._results < 0, 0.0, np.where(self._results == first_side, 1.0, -1.0))
        signs = np.where(loop.side[self._actor.array] == first_side, 1.0, -1.0)
        self._solver = Minimax(
            self._states.edges(), self._state.array, signs, scores, self.tables.meter
        )
        self._best = self._solver.best_options()


def _plans(ask: Answerer, fighter: Any, glimpse: Any) -> tuple[Moves, ...]:
    return tuple(declared(ask, fighter, moves) for moves in offer(ask, fighter, glimpse))


def _size(ask: Answerer, plans: tuple[Moves, ...]) -> int:
    return len(plans)


def _pick(ask: Answerer, plans: tuple[Moves, ...], place: int) -> Moves:
    return plans[place]
