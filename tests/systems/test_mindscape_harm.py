import pytest

from mindfray.core import Ask
from mindfray.core.errors import BadInput
from tests.systems.exalted_kit import harms, next_due, refused, totals
from tests.systems.mindscape_kit import LATE_WARDEN, blow, duel

VIRTUES = ["compassion", "conviction", "temperance", "valor"]
# Sword: a pool of 3 + 4 + focus 2, and base damage 4.
SHAPER = {"graces": {"sword": 2, "cup": 1}, "dexterity": 3, "strength": 4}
# Against the Sword: Heart DV (3 + 2 + 3) / 2 = 4, soak 2 + 6 = 8 and a track of 2 + 1.
RIVAL = {"graces": {"sword": 1}, "dodge": 3}


def test_an_attack_damages_willpower_or_one_virtue():
    fight = duel()
    fight.do(f"Ara direct aim valor {blow(1)}")
    warden = fight["Warden"]
    assert (warden.willpower, warden.valor_track, warden.compassion_track) == (6, 1, 2)


@pytest.mark.parametrize(
    ("length", "left", "ravished"), [("rating", 0, {"valor"}), ("double", 1, set())]
)
def test_an_empty_track_ravishes_and_the_victim_fights_on(length, left, ravished):
    fight = duel(virtue_track=length)
    fight.do(f"Ara direct aim valor {blow(3)}")
    warden = fight["Warden"]
    assert (warden.valor_track, warden.ravished, warden.willpower) == (left, ravished, 6)
    fight.do("Warden direct attack=0")
    assert totals(fight, "Pool") == [4]


def test_the_ravished_take_no_more_virtue_damage_in_that_scene():
    fight = duel(start=LATE_WARDEN)
    fight.do(f"Ara direct aim valor {blow(2)}")
    refused(fight, "Ara direct aim compassion", "in this scene")
    fight.do(f"Ara direct {blow(1)}")
    assert fight["Warden"].willpower == 5


@pytest.mark.parametrize(
    ("shields", "ravished"), [("all", {"valor"}), ("one", {"valor", "compassion"})]
)
def test_two_tracks_emptied_on_one_tick(shields, ravished):
    fight = duel(ravishing_shields=shields)
    fight.do(f"Ara direct aim valor {blow(2)} + direct aim compassion {blow(2)}")
    assert fight["Warden"].ravished == ravished


def test_tracks_refill_with_the_scene_but_a_virtue_is_ravished_only_once():
    fight = duel()
    fight.do(f"Ara direct aim compassion {blow(1)} + direct aim valor {blow(2)}")
    fight.do(f"Warden direct {blow(1)}")
    fight.do("end")
    assert (fight["Warden"].compassion_track, fight["Ara"].willpower) == (2, 5)
    fight.do(f"scene {LATE_WARDEN}")
    refused(fight, "Ara direct aim valor", "already ravished")
    fight.do(f"Ara direct aim compassion {blow(2)}")
    assert harms(fight, "Warden") == ("Compassion ravished", "Valor ravished")


def test_only_magic_heals_a_ravishing():
    fight = duel({"ravished": ["valor", "compassion"]})
    fight.do("end")
    fight.do("rest")
    assert fight["Ara"].ravished == {"valor", "compassion"}
    fight.do("Ara cure valor")
    assert fight["Ara"].ravished == {"compassion"}
    refused(fight, "Ara cure valor", "no ravished Valor")


def test_willpower_damage_brings_no_penalty():
    fight = duel()
    fight.do(f"Ara direct {blow(5)}")
    fight.do("Warden direct attack=0")
    assert (fight["Warden"].willpower, totals(fight, "Pool")) == (1, [4])


