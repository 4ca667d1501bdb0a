from collections import Counter
from math import sqrt
from random import Random

import icepool
from pytest import approx

from mindfray import api
from mindfray.core import Sum
from mindfray.referee.autopilot import Roller


def test_a_large_sum_agrees_with_icepool():
    theirs = 12 @ icepool.d6
    expected = {total: float(theirs.probability(total)) for total in theirs.outcomes()}
    assert Sum(12, 6).chances() == approx(expected, rel=1e-9, abs=0)


def test_dice_rolled_face_by_face_fall_as_often_as_they_should():
    roller, rolls = Roller(api.load("guild-duel"), Random(0)), 20_000
    fallen = Counter(roller.roll("any", Sum(2, 3, plus=1)) for _ in range(rolls))
    shares = {total: times / rolls for total, times in fallen.items()}
    assert shares == approx({3: 1 / 9, 4: 2 / 9, 5: 3 / 9, 6: 2 / 9, 7: 1 / 9}, abs=2 / sqrt(rolls))
