"""Single Excellencies, Charms known only by name, and NPCs given as figures."""

import pytest

from mindfray import api
from mindfray.core.errors import BadInput, NotAllowed
from tests.fight.saves_kit import exported
from tests.systems.exalted_kit import derived, refused, totals
from tests.systems.mindscape_kit import LATE_WARDEN, blow, duel, tables

STRONG = {"charisma": 5, "presence": 5}
UNKNOWN = {"charms": [{"name": "Whirling Blade"}, {"name": "Iron Skin", "cost": 3}]}
ENVOY = {
    "kind": "mortal",
    "presence": 0,
    "stated": {"join_battle": 6, "presence": 11, "performance": 9, "dodge_mdv": 6, "parry_mdv": 5},
}


@pytest.mark.parametrize("listed", [None, [], ["presence"]])
@pytest.mark.parametrize(
    ("key", "has", "lacks"), [("first_only", "first", "second"), ("second_only", "second", "first")]
)
def test_an_ability_may_have_one_excellency_alone(listed, key, has, lacks):
    fight = duel({key: ["Presence"], "excellencies": listed})
    refused(fight, f"Ara direct {lacks} 1", f"only the {has.title()} Excellency for Presence")
    fight.do(f"Ara direct {has} 2 attack=0")
    assert fight["Ara"].motes == {"first": 18, "second": 16}[has]


def test_no_ability_has_each_excellency_alone():
    with pytest.raises(BadInput, match="lore can't be in both first_only and second_only"):
        duel({"first_only": ["lore"], "second_only": ["lore"]})


def test_a_defender_takes_the_defence_that_has_the_excellency():
    """The Warden's Dodge MDV is 5, and its Parry MDV 2."""
    fight = duel(warden={"excellencies": ["presence"], "first_only": ["integrity"]})
    fight.do("Ara direct defend second 1 attack=0")
    assert totals(fight, "MDV") == [2 + 1]


def test_smart_and_the_menu_buy_successes_with_the_second_excellency_alone():
    moves = duel({"second_only": ["presence"], "excellencies": []}, STRONG).moves()
    assert "Ara direct Warden second 4" in moves
    assert not any("first" in move for move in moves)


def test_a_defender_with_the_first_excellency_alone_is_offered_dice_and_smart_buys_them():
    warden = {"excellencies": [], "first_only": ["integrity"], "current_willpower": 1}
    fight = duel(warden=warden)
    fight.do("Ara direct first 8 defend ?")
    assert fight.question.options == ("none", "first 2", "first 4", "first 6", "first 8")
    fight.do("cancel")
    fight.do("auto Warden")
    fight.do("Ara direct first 8 attack=0")
    assert "Warden: defence (First Excellency" in fight.said


@pytest.mark.parametrize(
    ("given", "cost", "minimum"),
    [
        ({}, None, None),
        ({"minimum": 3}, 0, 3),
        ({"cost": 2}, 2, None),
        ({"cost": "unknown", "minimum": 3}, None, 3),
    ],
)
def test_which_of_a_charms_figures_are_unknown(given, cost, minimum):
    written = api.load(tables({"charms": [{"name": "Blade", **given}]})).to_data()
    (charm,) = api.load(written).sheets[0].charms
    assert (charm.cost, charm.minimum) == (cost, minimum)


def test_the_gm_is_asked_for_a_charms_figures_once_and_they_outlast_the_scene():
    fight = duel(UNKNOWN)
    fight.do("direct charm whirl", player="Ara")
    assert "no minimum or cost for Whirling Blade" in fight.said
    assert (fight.question.purpose, fight.question.answerer) == ("figures", None)
    with pytest.raises(NotAllowed):
        fight.do("minimum 5 cost 0", player="Ara")
    refused(fight, "minimum 3", "Give the cost of Whirling Blade too")
    fight.do("minimum 3 cost 4")
    fight.do("attack=0")
    assert fight["Ara"].motes == 16

    fight.do("end")
    fight.do(f"scene {LATE_WARDEN}")
    fight = api.Fight.restore(fight.export())
    said = str(fight.do("Ara direct charm whirl attack=0"))
    assert "4 focus = 12" in said  # Melee 4 + minimum 3, halved and rounded up.
    assert (fight.question, fight["Ara"].motes) == (None, 12)


