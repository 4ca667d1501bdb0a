"""Read off how the fights in a crowd came out."""

import numpy as np

from mindfray.odds.engine.columns import Cells
from mindfray.odds.engine.crowd import Crowd
from mindfray.odds.engine.index import Ints
from mindfray.odds.engine.referee import Referee
from mindfray.odds.engine.tables import Kind
from mindfray.odds.result import DRAW, STALEMATE, Tally, ending


def results(referee: Referee, crowd: Crowd) -> Ints:
    """Each row's winning side, DRAW, or STALEMATE if it is not over."""
    standing = (crowd.fighters & referee.tables.layout.out.mask) == 0
    winner = np.where(standing, referee.side[:, None], DRAW).max(axis=0)
    return np.where(referee.over(crowd), winner, STALEMATE).astype(np.int64)


def tally(referee: Referee, crowd: Crowd) -> Tally:
    """The results and the fighters' endings, weighted by each row's chance."""
    counted = Tally()
    ends = referee.certain(ending, Cells(Kind.FIGHTER, crowd.fighters.reshape(-1))).ids
    weights = np.bincount(ends, np.tile(crowd.chance, len(crowd.fighters)))
    for value in np.flatnonzero(weights):
        counted.endings[referee.tables.values[value]] = float(weights[value])
    for result, weight in enumerate(np.bincount(results(referee, crowd) - STALEMATE, crowd.chance), STALEMATE):
        counted.results[result] = float(weight)
    return counted
