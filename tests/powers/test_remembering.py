"""A remembered result depends on the boosts that its rule asks about, and on no others."""

from mindfray.core import Ask, recalled
from mindfray.core.boosts import Boost, Boosts
from tests.powers.duel import duel


def test_a_rule_is_run_again_only_for_boosts_that_it_or_an_inner_rule_asks_about():
    runs = []

    def inner(ask):
        return ask.boosted("Damage", 1)

    def outer(ask):
        runs.append(1)
        return recalled(ask, inner) if ask.boosted("Aim", 0) else 0

    ask = Ask(duel(a={}, b={}))

    def under(rule, **amounts):
        with ask.under(Boosts(tuple(Boost(key, "Gift", each) for key, each in amounts.items()))):
            return recalled(ask, rule)

    assert under(inner, damage=2) == 3
    assert (under(outer, speed=1), under(outer, guard=5), len(runs)) == (0, 0, 1)
    assert (under(outer, aim=1, damage=2), under(outer, aim=1, damage=4)) == (3, 5)
    assert (under(outer, aim=1, damage=4, guard=1), len(runs)) == (5, 3)
