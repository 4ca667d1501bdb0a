"""Exact odds: explore the fight, and solve it as a Markov chain."""

from typing import TYPE_CHECKING

import numpy as np

from mindfray.odds.batch import endings
from mindfray.odds.batch.arrays import Floats
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Brancher
from mindfray.odds.batch.loop import BatchLoop, LoopMaker, Policy
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.result import Odds
from mindfray.odds.solve.explore import Edges, explore
from mindfray.odds.workers import Progress
from mindfray.referee.position import Position

if TYPE_CHECKING:
    from mindfray.odds.solve.markov import Chain


def exact_odds(
    tables: StepTables,
    position: Position,
    progress: Progress | None = None,
    policy: Policy | None = None,
    make_loop: LoopMaker = BatchLoop,
) -> Odds:
    """Raises TooLarge if the work passes the budget of the tables' meter."""
    loop = make_loop(Cast(Brancher(tables), position), policy)
    states, first, edges = explore(loop, progress)

    from scipy.sparse import (
        csr_array,  # Slow to import, and not needed by a fight that was too large.
    )

    from mindfray.odds.solve.markov import Chain

    size = len(states)
    chain = Chain(
        csr_array((edges.chance, (edges.origin, edges.state)), (size, size)), tables.meter
    )
    start = _into(first, first.chance, size)
    visits = chain.visits(start)
    ends = chain.ends(start, visits)
    final = states.fights(np.flatnonzero(ends))
    final.chance = ends[final.origin]

    over = np.zeros(size)
    over[final.origin] = final.over()
    never_stalls = over[final.origin].all()
    ending = np.ones(size) if never_stalls else chain.worth(over)
    first = first._replace(time=first.time + position.time)
    moments = _length_moments(chain, first, edges, visits, ending) if over.any() else None
    return endings.tally(loop.cast, final).exact(tables.encounter, position, moments, size)


def _length_moments(
    chain: "Chain", first: Edges, edges: Edges, visits: Floats, ending: Floats
) -> list[float]:
    """E[T] and E[T²] among the fights that end, where `ending` is each state's chance of ending.

    An edge that takes time t, from a state reached at time u, adds t to T and 2ut + t² to T².
    """
    size = len(visits)
    flow = visits[edges.origin] * edges.chance
    arrival = chain.visits(
        _into(first, first.chance * first.time, size) + _into(edges, flow * edges.time, size)
    )
    starts, goes_on = first.chance * ending[first.state], ending[edges.state] * edges.time
    mean = starts @ first.time + flow @ goes_on
    square = (
        starts @ first.time**2.0
        + (2 * arrival[edges.origin] * edges.chance + flow * edges.time) @ goes_on
    )
    return [float(mean / starts.sum()), float(square / starts.sum())]


def _into(edges: Edges, weights: Floats, size: int) -> Floats:
    return np.bincount(edges.state, weights, size).astype(np.float64)
