"""Always-on powers, house rules and changed figures, against the independent model."""

from random import Random

import pytest

from mindfray import api
from mindfray.systems.mindscape.powers import TOTALS
from tests.models import casts, mindscape
from tests.models.test_against_models import chances

KEYS = [total.key for total in TOTALS]
FIGURES = {
    "successes_per_point": (1, 3),
    "direct_speed": (1, 3, 7),
    "focus_divisor": (1, 3),
    "latest_start": (0, 2, 9),
    "botch_penalty": (0, 4),
    "unskilled_penalty": (0, 3),
    "most_appearance": (0, 1),
}
EVEN = {"tactic": "plain", "willpower": 3, "charisma": 3, "presence": 3, "integrity": 2}
DUEL = {
    "system": "mindscape",
    "fighter": [{"name": name, "side": name, **EVEN} for name in ("Ara", "Bo")],
}


def agreed_odds(tables):
    found = chances(api.odds(tables, exact=True).to_json())
    assert found == pytest.approx(chances(mindscape.odds(tables)), abs=1e-9)
    return found


@pytest.mark.parametrize("total", KEYS)
def test_each_total_moves_an_even_duel_the_right_way(total):
    """Here it pays to go second, at a foe whose attack has lowered their MDV."""
    found = agreed_odds(DUEL | {"house_rule": [{"name": "Edge", "who": "Ara", "add": {total: 1}}]})
    lower_is_better = total in ("join_battle", "speed", "mdv_penalty", "damage_taken")
    ahead, behind = ("Bo", "Ara") if lower_is_better else ("Ara", "Bo")
    assert found[ahead] > found[behind] + 0.001


@pytest.mark.parametrize("seed", range(12))
def test_powers_house_rules_and_figures_together(seed):
    random = Random(f"house rules {seed}")

    def bonuses():
        return {total: random.choice((-2, -1, 1, 2)) for total in random.sample(KEYS, 3)}

    tables = casts.encounter("mindscape", seed)
    for fighter in tables["fighter"]:
        fighter["powers"] = [{"name": on, "on": on, "add": bonuses()} for on in ("self", "target")]
    someone = random.choice(tables["fighter"])
    who = random.choice(["all", someone["name"], someone["side"]])
    tables["house_rule"] = [{"name": "Ground", "who": who, "add": bonuses()}]
    agreed_odds(tables | {"figures": casts.some(random, **FIGURES)})
