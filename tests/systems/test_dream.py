import pytest

from mindfray.core import Ask, loop
from tests.kit import encounter_of, scripted
from tests.systems.exalted_kit import derived, harms, refused, totals

# Ara attacks and parries with 8 dice, and dodges with 7. The Hag attacks and parries with 7, and dodges with 5.
ARA = dict(
    name="Ara", side="party", charisma=4, wits=3, ability="melee", melee=4, dodge=3, performance=1, valor=3,
    willpower=8, motes=10,
)  # fmt: skip
HAG = dict(
    name="Hag", side="foes", charisma=4, wits=2, ability="occult", occult=3, dodge=1, compassion=1,
    conviction=2, temperance=4, valor=3, willpower=10,
)  # fmt: skip
ARA_FIRST = "Ara.initiative=[9] Hag.initiative=[1]"
SWORD = dict(speed=2, accuracy=1, damage=3, defence=-1)


def duel(ara=None, hag=None, start=ARA_FIRST, **rulings):
    return scripted("dream", ARA | (ara or {}), HAG | (hag or {}), rulings=rulings, start=start)


def figures(rulings=None, **traits):
    return derived(encounter_of("dream", ARA | traits, HAG, rulings=rulings))


def up(fight):
    return fight.position.fighters[loop.ready(Ask(fight.encounter), fight.position)[0]].name


def blow(points):
    return f"defend nothing attack=1 damage_dice=10 damage={points}"


# Core-book stat blocks, as transcribed in x6568tank/exalted-1e-charsheet-generator.
@pytest.mark.parametrize(
    ("ability", "weapon", "expected"),
    [("brawl", "kick", [1, 3, 4, 3]), ("melee", "Short sword", [4, 5, 4, 5])],
)
def test_published_stat_blocks(ability, weapon, expected):
    found = figures(valor=2, charisma=2, wits=2, ability=ability, weapon=weapon, **{ability: 2})
    assert [found[key] for key in ("initiative", "attack_pool", "base_damage", "parry_pool")] == expected


def test_charisma_and_valor_replace_the_physical_attributes():
    expected = dict(initiative=7, attack_pool=8, base_damage=3, parry_pool=8, dodge_pool=7)
    assert figures() == figures(strength=9, dexterity=9, stamina=9) == expected


def test_initiative_is_rolled_every_round_with_weapon_speed():
    fight = duel(hag=dict(weapon=SWORD), start="Ara.initiative=[5] Hag.initiative=[5]")
    assert up(fight) == "Hag"  # 5 + 6 + 2 beats 5 + 7.
    fight.do("Hag pass")
    fight.do("Ara pass Ara.initiative=[7] Hag.initiative=[5]")
    assert (fight.position.time, up(fight)) == (2, "Ara")


def test_a_tie_goes_to_the_higher_base_and_then_to_a_roll():
    assert up(duel(hag=dict(wits=4), start="Ara.initiative=12 Hag.initiative=12")) == "Hag"
    assert up(duel(hag=dict(weapon=SWORD), start="Ara.initiative=12 Hag.initiative=12")) == "Ara"
    tied = "Ara.initiative=12 Hag.initiative=12 Ara.tiebreak=3 Hag.tiebreak=4"
    assert up(duel(hag=dict(wits=3), start=tied)) == "Hag"


def test_a_held_action_can_step_in_later():
    fight = duel()
    refused(fight, "Hag pass", "Ara's turn")
    fight.do("Ara hold")
    assert up(fight) == "Hag"
    refused(fight, "Ara hold", "already held")
    fight.do("Ara attack attack=0")
    assert (fight.position.time, up(fight)) == (1, "Hag")


@pytest.mark.parametrize(
    ("traits", "options", "rulings", "pool"),
    [
        ({}, "", {}, 8),
        ({}, 'using performance image "a storm of kisses"', {}, 5),
        (dict(weapon=SWORD), "", {}, 9),
        (dict(weapon=SWORD), "using charisma", {}, 4),
        (dict(weapon=SWORD, ability=None), "", {}, 4),
        (dict(novice=True), "", {}, 6),
        (dict(novice=True), "using charisma", {}, 4),
        (dict(novice=True), "using charisma", dict(novice_penalty_on_bare_charisma=True), 2),
        ({}, "using sail", {}, 4),  # With no dots, bare Charisma is larger.
        (dict(weapon=dict(accuracy=3)), "using sail", {}, 5),
        (dict(specialties=[dict(ability="melee", name="Swords", rating=2)]), "specialty sw", {}, 10),
        ({}, "stunt 2 channel valor charm 3 modifier -1", {}, 15),
    ],
)
def test_the_attack_pool(traits, options, rulings, pool):
    fight = duel(traits, **rulings)
    fight.do(f"Ara attack {options} attack=0")
    assert totals(fight, "Pool") == [pool]


