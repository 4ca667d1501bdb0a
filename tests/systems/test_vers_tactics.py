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
    assert fight.moves()[0] == "Ann use Bob + intimidate Bob combined + strike Bob combined"


@pytest.mark.parametrize(("deception", "attacks"), [(0, 3), (1, 4), (3, 4), (4, 5)])
def test_smart_takes_extra_actions_while_they_have_one_chance_in_four(deception, attacks):
    """3d6 come to 8 or less 25.9% of the time, and to 7 or less 16.2%."""
    fight = facing({"deception": deception}, {"immune": ["morale"]})
    for _ in range(attacks - 1):
        fight.do(f"{fight.moves()[0]} attack=18")
    assert fight.moves()[0] == "Ann deceive Bob"
    fight.do("Ann deceive Bob attack=18")
    assert fight.moves()[0].startswith("Bob")


def test_smart_drops_the_part_of_an_extra_action_that_has_less():
    fight = facing(
        {"deception": 1, "close_combat": 1, "strength": 3}, {"agility": 1, "immune": ["morale"]}
    )
    fight.do("Ann act x2")
    assert fight.moves()[0] == "Ann deceive Bob + strike Bob combined more"
    fight.do("Ann act more")  # Deception needs 8, and Close Combat 7.
    assert fight.moves()[0] == "Ann deceive Bob"


@pytest.mark.parametrize("tactic", ["plain", "smart"])
@pytest.mark.parametrize(("composure", "line"), [(0, "Ann deceive Bob"), (1, "Ann pass")])
def test_a_turn_that_was_kept_open_is_given_up_with_less(tactic, composure, line):
    fight = facing({"deception": 1, "tactic": tactic}, {"composure": composure})
    fight.do("Ann act x3 more")
    assert fight.moves()[0] == line


@pytest.mark.parametrize(
    ("conditions", "recovers"),
    [
        (["distracted"] * 2, True),
        (["distracted"] * 2 + ["flustered"] * 2, True),
        (["distracted"] * 2 + ["disoriented"], False),
        (["unnerved"] * 2, True),
        (["unnerved"] * 2 + ["flustered"] * 2, False),
    ],
)
def test_smart_recovers_for_its_worst_track_until_it_is_too_late(conditions, recovers):
    fight = facing({"resolve": 3, "conditions": conditions}, {"resolve": 4})
    assert (fight.moves()[0] == "Ann recover") == recovers


def test_smart_leaves_for_last_the_foe_whose_blows_add_to_nobody_elses():
    """All three roll 4 for a DV of 2, but two of them fill the same track."""
    talker = {"side": "b", "logic": 2, "intuition": 2, "deception": 2}
    brawler = {"side": "b", "strength": 2, "agility": 2, "close_combat": 2}
    cast = dict(brawler, name="Bob"), dict(talker, name="Cy"), dict(talker, name="Dee")
    fight = scripted("vers", {"name": "Ann", "side": "a", "intuition": 3}, *cast)
    assert fight.moves()[0].split()[2] == "Cy"


def test_it_is_a_stalemate_if_no_attack_can_reach_ndv_0():
    assert odds(
        duel({"focus_protection": 9}, "plain", "plain"), exact=True
    ).stalemate == pytest.approx(1)
