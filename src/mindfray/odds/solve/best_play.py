"""Best play by both sides, over the system's menu of moves.

A win scores 1, a loss -1, and a draw or stalemate 0. Every state is one fighter's decision, so
moves on one tick are taken in turn, each seeing the last. Choices inside an exchange are left to
the fighters' tactics.
"""

import numpy as np

from mindfray.core.errors import TooLarge
from mindfray.core.system import OPTIMAL
from mindfray.odds.batch import endings
from mindfray.odds.batch.arrays import Floats, Growing, Ints
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Brancher
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.meter import Budget
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.solve.explore import States, without_ledgers
from mindfray.odds.solve.options import Openings, beginning, every_option, follow
from mindfray.odds.solve.sizing import refuse_if_too_large
from mindfray.odds.workers import Progress
from mindfray.referee.action import Action, aimed
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

_SMALL, _WORTH_SIZING = 500_000, 20_000_000
"""In transitions: a game that has passed the first is sized up, if its budget passes the second."""


def solve(
    encounter: Encounter,
    position: Position,
    budget: Budget,
    openings: Openings | None = None,
    progress: Progress | None = None,
) -> "Game":
    """Raises TooLarge unless there are two sides and the game fits its budget."""
    if len({position.fighters[seat].side for seat in position.standing}) > 2:
        raise TooLarge("it has more than two sides")
    return without_ledgers(
        encounter, budget, lambda tables: Game(tables, position, openings, progress)
    )


class Game:
    """A solved fight."""

    def __init__(
        self,
        tables: StepTables,
        position: Position,
        openings: Openings | None,
        progress: Progress | None,
    ) -> None:
        self.tables = tables
        self._loop = loop = BatchLoop(Cast(Brancher(tables), position))
        self._states = states = States(loop)
        self._state, self._actor = Growing(), Growing()
        self._target, self._moves = Growing(), Growing()

        states.arrive(beginning(loop, states, openings))
        self._first = states.edges()
        is_sized = tables.meter.budget.transitions < _WORTH_SIZING
        while len(fights := states.unexplored(progress)):
            self._try_every_option(fights)
            if not is_sized and tables.meter.transitions > _SMALL:
                refuse_if_too_large(tables, position, openings, progress)
                is_sized = True
        self._results = endings.results(loop.cast, states.fights(np.arange(len(states))))
        self._settle()

    def __len__(self) -> int:
        return len(self._states)

    def chances(self, side: int) -> Floats:
        """A side's chance of winning after each opening, if both sides then play their best."""
        wins = self._solver.worth(self._best, (self._results == side).astype(np.float64))
        first = self._first
        return np.bincount(first.origin, first.chance * wins[first.state]).clip(0, 1)

    def best_action(self, position: Position, seat: int) -> Action | None:
        """The best action in a position, if the game reaches it with this seat to move."""
        solved_for = self._loop.position
        if [each.sheet for each in position.fighters] != [f.sheet for f in solved_for.fighters]:
            return None
        (state,) = self._states.find(self._loop.cast.fights_at([position]))
        if state < 0:
            return None
        best = self._best[state]
        if self._actor.array[best] != seat:
            return None
        moves, target = self.tables.values[self._moves.array[best]], int(self._target.array[best])
        return aimed(self._loop.system, seat, moves, target, position.foes(seat))

    def policy(self, fights: Fights, rows: Ints, moves: Ints) -> None:
        """Put the best option in place of the tactic's, wherever that is `optimal`."""
        optimal = np.array([each.sheet.tactic == OPTIMAL for each in self._loop.position.fighters])
        theirs = np.flatnonzero(optimal[fights.actor[rows]])
        if len(theirs):
            states = self._states.find(fights.take(rows[theirs]))
            solved = states >= 0  # An expert's defence or opening can lead to one that was not.
            theirs, best = theirs[solved], self._best[states[solved]]
            fights.target[rows[theirs]] = self._target.array[best]
            moves[theirs] = self._moves.array[best]

    def _try_every_option(self, states: Fights) -> None:
        fights, moves = every_option(self._loop, states)
        first = len(self._state)
        self._state.extend(fights.origin)
        self._actor.extend(fights.actor)
        self._target.extend(fights.target)
        self._moves.extend(moves)
        fights.origin = np.arange(first, len(self._state))
        follow(self._loop, self._states, fights)
        self._states.arrive(fights)

    def _settle(self) -> None:
        from mindfray.odds.solve.minimax import Minimax

        side = self._loop.cast.side
        first_side = side[self._loop.position.standing[0]]
        wins_and_losses = np.where(self._results == first_side, 1.0, -1.0)
        scores = np.where(self._results < 0, 0.0, wins_and_losses)
        signs = np.where(side[self._actor.array] == first_side, 1.0, -1.0)
        edges, meter = self._states.edges(), self.tables.meter
        self._solver = Minimax(edges, self._state.array, signs, scores, meter)
        self._best = self._solver.best_options()
