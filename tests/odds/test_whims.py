"""Whims make one side of a practice fight keep to one kind of move."""

from collections import Counter, defaultdict

import numpy as np
from pytest import approx

from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Sampler
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.expert.loop import ExpertLoop
from mindfray.odds.expert.whims import Whims
from mindfray.referee.position import Position
from tests.odds.toy import IN_TURN, toy

FIGHTS, EVEN = 3_000, 1 / 3


class Undecided:
    """Has an even chance of each of the three moves, and notes what whims make of that."""

    def __init__(self, cast, catalogue):
        self.seats = np.ones(2, bool)
        self.whims = Whims(cast, catalogue, np.random.default_rng(0))
        self.chances = defaultdict(list)

    def pick(self, fights, decisions):
        menus = decisions.menus
        even = np.full(len(menus.options), EVEN, np.float32)
        swayed = self.whims.sway(fights, decisions, even).reshape(-1, 3)
        for row, seat, chances in zip(decisions.rows, decisions.seats, swayed, strict=True):
            self.chances[row, seat].append(tuple(chances.tolist()))
        return menus.options.take(menus.starts)


def two_rounds(share, patience):
    duel = toy(IN_TURN, a={"life": 9}, b={"life": 9})
    cast = Cast(Sampler(StepTables(duel), np.random.default_rng(0)), Position.before(duel))
    loop = ExpertLoop([Undecided], cast)
    fights, (player,) = loop.start(FIGHTS), loop.players
    player.whims.deal(fights, share, patience)
    for _ in range(4):
        loop.advance(fights)
    return {key: each for key, each in player.chances.items() if max(each[0]) > 0.5}


def test_one_side_in_a_share_of_the_fights_keeps_to_any_one_move():
    """Nine decisions in ten follow the whim, and the tenth is as even as before."""
    swayed = two_rounds(share=0.5, patience=10**6)
    assert len({row for row, _ in swayed}) == len(swayed) == approx(FIGHTS / 2, rel=0.1)
    for first, second in swayed.values():
        assert first == second
        assert sorted(first) == approx([0.1 * EVEN, 0.1 * EVEN, 0.9 + 0.1 * EVEN], abs=1e-6)
    favourites = Counter((seat, np.argmax(each[0])) for (_, seat), each in swayed.items())
    assert list(favourites.values()) == approx([len(swayed) / 6] * 6, rel=0.25)


def test_a_whim_passes():
    later = [second for _, second in two_rounds(share=1, patience=8).values()]
    assert 0 < sum(max(each) > 0.5 for each in later) < len(later)
