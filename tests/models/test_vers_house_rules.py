"""VERS odds under figures, always-on powers and house rules, against the independent model."""

from random import Random

import pytest

from mindfray import api
from tests.models import casts, vers
from tests.models.test_against_models import chances

FIGURES = {
    "distracted_ndv": (1,),
    "flustered_ndv": (2, 4),
    "disoriented_ndv": (5, 7),
    "distraught_ndv": (8, 11),
    "distracted_slots": (1,),
    "flustered_slots": (1, 3),
    "disoriented_slots": (2,),
    "distraught_slots": (2,),
    "distracted_penalty": (1,),
    "flustered_penalty": (0, 2),
    "disoriented_penalty": (1, 3),
    "distraught_penalty": (2,),
    "distraught_actions": (2,),
    "despair_levels": (0, 2, 3),
    "dice": (2, 4),
    "die_sides": (5, 8),
    "simple_actions": (2, 4),
    "degrees_per_damage": (1, 3),
    "untrained_penalty": (0, 4),
}
TOTALS = ("tn", "ndv", "discipline_defence", "defence_tn", "focus_rv", "discipline_tn")
DUELS = [seed for seed in range(20) if not casts.has_three(seed)]


def assert_agrees(tables):
    found = api.odds(tables, exact=True).to_json()
    assert chances(found) == pytest.approx(chances(vers.odds(tables)), abs=1e-9)


@pytest.mark.parametrize("seed", DUELS)
def test_changed_figures(seed):
    figures = casts.some(Random(seed), **FIGURES)
    assert_agrees(casts.encounter("vers", seed) | {"figures": figures})


def some_bonuses(random, *more):
    return {total: random.choice((-2, -1, 1, 2)) for total in random.sample(TOTALS + more, 3)}


@pytest.mark.parametrize("seed", range(12))
def test_always_on_powers_and_house_rules(seed):
    random, tables = Random(seed), casts.encounter("vers", seed)
    for fighter in tables["fighter"]:
        fighter["powers"] = [
            {"name": "Knack", "add": some_bonuses(random, "initiative")},
            {"name": "Aura", "on": "target", "add": some_bonuses(random)},
        ]
    who = random.choice(("all", "a", "Birch"))
    tables["house_rule"] = [{"name": "Fog", "who": who, "add": some_bonuses(random, "initiative")}]
    if not casts.has_three(seed):
        tables["figures"] = casts.some(random, **FIGURES)
    assert_agrees(tables)
