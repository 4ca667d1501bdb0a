"""Read off how the fights in a fights came out."""

import numpy as np

from mindfray.odds.batch.arrays import Ints
from mindfray.odds.batch.columns import Cells
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.step_tables import Kind
from mindfray.odds.result import DRAW, STALEMATE, Tally, ending


def results(loop: BatchLoop, fights: Fights) -> Ints:
    """Each row's winning side, DRAW, or STALEMATE if it is not over."""
    standing = (fights.fighters & loop.tables.layout.out.mask) == 0
    winner = np.where(standing, loop.side[:, None], DRAW).max(axis=0)
    return np.where(loop.over(fights), winner, STALEMATE).astype(np.int64)


def tally(loop: BatchLoop, fights: Fights) -> Tally:
    """The results and the fighters' endings, weighted by each row's chance."""
    counted = Tally()
    ends = loop.certain(ending, Cells(Kind.FIGHTER, fights.fighters.reshape(-1))).ids
    weights = np.bincount(ends, np.tile(fights.chance, len(fights.fighters)))
    for value in np.flatnonzero(weights):
        counted.endings[loop.tables.values[value]] = float(weights[value])
    for result, weight in enumerate(
        np.bincount(results(loop, fights) - STALEMATE, fights.chance), STALEMATE
    ):
        counted.results[result] = float(weight)
    return counted
