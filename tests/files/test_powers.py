"""Powers, house rules and figures, as people type them and as they are written back."""

import pytest

from mindfray import api
from mindfray.core import HouseRule, Power
from mindfray.files import dump_encounter, tidy_sheet
from tests.odds.test_house_rules import SYSTEM

TOML = """
system = duel
[Figure]
Armor = "+1"
[[House_Rules]]
Name = Home ground
Who = FOES
add = { Aim = "1" }
[[fighter]]
name = Ara
side = party
[[fighter.power]]
Name = Stone Skin
Use = Defend
Cost = 2 Mana
Add = guard +2, AIM -1
Lasts = "2"
Verbs = Jab, Kick
[[fighter]]
name = Bram
side = foes
"""
YAML = """
system: duel
figures: {armour: 1}
house rules:
  Home ground: {who: Foes, add: +1 aim}
fighters:
  Ara:
    side: party
    Powers:
      Stone Skin: {use: defend, cost.mana: 2, add: {guard: 2, aim: -1}, lasts: 2, verbs: jab;kick}
  Bram: {side: foes}
"""
JSON = """{
"system": "duel", "figures": {"armour": "1"},
"houseRule": {"name": "Home ground", "who": "foes", "add": {"aim": 1.0}},
"fighters": [
  {"name": "Ara", "side": "party", "power": {"name": "Stone Skin", "use": "DEFEND", "lasts": 2,
    "cost": {"Mana": "2"}, "add": {"guard": "+2", "aim": "-1"}, "verbs": "jab; kick"}},
  {"name": "Bram", "side": "foes"}
]}"""
STONE_SKIN = Power(
    name="Stone Skin",
    use="defend",
    cost={"mana": 2},
    add={"guard": 2, "aim": -1},
    lasts=2,
    verbs=("jab", "kick"),
)


@pytest.fixture
def read(tmp_path):
    def read(text, format):
        path = tmp_path / f"duel.{format}"
        path.write_text(text)
        return api.load(path, system=SYSTEM)

    return read


@pytest.mark.parametrize(("format", "text"), [("toml", TOML), ("yaml", YAML), ("json", JSON)])
def test_they_are_read_as_typed_and_written_back(read, format, text):
    encounter = read(text, format)
    assert encounter.sheets[0].powers == (STONE_SKIN,)
    assert encounter.house_rules == (HouseRule(name="Home ground", who="foes", add={"aim": 1}),)
    assert encounter.changed_figures() == {"armour": 1}
    assert read(dump_encounter(encounter, format), format) == encounter


def test_powers_too_long_for_a_line_are_written_in_blocks(read):
    assert '\n[[fighter.powers]]\nname = "Stone Skin"\n' in dump_encounter(read(TOML, "toml"))


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ({"power": [{"name": "A"}], "powers": [{"name": "B"}]}, "both give powers"),
        ({"powers": [{"name": "A", "add": "lots"}]}, "power A: add: 'lots' should be a whole"),
        ({"powers": [{"name": "A", "add": "1 aim, 2 Aim"}]}, "gives aim twice"),
        ({"powers": [{"name": "A", "use": "attack", "cost": "1 luck"}]}, "It has life and mana"),
        ({"powers": [{"name": "A", "ad": {"aim": 1}}]}, "Did you mean 'add'"),
    ],
)
def test_a_faulty_power_is_named_with_its_cause(traits, cause):
    with pytest.raises(api.BadInput, match=cause):
        tidy_sheet(SYSTEM, {"name": "Ara", "side": "party", **traits})
