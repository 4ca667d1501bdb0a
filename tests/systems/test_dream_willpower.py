import pytest

from tests.systems.dream_kit import ARA_FIRST, blow, duel
from tests.systems.exalted_kit import harms, refused, totals


@pytest.mark.parametrize(
    ("willpower", "damage", "penalty"),
    [
        (10, 4, 0),
        (10, 5, 1),
        (10, 6, 1),
        (10, 7, 2),
        (10, 8, 2),
        (10, 9, 4),
        (4, 0, 0),
        (4, 1, 2),
        (5, 1, 1),
    ],
)
def test_the_penalty_follows_the_willpower_left_after_any_damage(willpower, damage, penalty):
    fight = duel(hag={"willpower": willpower})
    fight.do(f"Ara attack {blow(damage)}")
    fight.do("Hag attack attack=1 damage=0")
    assert (totals(fight, "Pool"), totals(fight, "Damage dice")) == ([7 - penalty], [3 + 1 - 2])


def test_wounds_hinder_defences_and_bare_charisma():
    fight = duel()
    fight.do(f"Ara attack {blow(5)} + attack defend dodge attack=1 dodge=1")
    assert totals(fight, "Dodge pool") == [4]
    fight = duel()
    fight.do(f"Ara attack {blow(5)}")
    fight.do("Hag attack using charisma attack=0")
    assert totals(fight, "Pool") == [3]


def test_spending_willpower_brings_no_penalty():
    fight = duel({"willpower": 6})
    fight.do("Ara attack willpower attack=0 damage=0 + attack attack=0")
    assert (totals(fight, "Pool"), totals(fight, "Attack successes")) == ([6, 5], [1])
    assert (fight["Ara"].health, fight["Ara"].willpower) == (6, 5)


@pytest.mark.parametrize(
    ("ruling", "damage", "health", "to_spend", "out"),
    [
        ("both", 3, 7, 2, ""),
        ("both", 6, 4, 0, ""),
        ("capped", 3, 7, 5, ""),
        ("capped", 6, 4, 4, ""),
        ("single", 3, 7, 2, ""),
        ("single", 6, 4, 0, "woken"),
    ],
)
def test_damage_leaves_less_to_spend(ruling, damage, health, to_spend, out):
    fight = duel(hag={"current_willpower": 5}, willpower=ruling)
    fight.do(f"Ara attack {blow(damage)}")
    hag = fight["Hag"]
    assert (hag.health, hag.willpower, hag.out) == (health, to_spend, out)


def test_with_a_single_pool_spending_the_last_point_is_defeat():
    fight = duel({"current_willpower": 1}, willpower="single")
    fight.do("Ara attack willpower attack=0 damage=0")
    assert fight.winner == "foes"


def test_willpower_is_spent_once_a_round_and_only_if_there_is_any():
    refused(duel(), "Ara attack willpower x2 attack=0 damage=0", "already spent")
    refused(duel({"current_willpower": 0}), "Ara attack willpower", "no Willpower")


@pytest.mark.parametrize(
    ("options", "willpower", "motes"),
    [
        ("stunt 1 attack=1", 5, 7),
        ("stunt 2 attack=1", 6, 6),
        ("stunt 3 reward motes attack=1", 5, 9),
        ("stunt 2 attack=0", 5, 6),
    ],
)
def test_a_stunt_that_works_pays(options, willpower, motes):
    fight = duel({"current_willpower": 5})
    fight.do(f"Ara attack charm 4 {options} damage=0")
    assert (fight["Ara"].willpower, fight["Ara"].motes) == (willpower, motes)


def test_a_stunt_never_heals():
    fight = duel()
    fight.do(f"Ara attack {blow(2)}")
    fight.do("Hag attack stunt 2 attack=1 damage=0")
    assert (fight["Hag"].health, fight["Hag"].willpower) == (8, 9)


def test_one_charm_a_round_outside_a_combo():
    fight = duel()
    refused(fight, "Ara attack charm 2 simple keep 1", "split pool")
    fight.do("Ara attack charm 2 cost 1 keep 1 attack=0")
    refused(fight, "Hag attack defend dodge charm 2", "combo")
    fight.do("Hag attack defend dodge charm 2 combo attack=0")
    assert fight["Ara"].motes == 7


def test_the_defeated_wake_at_once_under_a_compulsion():
    fight = duel(hag={"willpower": 3})
    fight.do(f"Ara attack {blow(9)}")
    assert (fight["Hag"].out, fight["Hag"].health, fight.winner) == ("woken", 0, "party")
    assert (harms(fight, "Hag"), harms(fight, "Ara")) == (("under a compulsion",), ())


def test_fleeing_takes_the_turn():
    fight = duel()
    refused(fight, "Ara attack + flee", "whole turn")
    fight.do("Ara flee")
    assert fight.winner == "foes"


def test_waking_ends_the_penalties_and_willpower_comes_back_slowly():
    fight = duel()
    fight.do(f"Ara attack channel valor {blow(8)}")
    fight.do("end")
    fight.do("all wake")
    assert (fight["Hag"].health, fight["Hag"].willpower) == (10, 2)
    fight.do("Hag rest recovery=10,7")
    fight.do("Hag nature points 2")
    assert fight["Hag"].willpower == 2 + 3 + 2
    fight.do("all story")
    assert (fight["Hag"].willpower, fight["Ara"].channels) == (10, ())


def test_a_new_scene_keeps_the_damage_of_those_who_dream_on():
    fight = duel(hag={"willpower": 3})
    fight.do("Ara pass")
    fight.do(f"Hag attack {blow(2)} {ARA_FIRST}")
    fight.do(f"Ara attack {blow(3)}")
    fight.do(f"scene {ARA_FIRST}")
    assert (fight["Ara"].health, fight["Hag"].health, fight["Hag"].out) == (6, 3, "")
