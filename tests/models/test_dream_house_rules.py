"""Always-on powers, house rules and changed figures, against dream's independent model."""

from random import Random

import pytest

from mindfray import api
from tests.models import casts, dream
from tests.models.test_against_models import chances

TOTALS = (
    "initiative_bonus",
    "pool",
    "attack_successes",
    "damage_dice",
    "damage_dealt",
    "soak_dice",
    "damage_taken",
)


def some_bonuses(random, totals=TOTALS):
    return {total: random.choice((-1, 1, 2)) for total in random.sample(totals, 3)}


def assert_agrees(tables):
    found = api.odds(tables, exact=True).to_json()
    assert chances(found) == pytest.approx(chances(dream.odds(tables)), abs=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_changed_figures(seed):
    random = Random(seed)
    figures = {name: max(1, usual + random.randint(-2, 2)) for name, usual in dream.NUMBERS.items()}
    assert_agrees(casts.encounter("dream", seed) | {"figures": figures})


@pytest.mark.parametrize("seed", range(12))
def test_powers_that_are_always_on_and_house_rules(seed):
    random = Random(seed)
    tables = casts.encounter("dream", seed)
    for fighter in tables["fighter"]:
        fighter["powers"] = [
            {"name": "Gift", "add": some_bonuses(random)},
            {"name": "Aura", "on": "target", "add": some_bonuses(random, TOTALS[1:])},
        ]
    who = random.choice(("all", "a", "Birch"))
    assert_agrees(
        tables | {"house_rule": [{"name": "Rule", "who": who, "add": some_bonuses(random)}]}
    )
