"""Each of the figures, changed. mindscape_kit.py has the duel's usual numbers."""

import pytest

from mindfray import api
from mindfray.systems.mindscape.figures import Figures
from tests.systems.exalted_kit import next_due, refused, totals
from tests.systems.mindscape_kit import LATE_WARDEN, blow, duel_under, tables

RITUAL = {"ritual": True}
HOLLOW = {"native": True, "ravished": ["compassion", "conviction", "temperance", "valor"]}


def due(fight):
    return next_due(fight, "Ara")


def last(name):
    return lambda fight: totals(fight, name)[-1]


def of(name, field):
    return lambda fight: getattr(fight[name], field)


def case(figure, value, line, read, expected, **setting):
    return pytest.param(figure, value, line, read, expected, setting, id=figure)


CASES = [
    case("successes_per_point", 3, f"direct {blow(3)}", of("Warden", "willpower"), 6 - 2),
    case("focus_divisor", 3, "direct minimum 5 attack=0", last("Pool"), 8 + 3),
    case("ritual_cost", 3, "ritual", of("Ara", "willpower"), 3),
    case(
        "virtues_for_coma",
        1,
        f"direct {blow(6)}",
        of("Warden", "out"),
        "comatose",
        warden={"ravished": ["valor"]},
    ),
    case("dormant_days", 9, f"direct {blow(6)}", of("Warden", "days_barred"), 9, warden=HOLLOW),
    case("direct_speed", 7, "direct attack=0", due, 7),
    case("guile_speed", 7, "guile attack=0", due, 7),
    case("display_speed", 7, "display x2 attack=0 attack=0", due, 7),
    case("quick_speed", 7, "quick attack=0", due, 7, ara=RITUAL),
    case("deep_speed", 7, "deep attack=0", due, 7, ara=RITUAL),
    case("guile_lowers_mdv", 3, "guile attack=0", last("MDV"), 2),
    case("deep_lowers_mdv", 3, "deep attack=0", last("MDV"), 2, ara=RITUAL),
    case("presence_rate", 3, f"direct x3 {'attack=0 ' * 3}", last("Pool"), 10 - 5),
    case("performance_rate", 4, f"display x4 {'attack=0 ' * 4}", last("Pool"), 9 - 7),
    case("occult_rate", 3, f"deep x3 {'attack=0 ' * 3}", last("Pool"), 9 - 5, ara=RITUAL),
    case("onslaught_penalty", 3, "direct x2 attack=0 attack=0", last("MDV"), 2),
    case("latest_start", 2, "guard", lambda fight: fight.position.time, 2, start=LATE_WARDEN),
    case("guard_speed", 7, "guard", due, 7),
    case("monologue_speed", 7, "monologue", due, 7),
    case("monologue_dice", 5, "monologue", of("Ara", "study"), 5, start=LATE_WARDEN),
    case("monologue_penalty", 4, "monologue", of("Ara", "penalty"), 4),
    case("miscellaneous_speed", 7, "act", due, 7),
    case("miscellaneous_penalty", 4, "act", of("Ara", "penalty"), 4),
    case("botch_penalty", 1, "direct attack=botch", of("Ara", "penalty"), 2 + 1),
    case(
        "unskilled_penalty",
        3,
        "direct attack=0",
        last("Pool"),
        4 + 2 - 3,
        ara={"kind": "mortal", "presence": 0},
    ),
    case("motes_per_stunt_level", 5, f"direct first 8 stunt 1 {blow(1)}", of("Ara", "motes"), 17),
    case(
        "most_appearance",
        1,
        "direct attack=0",
        last("MDV"),
        5 - 1,
        ara={"appearance": 5},
        rulings={"appearance": True},
    ),
]


def test_every_figure_has_a_case():
    assert [each.id for each in CASES] == list(Figures.model_fields)


@pytest.mark.parametrize(("figure", "value", "line", "read", "expected", "setting"), CASES)
def test_a_figure_changes_its_rule(figure, value, line, read, expected, setting):
    fight = duel_under(figures={figure: value}, **setting)
    fight.do(f"Ara {line}")
    assert read(fight) == expected


def test_a_long_monologue_that_is_broken_off_earns_no_more_than_a_whole_one():
    fight = duel_under(figures={"monologue_speed": 9}, start=LATE_WARDEN)
    fight.do("Ara monologue")
    fight.do("Ara direct attack=0")
    assert totals(fight, "Pool") == [10 + 3]


def test_refusals_give_the_rituals_cost_as_it_stands():
    fight = duel_under(figures={"ritual_cost": 7})
    refused(fight, "Ara quick", "for 7 Willpower")
    refused(fight, "Ara ritual", "costs 7, and Ara has only 6")


@pytest.mark.parametrize("tactic", ["smart", "cruel"])
@pytest.mark.parametrize("bound", ["minimum", "maximum"])
def test_play_and_the_odds_run_at_the_bounds(bound, tactic):
    figures = {key: each[bound] for key, each in Figures.model_json_schema()["properties"].items()}
    frail = {"current_willpower": 2, "tactic": tactic, "charisma": 20, "presence": 20, "motes": 4}
    encounter = tables(frail, frail, figures=figures, rulings={"damage": "halved"})
    odds = api.odds(encounter, simulate=20)
    assert sum(odds.win.values()) + odds.draw == pytest.approx(1)
    fight = api.Fight.start(api.load(encounter), seed=1)
    for line in fight.moves():
        fight.do(line)
        fight.do("undo")
    fight.do("auto all")
    assert fight.position.decided
