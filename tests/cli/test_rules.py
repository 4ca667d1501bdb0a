"""What the terminal says of figures, totals, house rules and powers."""

import re

import pytest

from mindfray.systems import find_system, system_ids


def test_rules_gives_each_figure_total_and_resource(mindfray):
    said = mindfray("rules", "guild")
    assert re.search(r"resist_divisor = 2 +1 to 10 +our ruling +What a resistance", said)
    assert re.search(r"dodge_bonus +the target's", said)
    assert re.search(r"Resources.*\n +endurance", said)
    (book,) = mindfray("rules", "guild", "--json")["systems"]
    assert [each["name"] for each in book["resources"]] == ["endurance"]


@pytest.mark.parametrize("system", system_ids())
def test_no_figure_takes_a_switchs_bare_name(system):
    system = find_system(system)
    others = system.rulings.model_fields.keys() | system.scene.model_fields.keys()
    assert not system.figures.model_fields.keys() & others


def test_a_sheet_shows_its_powers(mindfray, tmp_path):
    (tmp_path / "duel.yaml").write_text(
        """
        system: guild
        fighters:
          Rook: {side: party, powers: {Lunge: {use: attack, cost: 2 endurance, add: net damage +1}}}
          Shade: {side: foes}
        """
    )
    said = mindfray("sheet", "duel.yaml")
    assert re.search(r"Powers +Lunge: On an attack, for 2 endurance: \+1 net damage", said)
    rook, shade = mindfray("sheet", "duel.yaml", "--json")["fighters"]
    assert (rook["powers"][0]["add"], shade["powers"]) == ({"net_damage": 1}, [])


def test_a_comparison_names_the_house_rule_of_only_its_own_side(mindfray):
    said = mindfray("compare", "guild-duel", "--b", "house_rule.foes.net_damage=1", "--simulate", 5)
    a, _, b = " ".join(said.split()).rpartition("B: ")
    assert "House rule for foes: net_damage +1" in b
    assert "House rule" not in a