def test_being_a_novice_spares_defences_and_ends_with_the_fight():
    assert [figures(novice=True)[key] for key in ("attack_pool", "parry_pool", "dodge_pool")] == [6, 8, 7]
    fight = duel(dict(novice=True))
    fight.do("end")
    assert not fight["Ara"].novice


def test_no_dots_in_dodge_cost_two_dice():
    assert figures(dodge=0)["dodge_pool"] == 2


def test_an_empty_pool_fails_without_a_roll():
    fight = duel()
    fight.do("Ara attack modifier -8")
    assert ("misses" in fight.said, fight.question) == (True, None)


def test_a_botch_is_only_a_miss():
    fight = duel()
    fight.do("Ara attack attack=1,2,3,4,5,6,2,3")
    assert ("botched" in fight.said, fight["Hag"].health) == (True, 10)


def test_damage_is_valor_and_extra_successes_less_soak_and_tens_count_once():
    fight = duel()
    fight.do("Ara attack attack=10,7,2,2,2,2,2,2 damage=10,7,1,6")
    assert (totals(fight, "Damage dice"), fight["Hag"].health) == ([3 + 3 - 2], 8)


def test_extras_do_not_double_tens():
    fight = duel(dict(kind="extra"))
    fight.do("Ara attack attack=10,7,2,2,2,2,2,2 damage=0")
    assert totals(fight, "Damage dice") == [3 + 2 - 2]


def test_the_first_success_can_be_left_out():
    fight = duel(first_success_counts=False)
    fight.do("Ara attack attack=3 damage=0")
    assert totals(fight, "Damage dice") == [3 + 2 - 2]


@pytest.mark.parametrize(("ruling", "dice"), [("one", 1), ("none", 0), ("essence", 3)])
def test_minimum_damage(ruling, dice):
    fight = duel(dict(essence=3), dict(conviction=9), minimum_damage=ruling)
    fight.do("Ara attack attack=1 damage=0")
    assert totals(fight, "Damage dice") == [dice]


@pytest.mark.parametrize(
    ("line", "pool", "dice"),
    [("wield daiklave", 10, 8), ('conjure called "tyrant lizards" accuracy -1 dmg 9', 7, 12)],
)
def test_dreamed_weapons_apply_their_figures(line, pool, dice):
    fight = duel(hag=dict(willpower=20))
    fight.do(f"Ara {line} + attack attack=2 damage=0")
    assert (totals(fight, "Pool"), totals(fight, "Damage dice")) == ([pool], [dice])


@pytest.mark.parametrize(
    ("traits", "options", "ruling", "soak"),
    [
        ({}, "", "conviction", 2),
        ({}, "soak compassion", "conviction", 1),
        ({}, "soak best", "conviction", 4),
        (dict(soaked_by="compassion"), "", "conviction", 1),
        ({}, "", "best", 4),
        ({}, "soak valor", "best", 3),
    ],
)
def test_a_virtue_soaks(traits, options, ruling, soak):
    fight = duel(traits, soak=ruling)
    fight.do(f"Ara attack {options} attack=5 damage=0")
    assert totals(fight, "Damage dice") == [8 - soak]


def test_an_attack_can_wait_for_the_soak():
    fight = duel()
    fight.do("Ara attack soak ? attack=5 damage=0")
    assert fight.question.purpose == "soak"
    fight.do("temperance")
    assert totals(fight, "Damage dice") == [4]


@pytest.mark.parametrize(
    ("willpower", "damage", "penalty"),
    [(10, 4, 0), (10, 5, 1), (10, 6, 1), (10, 7, 2), (10, 8, 2), (10, 9, 4), (4, 0, 0), (4, 1, 2), (5, 1, 1)],
)
def test_the_penalty_follows_the_willpower_left_after_any_damage(willpower, damage, penalty):
    fight = duel(hag=dict(willpower=willpower))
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
    fight = duel(dict(willpower=6))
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
    fight = duel(hag=dict(current_willpower=5), willpower=ruling)
    fight.do(f"Ara attack {blow(damage)}")
    assert (fight["Hag"].health, fight["Hag"].willpower, fight["Hag"].out) == (health, to_spend, out)


def test_with_a_single_pool_spending_the_last_point_is_defeat():
    fight = duel(dict(current_willpower=1), willpower="single")
    fight.do("Ara attack willpower attack=0 damage=0")
    assert fight.winner == "foes"


def test_willpower_is_spent_once_a_round_and_only_if_there_is_any():
    refused(duel(), "Ara attack willpower x2 attack=0 damage=0", "already spent")
    refused(duel(dict(current_willpower=0)), "Ara attack willpower", "no Willpower")


