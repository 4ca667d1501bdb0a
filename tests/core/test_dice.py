from collections import Counter

import icepool
import pytest
from pytest import approx

from mindfray.core import Sum
from mindfray.systems.exalted.dice import Pool, Successes
from mindfray.systems.supermen.charts import ActionDice


def by_faces(dice, faces=()):
    """Every way that the dice can fall, read as play reads them."""
    if len(faces) == dice.wanted(faces):
        return Counter({dice.read(faces): dice.sides ** -len(faces)})
    return sum((by_faces(dice, (*faces, face)) for face in range(1, dice.sides + 1)), Counter())


@pytest.mark.parametrize(
    "dice",
    [Sum(3, 6), Sum(1, 6, plus=4), ActionDice(), Pool(3), Pool(3, tens_double=False), Successes(3)],
    ids=repr,
)
def test_listed_chances_are_those_of_the_faces(dice):
    assert dict(dice.chances()) == approx(dict(by_faces(dice)))


def test_a_large_sum_agrees_with_icepool():
    theirs = 12 @ icepool.d6
    assert Sum(12, 6).chances() == approx(
        {total: float(theirs.probability(total)) for total in theirs.outcomes()}
    )