@pytest.mark.parametrize(
    ("native", "ravished", "fate"),
    [
        (False, VIRTUES[1:], "expelled"),
        (True, VIRTUES[1:], "retreated"),
        (False, VIRTUES, "comatose"),
        (True, VIRTUES, "dormant"),
    ],
)
def test_what_no_willpower_does(native, ravished, fate):
    fight = duel(warden={"native": native, "ravished": ravished})
    fight.do(f"Ara direct {blow(7)}")
    assert (fight["Warden"].out, fight["Warden"].willpower, fight.winner) == (fate, 0, "party")


def test_whoever_spends_their_last_willpower_finishes_the_action():
    fight = duel({"current_willpower": 1})
    fight.do(f"Ara direct willpower attack=0 + direct {blow(1)}")
    assert (fight["Ara"].out, fight["Warden"].willpower) == ("expelled", 5)


def test_curing_one_virtue_ends_a_coma():
    fight = duel(warden={"ravished": VIRTUES})
    fight.do(f"Ara direct {blow(6)}")
    fight.do("all rest days 30")
    assert fight["Warden"].out == "comatose"
    fight.do("Warden cure valor")
    fight.do(f"scene {LATE_WARDEN}")
    assert fight["Warden"].out == ""


def test_a_hollowed_native_is_dormant_for_three_days():
    fight = duel(warden={"native": True, "ravished": VIRTUES})
    fight.do(f"Ara direct {blow(6)}")
    fight.do("all rest days 2")
    assert fight["Warden"].days_barred == 1
    fight.do("all rest")
    fight.do(f"scene {LATE_WARDEN}")
    assert fight["Warden"].out == ""


@pytest.mark.parametrize(("ruling", "levels"), [("per_point", 4), ("per_two", 2)])
def test_rest_restores_damage_at_a_price_that_is_learnt_on_returning(ruling, levels):
    fight = duel(bodily_tax=ruling)
    fight.do("Ara ritual + direct first 3 attack=0")
    fight.do(f"Warden direct {blow(4)}")
    fight.do("end")
    fight.do("rest")
    assert (fight["Ara"].willpower, fight["Ara"].motes) == (5, 20)  # The ritual's point was spent.
    assert f"{levels} bashing" in str(fight.view())
    assert "bashing" not in str(fight.view("Ara"))
    fight.do("wake")
    assert (fight["Ara"].bashing, fight["Ara"].ritual) == (levels, False)
    assert f"{levels} bashing" in str(fight.view("Ara"))


def test_someone_expelled_learns_the_price_at_once():
    fight = duel()
    fight.do(f"Ara direct {blow(6)}")
    fight.do("all rest")
    assert (fight["Warden"].willpower, fight["Warden"].bashing) == (6, 6)


def test_a_native_has_no_body_to_pay_with():
    fight = duel(warden={"native": True})
    fight.do(f"Ara direct {blow(6)}")
    fight.do("all rest")
    assert (fight["Warden"].willpower, "bashing" in str(fight.view())) == (6, False)


def test_only_shaped_graces_can_shape():
    refused(duel(), "Ara sword", "no shaped Sword")
    refused(duel(SHAPER), "Ara ring", "no shaped Ring")
    refused(duel(SHAPER), "Ara sword aim compassion", "only strike at Valor")
    refused(duel(SHAPER), "Ara sword x3", "Rate 2")


def test_shaping_meets_mdv_and_no_soak_and_each_success_is_a_point():
    fight = duel(SHAPER)
    fight.do("Ara sword attack=6 damage=7,8,1,1,1")
    assert [totals(fight, each) for each in ("Pool", "MDV", "Damage dice")] == [[9], [5], [4 + 1]]
    assert (fight["Warden"].ravished, fight["Warden"].willpower) == ({"valor"}, 6)
    assert (next_due(fight, "Ara"), fight["Ara"].penalty) == (5, 1)


