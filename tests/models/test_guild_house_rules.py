"""Guild odds under figures, house rules and always-on powers, against the independent model."""

from random import Random

import pytest

from mindfray import api
from tests.models import casts, guild
from tests.models.test_against_models import chances

FIGURES = {
    "percent_per_point": (7, 10, 15),
    "accuracy_die": (4, 6, 20),
    "damage_per_endurance": (1, 3),
    "undefended_multiplier": (1, 3),
    "slow_dodge": (0, 6, 9),
    "actions_before_rushing": (1, 3),
    "action_cost": (0, 2),
    "stat_die": (11, 13),
}
TOTALS = (
    *(
        f"{stat}_bonus"
        for stat in ("initiative", "accuracy", "speed", "dodge", "damage", "defence")
    ),
    "net_damage",
    "damage_taken",
)


def bonuses(random):
    return {total: random.choice((-3, -1, 1, 2, 4)) for total in random.sample(TOTALS, 3)}


def assert_agrees(tables):
    found = api.odds(tables, exact=True).to_json()
    assert chances(found) == pytest.approx(chances(guild.odds(tables)), abs=1e-9)


@pytest.mark.parametrize("seed", range(16))
def test_changed_figures(seed):
    figures = casts.some(Random(seed), **FIGURES)
    assert_agrees(casts.encounter("guild", seed) | {"figures": figures})


@pytest.mark.parametrize("seed", range(16))
def test_house_rules_and_powers_that_are_always_on(seed):
    random, tables = Random(seed), casts.encounter("guild", seed)
    for fighter in tables["fighter"]:
        fighter["powers"] = [
            {"name": "Gift", "add": bonuses(random)},
            {"name": "Aura", "add": bonuses(random), "on": "target"},
            {"name": "Knack", "add": bonuses(random), "verbs": [random.choice(("attack", "cast"))]},
        ]
    first, *_, last = tables["fighter"]
    who = random.choice(("all", first["name"], last["side"]))
    assert_agrees(tables | {"house_rule": [{"name": "Ours", "who": who, "add": bonuses(random)}]})