@pytest.mark.parametrize(
    ("options", "willpower", "motes"),
    [("stunt 1 attack=1", 5, 7), ("stunt 2 attack=1", 6, 6), ("stunt 3 reward motes attack=1", 5, 9),
     ("stunt 2 attack=0", 5, 6)],
)  # fmt: skip
def test_a_stunt_that_works_pays(options, willpower, motes):
    fight = duel(dict(current_willpower=5))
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


def test_a_split_pool_loses_more_with_each_action():
    fight = duel()
    fight.do("Ara attack x2 keep 1 attack=0 attack=0")
    assert totals(fight, "Pool") == [8 - 3, 8 - 4]
    fight.do("Hag attack defend parry attack=0 + attack attack=1 damage=0")
    assert (totals(fight, "Pool"), totals(fight, "Parry pool")) == ([7 - 2, 7 - 3], [8 - 5])


def test_other_actions_share_a_split():
    fight = duel()
    fight.do("Ara act + attack attack=0")
    assert totals(fight, "Pool") == [8 - 3]


def test_each_success_in_defence_cancels_one_and_ties_go_to_the_defender():
    fight = duel(dict(weapon=SWORD))
    fight.do("Ara guard keep 2")
    fight.do("Hag attack defend parry attack=3 parry=3 + attack defend dodge attack=3 dodge=1 damage=0")
    assert (totals(fight, "Parry pool"), totals(fight, "Dodge pool")) == ([8 - 1 - 2], [7 - 3])
    assert totals(fight, "Damage dice") == [3 + 2 - 2]


def test_one_attack_can_be_dodged_and_parried():
    fight = duel()
    fight.do("Ara guard keep 2")
    fight.do("Hag attack defend both attack=4 dodge=1 parry=2 damage=0")
    assert [totals(fight, each) for each in ("Dodge pool", "Parry pool", "Damage dice")] == [[5], [5], [2]]


def test_defence_is_never_free_and_what_was_kept_lapses():
    fight = duel()
    fight.do("Ara attack attack=0")
    refused(fight, "Hag attack defend dodge", "no action left")
    fight = duel()
    fight.do("Ara guard")
    fight.do(f"Hag pass {ARA_FIRST}")
    assert fight["Ara"].kept == 0


def test_a_full_dodge_meets_every_attack_unasked_at_a_die_less_each_time():
    fight = duel()
    refused(fight, "Ara dodge + attack", "whole turn")
    fight.do("Ara dodge")
    refused(fight, "Hag attack defend parry", "can't parry")
    fight.do("Hag attack x3 attack=0 attack=0 attack=0")
    assert totals(fight, "Dodge pool") == [7, 6, 5]


def test_aborting_gives_up_the_turn_for_a_full_dodge():
    fight = duel()
    fight.do(f"Ara attack defend dodge attack=0 + attack attack=0 {ARA_FIRST}")
    assert (totals(fight, "Dodge pool"), fight.position.time, up(fight)) == ([5, 4], 2, "Ara")


def test_aborting_gives_one_parry_at_the_full_pool():
    refused(duel(), "Ara attack x2 defend parry attack=0", "no action left")
    refused(duel(), "Ara attack defend both", "not for both")
    fight = duel()
    fight.do("Ara attack defend parry attack=0")
    assert totals(fight, "Parry pool") == [7]


def test_a_defender_is_asked_only_with_an_action_kept_or_in_peril():
    fight = duel()
    fight.do("Ara attack keep 1 attack=0")
    assert fight.question is None
    fight.do("Hag attack")
    assert fight.question.options == ("parry", "dodge", "nothing")
    fight = duel(hag=dict(willpower=2))
    fight.do("Ara attack")
    assert fight.question.options == ("nothing", "parry", "dodge")


def test_the_defeated_wake_at_once_under_a_compulsion():
    fight = duel(hag=dict(willpower=3))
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
    fight.do("wake")
    assert (fight["Hag"].health, fight["Hag"].willpower) == (10, 2)
    fight.do("Hag rest recovery=10,7")
    fight.do("Hag nature points 2")
    assert fight["Hag"].willpower == 2 + 3 + 2
    fight.do("story")
    assert (fight["Hag"].willpower, fight["Ara"].channels) == (10, ())


def test_a_new_scene_keeps_the_damage_of_those_who_dream_on():
    fight = duel(hag=dict(willpower=3))
    fight.do("Ara pass")
    fight.do(f"Hag attack {blow(2)} {ARA_FIRST}")
    fight.do(f"Ara attack {blow(3)}")
    fight.do(f"scene {ARA_FIRST}")
    assert (fight["Ara"].health, fight["Hag"].health, fight["Hag"].out) == (6, 3, "")