@pytest.mark.parametrize("attack", ["direct", "sword"])
def test_the_gm_is_asked_on_a_defence_too_and_only_for_what_is_missing(attack):
    fight = duel({"graces": {"sword": 1}}, UNKNOWN | STRONG)
    fight.do(f"Ara {attack} defend ? attack=0")
    fight.do("charm iron", player="Warden")
    assert "no minimum for Iron Skin" in fight.said
    fight.do("minimum 4")
    assert (totals(fight, "MDV"), fight["Warden"].motes) == ([(5 + 5 + 2) // 2], 17)


@pytest.mark.parametrize(("answer", "cost"), [("none", None), ("minimum 4 cost 19", 19)])
def test_a_move_goes_ahead_without_a_charm_that_stays_unknown_or_proves_too_dear(answer, cost):
    fight = duel(UNKNOWN)
    fight.do("Ara direct first 2 charm whirl attack=0")
    fight.do(answer)
    assert (totals(fight, "Pool"), fight["Ara"].motes) == ([10 + 2], 18)
    assert fight["Ara"].sheet.charms[0].cost == cost


def test_a_forced_answer_with_no_cost_makes_the_charm_free():
    fight = duel(UNKNOWN)
    fight.do("Ara direct charm whirl attack=0 !")
    fight.do("minimum 3")
    assert (totals(fight, "Pool"), fight["Ara"].motes) == ([8 + 4], 20)
    charm = fight["Ara"].sheet.charms[0]
    assert (charm.minimum, charm.cost) == (3, 0)


def test_a_forced_answer_with_no_minimum_keeps_its_cost():
    fight = duel(UNKNOWN)
    fight.do("Ara direct charm whirl attack=0 !")
    fight.do("cost 4")
    charm = fight["Ara"].sheet.charms[0]
    assert (charm.minimum, charm.cost, fight["Ara"].motes) == (None, 4, 20)


def test_the_log_gives_each_charms_name_in_full():
    fight = duel({"charms": [{"name": name, "minimum": 1} for name in ("Tempting Lie", "Far Cry")]})
    fight.do("Ara direct charm tempt,far attack=0")
    assert "Charms for focus: Tempting Lie, Far Cry" in fight.said


def test_tactics_leave_a_charm_alone_until_its_figures_are_known():
    assert api.odds(tables(UNKNOWN), simulate=300).win == api.odds(tables(), simulate=300).win
    fight = duel(UNKNOWN, STRONG, start=LATE_WARDEN)
    assert not any("charm" in move for move in fight.moves())
    fight.do("Ara direct charm whirl figures minimum 5 cost 1 attack=0")
    assert "Whirling Blade" in fight.moves()[0]


def test_an_npc_fights_with_its_stated_figures():
    fight = duel(warden=ENVOY, start="Ara.join=2")
    assert fight.question.prompt == "Warden's join roll: 6 dice"
    fight.do("2")
    assert fight.view().fighters[1].defences == {"Dodge MDV": "6", "Parry MDV": "5"}
    fight.do("Ara direct attack=0")
    assert totals(fight, "MDV") == [6]
    fight.do("Warden guile attack=0 + display attack=0")
    assert totals(fight, "Pool") == [11 - 2, 9 - 3]


@pytest.mark.parametrize(
    ("ara", "dodge", "parry"),
    [
        ({"focus": None, "stated": {"dodge_mdv": 0, "parry_mdv": 1}}, 0, 1),
        ({"focus": None, "stated": {"investigation": 13}}, 4, 7),
        ({"stated": {"parry_mdv": 7}}, 4, 7 + 1),
    ],
)
def test_stated_figures_replace_the_traits_and_focus_still_adds(ara, dodge, parry):
    found = derived(api.load(tables(ara)))
    assert (found["dodge_mdv"], found["parry_mdv"]) == (dodge, parry)


def test_stated_figures_give_the_odds_of_the_traits_that_they_stand_for():
    small = {"current_willpower": 2, "motes": 4}
    traits = {"wits": 3, "awareness": 3, "charisma": 5, "manipulation": 5, "presence": 4}
    traits |= {"performance": 1, "integrity": 4}
    stated = {"join_battle": 6, "presence": 9, "performance": 6, "dodge_mdv": 6, "parry_mdv": 5}
    one, other = (
        api.odds(tables(small, small | warden), exact=True).win
        for warden in (traits, {"stated": stated})
    )
    assert one == pytest.approx(other, abs=1e-9)


SHAPER = {"graces": {"sword": 2}, "dexterity": 3, "strength": 4}


@pytest.mark.parametrize(
    ("aim", "ruling", "willpower", "valor"),
    [("aim willpower", True, 5, 2), ("", True, 6, 1), ("aim willpower", False, 6, 1)],
)
def test_shaping_can_be_aimed_at_willpower(aim, ruling, willpower, valor):
    fight = duel(SHAPER, shaping_willpower=ruling)
    fight.do(f"Ara sword {aim} attack=7 damage=1")
    assert totals(fight, "Damage dice") == [4 + 2]
    assert (fight["Warden"].willpower, fight["Warden"].valor_track) == (willpower, valor)


def test_graces_keep_shaping_from_willpower():
    fight = duel(SHAPER, {"graces": {"sword": 1}})
    fight.do("Ara sword aim willpower attack=7 damage=1")
    assert (fight["Warden"].willpower, fight["Warden"].sword_track) == (6, 2)


def test_shaping_still_reaches_the_willpower_of_the_ravished():
    fight = duel(SHAPER, start=LATE_WARDEN)
    fight.do(f"Ara direct aim valor {blow(2)}")
    refused(fight, "Ara sword", "Add 'aim willpower'")
    fight.do("Ara sword aim willpower attack=7 damage=6")
    assert fight["Warden"].out == "expelled"


def test_an_old_fight_keeps_shaping_from_willpower():
    encounter = api.Fight.restore(exported("format-1", "mindscape")).encounter
    assert encounter.rulings.shaping_willpower is False
    assert {(each.first_only, each.second_only, each.stated) for each in encounter.sheets} == {
        ((), (), None)
    }
