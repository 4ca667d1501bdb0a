"""Each number of the Guild rules can be replaced."""

import pytest

from mindfray import api
from mindfray.core import Ask
from mindfray.core.errors import BadInput, MindfrayError
from mindfray.systems.guild import SYSTEM
from mindfray.systems.guild.figures import Figures
from tests.systems.guild_kit import HIT, damage, duel

SLOW = {"dexterity": 0, "resists": ["cold"], "vulnerable": ["fire"]}


@pytest.mark.parametrize(
    ("figures", "line", "dealt"),
    [
        ({"undefended_multiplier": 3}, f"defend nothing {HIT} damage=9", 15),
        ({"slow_dodge": 5}, f"defend dodge {HIT} Ann.speed=6 dodge=5 damage=9", 10),
        ({"slow_dodge": 2}, f"defend dodge {HIT} Ann.speed=6 dodge=3 damage=9", 5),
        ({"percent_per_point": 5}, "defend nothing accuracy=7 d10=3 damage=9", 10),
        ({"percent_per_point": 5}, "defend nothing accuracy=7 d10=4", 0),
        ({"accuracy_die": 20}, "defend nothing accuracy=7 d10=14 damage=9", 10),
        ({"accuracy_die": 20}, "defend nothing accuracy=7 d10=15", 0),
        ({"stat_die": 12}, f"defend nothing {HIT} damage=12", 16),
        ({"vulnerable_multiplier": 3}, f"type fire defend nothing {HIT} damage=9", 30),
        ({"resist_divisor": 3}, f"type cold defend nothing {HIT} damage=9", 3),
    ],
)
def test_an_attack(figures, line, dealt):
    assert damage(f"attack {line}", bob=SLOW, figures=figures) == dealt


@pytest.mark.parametrize(
    ("times", "stack", "dealt"), [(3, True, 3 * 2 * 3), (3, False, 3 * 3), (1, False, 3 * 2)]
)
def test_a_sneak_and_no_defence_stack_or_leave_the_greater(times, stack, dealt):
    settings = {"figures": {"sneak_multiplier": times}, "stack_doubling": stack}
    assert damage(f"attack {HIT} damage=7", sneaking=True, **settings) == dealt


def test_more_than_one_point_can_be_carried():
    fight = duel(figures={"damage_per_endurance": 4, "undefended_multiplier": 3})
    fight.do(f"Ann attack defend nothing {HIT} damage=9")
    assert "5 times 3 for no defence = 15" in fight.said
    assert "20 - 3 = 17, with 3 damage carried" in fight.said
    assert "3 damage carried" in SYSTEM.status(Ask(fight.encounter), fight["Bob"]).private
    fight.do("set Bob carried 2")
    with pytest.raises(MindfrayError, match="at most 3"):
        fight.do("set Bob carried 4")


@pytest.mark.parametrize(
    ("figures", "sheet", "cost"),
    [
        ({"action_cost": 3}, {}, 3 + 2 + 2),
        ({"actions_before_rushing": 3}, {}, 1 + 2),
        ({"actions_before_rushing": 3}, {"allowance": 2}, 1 + 2 + 2),
    ],
)
def test_the_cost_of_four_actions(figures, sheet, cost):
    fight = duel(sheet, figures=figures)
    saved = api.Fight.restore(fight.export())
    for each in (fight, saved):
        each.do("Ann exert x4")
        assert each["Ann"].endurance == 20 - cost


@pytest.mark.parametrize(
    ("figures", "wounds", "gain"),
    [
        ({"rest": 5}, 9, 5),
        ({"rest_badly_injured": 2}, 10, 2),
        ({"rest_severely_injured": 4}, 15, 4),
        ({"badly_injured_percent": 25}, 5, 1),
        ({"severely_injured_percent": 60}, 12, 0),
    ],
)
def test_a_rest(figures, wounds, gain):
    fight = duel(figures=figures)
    for line in ("set Ann endurance 5", f"set Ann wounds {wounds}", "Ann rest", "Bob pass"):
        fight.do(line)
    assert fight["Ann"].endurance == 5 + gain


def test_a_bad_injury_comes_before_a_severe_one():
    with pytest.raises(BadInput, match="must not be above severely_injured_percent"):
        duel(figures={"badly_injured_percent": 80})


def bounds(end):
    schema = Figures.model_json_schema()["properties"]
    return {name: figure[end] for name, figure in schema.items()}


LEAST, MOST = bounds("minimum"), bounds("maximum")
SURE = LEAST | {"percent_per_point": MOST["percent_per_point"]}


def small_duel(figures):
    fighters = [
        {"name": "Ann", "side": "a", "endurance": 4, "dexterity": 9},
        {"name": "Bob", "side": "b", "endurance": 4, "tactic": "plain"},
    ]
    return api.load({"system": "guild", "fighter": fighters, "figures": figures})


@pytest.mark.parametrize("figures", [MOST, SURE])
def test_a_fight_at_the_bounds_is_won(figures):
    assert sum(api.odds(small_duel(figures), exact=True).win.values()) == pytest.approx(1)
    fight = api.Fight.start(small_duel(figures), seed=1)
    fight.do("auto all")
    assert fight.winner in ("a", "b")


def test_with_the_least_accuracy_nobody_can_hit():
    # One side of a d2 is 50%, which 10 points at 1% each never reach.
    assert api.odds(small_duel(LEAST), exact=True).stalemate == pytest.approx(1)
    assert damage("attack defend nothing accuracy=10 d10=1", figures=LEAST) == 0
