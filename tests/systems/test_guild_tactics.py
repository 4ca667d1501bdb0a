"""The Roleplayer Guild system under its tactics."""

import pytest

from mindfray.odds.solve.forecast import odds
from tests.kit import encounter_of, reference, scripted
from tests.systems.guild_kit import one_against_two

ROOK, SHADE = (sheet.model_dump(exclude_unset=True) for sheet in reference("guild-duel").sheets)


def facing(ann=(), bob=()):
    cast = dict(ann, name="Ann", side="a"), dict(bob, name="Bob", side="b")
    return scripted("guild", *cast, start="Ann.speed=10 Bob.speed=9")


@pytest.mark.parametrize("sheet", [ROOK, SHADE])
def test_smart_beats_plain(sheet):
    cast = dict(sheet, name="Ann", side="a", tactic="smart"), dict(sheet, name="Bob", side="b")
    assert odds(encounter_of("guild", *cast), simulate=500, seed=1).win["a"] > 0.9


@pytest.mark.parametrize(("endurance", "realm"), [(2, "physical"), (1, "psychological")])
def test_plain_casts_only_when_it_cannot_pay_to_attack(endurance, realm):
    fight = facing({"tactic": "plain", "endurance": endurance})
    fight.do("auto Ann")
    assert f"Ann: {realm} attack on Bob" in fight.said


def test_smart_smites_when_that_harms_more():
    assert "smite" in facing({"spiritual_damage": 8}, {"ethereal": True}).moves()[0]
    assert "smite" not in facing({"spiritual_damage": 8}).moves()[0]


def test_smart_rests_when_it_is_spent():
    fight = facing({"intelligence": 0}, {"intelligence": 9})
    fight.do("set Ann endurance 1")
    assert fight.moves()[0] == "Ann rest"


def test_smart_goes_for_the_foe_who_can_hit():
    """Cy's Dexterity of 4 hits far more often than Bob's 0, and they are otherwise alike."""
    assert one_against_two(bob={"dexterity": 0}).moves()[0].startswith("Ann cast Cy")


def test_smart_rushes_past_a_large_allowance_too():
    """A rushed blow costs 2. Meeting it costs Bob as much, and a Damage of 9 gets through too."""
    fight = facing({"allowance": 5, "damage": 9}, {"defence": 0})
    assert fight.moves()[0] == "Ann cast Bob + attack Bob x7"
