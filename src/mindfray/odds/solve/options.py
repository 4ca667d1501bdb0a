"""The steps of a game. An *option* is a target, and moves on it, open to the actor in one state."""

from typing import Protocol

import numpy as np

from mindfray.core import Moves
from mindfray.odds.batch import timing
from mindfray.odds.batch.arrays import Ints, spread
from mindfray.odds.batch.columns import Cells
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.step_tables import Kind
from mindfray.odds.solve.explore import States
from mindfray.referee.autopilot import offer
from mindfray.referee.encounter import Answerer


class Openings(Protocol):
    """The ways that a game could begin."""

    def forks(self, loop: BatchLoop) -> Fights:
        """Rows with their chances. Each way is an origin."""

    def carry_out(self, loop: BatchLoop, forks: Fights) -> None:
        """Take them on until somebody is due."""


def beginning(
    loop: BatchLoop, states: States, openings: Openings | None, copies: int = 1
) -> Fights:
    if openings:
        fights = openings.forks(loop)
        fights = fights.take(np.arange(len(fights)).repeat(copies))
        openings.carry_out(loop, fights)
    else:
        fights = loop.start(copies)
    states.open_if_certain(fights)
    return fights


def every_option(loop: BatchLoop, states: Fights) -> tuple[Fights, Ints]:
    """A row for each option in these states, with its plan made, and the id of its moves."""
    rows = timing.call_up(loop.cast, states)
    rows = rows[~states.fresh[rows]]
    choosing, moves = _on_the_menu(loop, states, rows)
    # The others have one option, which is to let the dice fall.
    waiting = states.take(np.setdiff1d(np.arange(len(states)), rows))
    return Fights.joined([choosing, waiting]), np.pad(moves, (0, len(waiting)))


def follow(loop: BatchLoop, states: States, options: Fights) -> None:
    """Take each row on to its next state."""
    loop.open(options)
    loop.act(options)
    loop.pass_time(options)
    states.open_if_certain(options)


def _on_the_menu(loop: BatchLoop, states: Fights, rows: Ints) -> tuple[Fights, Ints]:
    ask = loop.ask
    among_rows, foes = np.nonzero(loop.cast.foes(states)[:, rows].T)
    fights = states.take(rows[among_rows])
    if not len(fights):
        return fights, foes
    fights.target, rows = foes, np.arange(len(fights))
    menus = ask.certain(offer, *loop.outlook(fights, rows))

    rows, places = spread(np.zeros_like(rows), ask.numbers(_size, menus))
    moves = ask.certain(_pick, Cells(Kind.VALUE, menus.ids[rows]), Cells(Kind.NUMBER, places))
    fights = fights.take(rows)
    loop.plans.declare(fights, np.arange(len(fights)), moves)
    return fights, moves.ids


def _size(ask: Answerer, menu: tuple[Moves, ...]) -> int:
    return len(menu)


def _pick(ask: Answerer, menu: tuple[Moves, ...], place: int) -> Moves:
    return menu[place]
