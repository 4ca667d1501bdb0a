"""Whom each tactic helps, in a batch of fights: the ally who is worst off."""

import numpy as np

from mindfray.core import Moves
from mindfray.odds.batch.arrays import Ints, Mask
from mindfray.odds.batch.cast import NEED, Cast, best_seat, standing
from mindfray.odds.batch.columns import Cells
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.step_tables import Kind
from mindfray.referee.action import NO_ALLY, is_on_an_ally
from mindfray.referee.encounter import Answerer
from mindfray.referee.powers import sight
from mindfray.referee.targeting import need

_NOBODY = np.iinfo(np.int64).min


def see_allies(cast: Cast, fights: Fights, rows: Ints) -> Cells:
    """What each row's actor sees of their neediest ally, or None."""
    seats, has_one = _neediest(cast, fights, rows)
    ids = np.full(len(rows), cast.tables.intern(None))
    if has_one.any():
        allies = fights.at(fights.cells(seats[has_one], rows[has_one]))
        ids[has_one] = cast.ask.certain(sight.see_ally, allies, cast.restored).ids
    actors = fights.at(fights.actors(rows))
    return cast.ask.certain(sight.as_it_matters, actors, Cells(Kind.VALUE, ids))


def turn_to_allies(cast: Cast, fights: Fights, rows: Ints, moves: Cells) -> None:
    """Where the moves are on an ally, the neediest becomes the target."""
    rows = rows[cast.ask.numbers(_is_on_an_ally, moves) > 0]
    if not len(rows):
        return
    seats, has_one = _neediest(cast, fights, rows)
    if not has_one.all():
        cast.ask.protest(NO_ALLY)
    fights.target[rows] = seats


def _neediest(cast: Cast, fights: Fights, rows: Ints) -> tuple[Ints, Mask]:
    allies = standing(fights.due) & ~cast.foes(fights) & (cast.seats != fights.actor)
    needs = cast.scores(fights, NEED, need, among=allies)
    highest = np.where(allies, needs, _NOBODY).take(rows, axis=1).max(axis=0)
    return best_seat(highest), highest > _NOBODY


def _is_on_an_ally(ask: Answerer, moves: Moves) -> bool:
    return is_on_an_ally(ask.encounter.system, moves)
