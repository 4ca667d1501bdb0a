"""The shipped examples are contests, whichever side acts first."""

import pytest

from mindfray import api
from mindfray.core import Rounds
from mindfray.files import examples

FIGHTS = 600
FOREGONE = 0.85


def keeps_its_order(example):
    clock = api.load(example).system.clock
    return isinstance(clock, Rounds) and not clock.every_round


LEADERS = [
    (name, side)
    for name, example in examples().items()
    if keeps_its_order(name)
    for side in example.sides
]


@pytest.mark.parametrize(("example", "side"), LEADERS)
def test_going_first_does_not_decide_the_fight(example, side):
    fight = api.Fight.start(api.load(example), seed=1)
    fight.do(f"order {side}")
    assert api.odds(fight, simulate=FIGHTS, seed=1).win[side] <= FOREGONE
