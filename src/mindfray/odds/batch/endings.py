"""Read off how a batch of fights came out."""

import numpy as np

from mindfray.odds.batch.arrays import Ints, Mask
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.result import DRAW, STALEMATE, Left, Tally, ending, left_of, tracks_of

_CARDS_READ = 500


def fallen(cast: Cast, fights: Fights) -> Mask:
    """Who is out, indexed [seat, row]."""
    return cast.tables.layout.are_out(fights.everyone().ids).reshape(fights.due.shape)


def results(cast: Cast, fights: Fights) -> Ints:
    """Each row's winning side, DRAW, or STALEMATE if it is not over."""
    out = fallen(cast, fights)
    winner = np.where(out, DRAW, cast.side[:, None]).max(axis=0)
    return np.where(fights.over(), winner, STALEMATE).astype(np.int64)


def tally(cast: Cast, fights: Fights) -> Tally:
    """The results and the fighters' endings, weighted by each row's chance."""
    counted = Tally()
    ends = cast.ask.certain(ending, fights.everyone()).ids
    weights = np.bincount(ends, np.tile(fights.chance, len(cast.names)))
    for value in np.flatnonzero(weights):
        counted.endings[cast.tables.values[value]] = float(weights[value])
    by_result = np.bincount(results(cast, fights) - STALEMATE, fights.chance)
    for result, weight in enumerate(by_result, STALEMATE):
        counted.results[result] = float(weight)
    return counted


def left(cast: Cast, fights: Fights) -> dict[str, dict[str, Left]]:
    """What each has left, from an even sample of the fights that they end on their feet."""
    out = fallen(cast, fights)
    found = {}
    for seat, name in enumerate(cast.names):
        rows = np.flatnonzero(~out[seat] & fights.over())
        if len(rows):
            some = fights.cells(seat, rows[:: 1 + len(rows) // _CARDS_READ])
            cards = cast.ask.certain(tracks_of, fights.at(some)).ids
            found[name] = left_of([cast.tables.values[each] for each in cards.tolist()])
    return found