@pytest.mark.parametrize(
    ("traits", "successes", "dice"), [({}, 12, 4), ({}, 5, 2), ({"essence": 7}, 5, 4 + 1)]
)
def test_a_shaper_soaks_down_to_the_attackers_essence(traits, successes, dice):
    fight = duel(SHAPER | traits, RIVAL)
    fight.do(f"Ara sword attack={successes} damage=1")
    assert (totals(fight, "MDV"), totals(fight, "Damage dice")) == ([4], [dice])
    assert (fight["Warden"].sword_track, fight["Warden"].valor_track) == (2, 2)


def test_a_shaper_parries_shaping_and_meets_other_attacks_with_mdv():
    fight = duel(SHAPER, RIVAL | {"dexterity": 6, "war": 5})
    fight.do("Ara sword attack=0 + direct attack=0")
    assert totals(fight, "MDV") == [6, 5 - 1]


def test_an_empty_grace_track_defeats_a_shaper():
    fight = duel(SHAPER, RIVAL)
    fight.do("Ara sword attack=12 damage=3")
    assert (fight["Warden"].out, harms(fight, "Warden")) == ("vexed", ("vexed by the Sword",))


def test_an_encounter_can_replace_the_figures_of_shaping():
    scene = {"shaping": {"sword": {"attack": "intelligence", "speed": 3, "weapon_damage": 2}}}
    fight = duel(SHAPER, scene=scene)
    fight.do("Ara sword attack=6 damage=0")
    assert (totals(fight, "Pool"), totals(fight, "Damage dice")) == ([11], [7])
    assert next_due(fight, "Ara") == 3
    with pytest.raises(BadInput, match="Did you mean 'speed'"):
        duel(scene={"shaping": {"cup": {"sped": 3}}})


def test_the_ritual_needs_a_point_of_willpower():
    fight = duel({"current_willpower": 1}, start="Ara.join=2 Warden.join=2")
    fight.do("Ara direct willpower attack=0")
    refused(fight, "Ara ritual", "no Willpower")


def test_a_native_has_no_body_to_wake_in():
    fight = duel(warden={"native": True})
    fight.do("end")
    refused(fight, "Warden wake", "belongs to the mindscape")


def test_heart_dv_rounds_up_twice():
    fight = duel(SHAPER, RIVAL | {"dodge": 2, "willpower": 5})
    fight.do("Ara sword attack=0")
    assert totals(fight, "MDV") == [4]  # Half of 2 + 2 + 3.


def test_a_shaping_weapon_adds_to_the_attack_and_with_focus_to_the_parry():
    weapon = {"shaping": {"sword": {"accuracy": 2, "defence": 2}}}
    fight = duel(SHAPER, RIVAL | {"dexterity": 6, "war": 5, "focus": "war"}, scene=weapon)
    fight.do("Ara sword attack=0")
    assert totals(fight, "Pool") == [9 + 2]
    assert totals(fight, "MDV") == [(6 + 5 + 3 + 2) // 2]


def test_shaping_cannot_strike_a_ravished_virtue():
    refused(duel(SHAPER, {"ravished": ["valor"]}), "Ara sword", "already ravished")


def test_a_cure_undoes_a_shapers_defeat():
    fight = duel(SHAPER, RIVAL)
    fight.do("Ara sword attack=12 damage=3")
    fight.do("Warden cure valor")
    assert harms(fight, "Warden") == ()


@pytest.mark.parametrize(
    ("traits", "afterwards", "out"),
    [
        ({}, "all rest", ""),
        ({}, "all story", "expelled"),
        ({"ravished": VIRTUES}, "all rest days 30", "comatose"),
        ({"ravished": VIRTUES, "native": True}, "all rest days 2", "dormant"),
    ],
)
def test_who_comes_back_for_the_next_scene(traits, afterwards, out):
    fight = duel(warden=traits)
    fight.do(f"Ara direct {blow(6)}")
    fight.do(afterwards)
    warden = fight.encounter.system.begin_scene(Ask(fight.encounter), fight["Warden"])
    assert warden.out == out
