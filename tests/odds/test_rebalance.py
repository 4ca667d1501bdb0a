"""The search for good play's value, on curves that are given and need no lessons."""

from math import exp
from types import SimpleNamespace

import pytest

from mindfray.odds.lab.balance import Trial, closest
from mindfray.odds.lab.rebalance import MOST_TRIALS, next_value


def falling(middle, width):
    return lambda value: 1 / (1 + exp((value - middle) / width))


def trial(curve, value):
    return Trial(value, curve(value), SimpleNamespace(margin=0.001))


def search(usual, start, well, least=1, most=99):
    around = [trial(usual, value) for value in (start - 1, start, start + 1)]
    quick = SimpleNamespace(target=0.5, value=start, tried=around)
    tried = [trial(well, start)]
    while (value := next_value(tried, quick, least, most)) is not None:
        tried = sorted([*tried, trial(well, value)], key=lambda each: each.value)
        assert len(tried) <= MOST_TRIALS
    return closest(tried, 0.5, start).value, [each.value for each in tried]


@pytest.mark.parametrize(("middle", "width"), [(20.2, 4), (12.7, 4), (8.4, 2), (31.2, 9), (3.3, 5)])
def test_a_few_trials_find_the_closest_value(middle, width):
    assert search(falling(20, 4), 20, falling(middle, width))[0] == round(middle)


def test_a_trait_that_only_experts_use_is_found_too():
    assert search(lambda value: 0.5, 10, falling(6.8, 3))[0] == 7


def test_it_stops_at_a_bound():
    value, tried = search(falling(20, 4), 20, falling(2, 4), least=15)
    assert (value, tried) == (15, [15, 20])
