"""VERS under its tactics."""

import pytest

from mindfray.odds.solve.forecast import odds
from tests.kit import encounter_of, reference, scripted

INES, MAGPIE = (sheet.model_dump(exclude_unset=True) for sheet in reference("vers-duel").sheets)


def duel(sheet, first, second):
    fighters = (
        dict(sheet, name="Ann", side="a", tactic=first),
        dict(sheet, name="Bob", side="b", tactic=second),
    )
    return encounter_of("vers", *fighters)


def facing(ann, bob=()):
    return scripted("vers", dict(ann, name="Ann", side="a"), dict(bob, name="Bob", side="b"))


@pytest.mark.parametrize("sheet", [INES, MAGPIE])
def test_smart_beats_plain(sheet):
    first = odds(duel(sheet, "smart", "plain"), simulate=3000, seed=1).win
    second = odds(duel(sheet, "plain", "smart"), simulate=3000, seed=2).win
    assert first["a"] + second["b"] > 0.55 * (sum(first.values()) + sum(second.values()))


def test_smart_combines_its_best_attacks():
    fight = facing({"abilities": [{"name": "Fog", "rank": 4}], "close_combat": 3})
    assert fight.moves()[0] == "Ann use Bob + strike Bob combined"


def test_smart_asks_for_extra_actions_only_while_they_might_land():
    fight = facing({"deception": 1}, {"immune": ["morale"]})
    fight.do("Ann act x2")
    assert fight.moves()[0] == "Ann deceive Bob more"
    fight.do("Ann act x2 more")  # The next two would need 5 and 2 on 3d6.
    assert fight.moves()[0] == "Ann deceive Bob"


@pytest.mark.parametrize(("held", "recovers"), [(2, True), (3, False)])
def test_smart_recovers_when_attacking_gains_less_but_not_for_ever(held, recovers):
    fight = facing({"resolve": 3, "conditions": ["distracted"] * held}, {"resolve": 4})
    assert (fight.moves()[0] == "Ann recover") == recovers


def test_it_is_a_stalemate_if_no_attack_can_reach_ndv_0():
    assert odds(
        duel({"focus_protection": 9}, "plain", "plain"), exact=True
    ).stalemate == pytest.approx(1)
