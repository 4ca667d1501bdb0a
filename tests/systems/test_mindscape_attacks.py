import pytest

from tests.kit import encounter_of
from tests.systems.exalted_kit import derived, next_due, refused, totals
from tests.systems.mindscape_kit import ARA, LATE_WARDEN, TOGETHER, WARDEN, duel

BLADE = {"name": "Whirling Blade", "cost": 3, "minimum": 3}
STEP = {"name": "Shadow Step", "cost": 1, "minimum": 2}


def figures(rulings=None, **traits):
    return derived(
        encounter_of("mindscape", {"name": "A", "side": "a"} | traits, WARDEN, rulings=rulings)
    )


@pytest.mark.parametrize(
    ("line", "pools", "mdvs", "speed"),
    [
        ("direct", [10], [5], 4),
        ("guile", [9], [4], 6),
        ("display x2 attack=0", [9 - 2, 9 - 3], [5, 4], 5),
        ("ritual + quick", [7], [5], 4),
        ("ritual + deep", [9], [4], 6),
    ],
)
def test_the_five_attacks(line, pools, mdvs, speed):
    fight = duel()
    fight.do(f"Ara {line} attack=0")
    assert totals(fight, "Pool") == pools
    assert totals(fight, "MDV") == mdvs
    assert next_due(fight, "Ara") == speed


def test_physical_attributes_mean_nothing():
    fight = duel({"strength": 9, "dexterity": 9}, {"stamina": 9})
    fight.do("Ara direct attack=7 damage=2")
    assert (totals(fight, "Pool"), fight["Warden"].willpower) == ([10], 5)


def test_a_display_works_only_in_a_flurry_of_attacks():
    refused(duel(), "Ara display", "only in a flurry")
    refused(duel(), "Ara display + act", "only in a flurry")


@pytest.mark.parametrize("method", ["quick", "deep"])
def test_occult_attacks_need_the_ritual(method):
    refused(duel(), f"Ara {method}", "needs the ritual")


def test_the_ritual_costs_one_willpower_once_and_no_time():
    fight = duel()
    fight.do("Warden ritual")
    assert (fight["Warden"].willpower, next_due(fight, "Warden")) == (5, 1)
    refused(fight, "Warden ritual", "already")


def test_after_the_ritual_occult_can_parry():
    sage = {"intelligence": 5, "occult": 5, "willpower": 4}
    assert figures(**sage)["parry_mdv"] == 1
    assert figures(**sage, ritual=True)["parry_mdv"] == 5


@pytest.mark.parametrize(
    ("options", "focus", "motes"),
    [
        ("", 2, 0),
        ("focus none", 0, 0),
        ("focus stealth", 1, 0),
        ("charm whirl", 4, 3),
        ("focus stealth charm whirl", 2, 3),  # (1 + 3) / 2. Rounding each half up would give 3.
        ('charm "whirl, shadow"', 5, 4),
        ("minimum 5 cost 6", 5, 6),
    ],
)
def test_focus_is_half_of_ability_and_charms_rounded_up(options, focus, motes):
    fight = duel({"charms": [BLADE, STEP]})
    fight.do(f"Ara direct {options} attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].motes) == ([8 + focus], 20 - motes)


def test_an_unknown_charm_is_refused():
    refused(duel({"charms": [BLADE]}), "Ara direct charm tiger", "Whirling Blade")


def test_focus_helps_parry_mdv_and_never_dodge_mdv():
    plain = {"charisma": 3, "presence": 3, "melee": 4, "willpower": 6}
    keys = ("dodge_mdv", "parry_mdv", "focus")
    assert [figures(**plain)[key] for key in keys] == [3, 3, 0]
    assert [figures(**plain, focus="melee")[key] for key in keys] == [3, 4, 2]


def test_a_defender_can_add_a_charm_to_focus():
    fight = duel({"charms": [BLADE]}, start=TOGETHER)
    fight.do("Warden direct defend charm whirl attack=0")
    assert (totals(fight, "MDV"), fight["Ara"].motes) == ([(4 + 4 + 4) // 2], 17)


def test_published_mdvs():
    # Anathema 5.1.3, CharacterUtilitiesTest
    assert figures(willpower=4, integrity=1, essence=1)["dodge_mdv"] == 3
    # Alediran/exalted2e, tests/data
    assert figures(willpower=4, charisma=4, manipulation=5, presence=3)["parry_mdv"] == 4


@pytest.mark.parametrize(
    ("rulings", "mdv"),
    [({}, 5), ({"parry_rounding": "down"}, 4), ({"parry_focus": "after_halving"}, 6)],
)
def test_the_parry_switches(rulings, mdv):
    assert figures(rulings, **ARA | {"presence": 3})["parry_mdv"] == mdv


def test_lost_willpower_does_not_lower_dodge_mdv():
    fight = duel(warden={"current_willpower": 1})
    fight.do("Ara direct attack=0")
    assert totals(fight, "MDV") == [5]


def test_a_margin_of_nothing_misses():
    fight = duel()
    fight.do("Ara direct attack=5")
    assert "misses" in fight.said
    assert fight.question is None


@pytest.mark.parametrize(
    ("faces", "rulings", "lost"),
    [
        ("7,8,9,7,2", {}, 2),
        ("7,8,9,1,2", {}, 1),
        ("7,1,1,1,2", {}, 0),
        ("10,10,10,1,2", {}, 1),
        ("10,10,10,1,2", {"damage_tens_double": True}, 3),
    ],
)
def test_the_margin_is_rolled_with_no_soak_and_halved(faces, rulings, lost):
    fight = duel(**rulings)
    fight.do(f"Ara direct attack=10 damage={faces}")
    assert fight["Warden"].willpower == 6 - lost


def test_the_margin_can_be_halved_with_no_roll():
    fight = duel(damage="halved")
    fight.do("Ara direct attack=10")
    assert (fight["Warden"].willpower, fight.question) == (4, None)


def test_extras_never_double_tens():
    fight = duel({"kind": "extra"}, damage_tens_double=True)
    fight.do("Ara direct attack=10,10,10,10,10,10,10,2,2,2 damage=10,10")
    assert fight["Warden"].willpower == 5


@pytest.mark.parametrize(("kind", "pool"), [("solar", 6), ("mortal", 4), ("spirit", 4)])
def test_no_dots_cost_all_but_exalts_two_dice(kind, pool):
    fight = duel({"kind": kind, "presence": 0})
    fight.do("Ara direct attack=0")
    assert totals(fight, "Pool") == [pool]


@pytest.mark.parametrize(
    ("traits", "pool"),
    [({"essence": 1}, 0), ({"essence": 3}, 3), ({"essence": 5, "charisma": 1, "presence": 1}, 2)],
)
def test_essence_is_the_least_pool_but_never_more_than_the_unmodified_one(traits, pool):
    fight = duel(traits)
    fight.do("Ara direct modifier -12")
    assert totals(fight, "Pool") == [pool]


def test_a_flurry_comes_off_the_least_pool():
    fight = duel({"essence": 4})
    fight.do("Ara direct modifier -12 x2 attack=0 attack=0")
    assert totals(fight, "Pool") == [2, 1]


# Alediran/exalted2e, tests/rolls
@pytest.mark.parametrize(("attacker", "defender", "change"), [(5, 2, -3), (2, 5, 3), (5, 1, -3)])
def test_appearance_counts_only_under_its_switch(attacker, defender, change):
    for switch in (False, True):
        fight = duel({"appearance": attacker}, {"appearance": defender}, appearance=switch)
        fight.do("Ara direct attack=0")
        assert totals(fight, "MDV") == [5 + change * switch]


@pytest.mark.parametrize(
    ("options", "mdv"),
    [
        ("opposes intimacy", 6),
        ("opposes motivation appeals virtue", 6),
        ("appeals motivation", 2),
        ("aim valor", 5),
        ("surprise", 0),
        ("surprise appeals virtue defend stunt 3", 0 - 2 + 3),  # Below 0 is remembered.
        ("defend stunt 2", 7),
        ("defend willpower", 6),
        ("defend channel valor defence=10,7", 8),
        ("defend first 3 defence=7,1,2", 6),
        ("defend second 2", 7),
    ],
)
def test_what_changes_mdv(options, mdv):
    fight = duel()
    fight.do(f"Ara direct {options} attack=0")
    assert totals(fight, "MDV") == [mdv]


def test_a_defender_pays():
    fight = duel()
    fight.do("Ara direct defend willpower second 2 attack=0")
    assert (fight["Warden"].willpower, fight["Warden"].motes) == (5, 16)


def test_specialties_count_when_named_or_always():
    threats = {"ability": "presence", "name": "Threats", "rating": 2}
    stubborn = {"ability": "integrity", "name": "Stubborn", "rating": 2, "always": True}
    fight = duel({"specialties": [threats]}, {"specialties": [stubborn]})
    refused(fight, "Ara direct specialty swords", "Threats")
    fight.do("Ara direct specialty threats attack=0 + direct attack=0")
    assert (totals(fight, "Pool"), totals(fight, "MDV")) == ([12 - 2, 10 - 3], [6, 5])


def test_willpower_buys_a_success_that_prevents_a_botch():
    fight = duel()
    fight.do("Ara direct willpower attack=1,1,1,1,1,1,1,1,1,1")
    assert totals(fight, "Attack successes") == [1]
    assert (fight["Ara"].willpower, fight["Ara"].penalty) == (5, 2)


def test_willpower_helps_one_roll_an_action():
    refused(duel(), "Ara direct willpower attack=0 + direct channel valor", "already spent")
    refused(duel(), "Ara direct willpower channel valor", "not both")


def test_a_virtue_is_channelled_as_often_as_its_rating_in_a_story():
    fight = duel({"valor": 1})
    fight.do("Ara direct channel valor attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].willpower) == ([11], 5)
    fight.do("Warden direct attack=0")
    refused(fight, "Ara direct channel valor", "no channels")
    fight.do("end")
    fight.do("story")
    assert fight["Ara"].channels == ()


def test_a_ravished_virtue_cannot_be_channelled():
    refused(duel({"ravished": ["valor"]}), "Ara direct channel valor", "ravished")


@pytest.mark.parametrize(
    ("kind", "cap", "cost"),
    [
        ("solar", 7, 7),
        ("abyssal", 7, 7),
        ("sidereal", 2, 2),
        ("lunar", 4, 4),
        ("dragon_blooded", 3, 2),
    ],
)
def test_the_first_excellency_has_a_cap_and_a_cost(kind, cap, cost):
    fight = duel({"kind": kind, "presence": 3})
    refused(fight, f"Ara direct first {cap + 1}", f"can add {cap} dice")
    fight.do(f"Ara direct first {cap} attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].motes) == ([9 + cap], 20 - cost)


def test_the_second_excellency_buys_successes_at_two_motes_and_two_dice_of_the_cap():
    fight = duel()
    refused(fight, "Ara direct first 1 second 4", "counts as 9")
    fight.do("Ara direct second 4 attack=0")
    assert (totals(fight, "Attack successes"), fight["Ara"].motes) == ([4], 12)


def test_an_excellency_must_be_known_and_paid_for():
    refused(duel({"excellencies": ["occult"]}), "Ara direct first 1", "can add 0 dice")
    refused(duel({"kind": "mortal"}), "Ara direct first 1", "can add 0 dice")
    refused(duel({"motes": 2}), "Ara direct first 3", "costs 3 motes")


@pytest.mark.parametrize(
    ("options", "rulings", "pool", "willpower", "motes"),
    [
        ("stunt 1 attack=6", {}, 19, 3, 14),
        ("stunt 2 attack=6", {}, 20, 4, 12),
        ("stunt 3 reward motes attack=6", {}, 21, 3, 18),
        ("stunt 2 attack=6", {"stunt_willpower": False}, 20, 3, 16),
        ("stunt 2 attack=5", {}, 20, 3, 12),
    ],
)
def test_a_stunt_adds_dice_and_pays_if_it_works(options, rulings, pool, willpower, motes):
    fight = duel({"current_willpower": 3}, **rulings)
    fight.do(f"Ara direct first 8 {options} damage=0")
    assert totals(fight, "Pool") == [pool]
    assert (fight["Ara"].willpower, fight["Ara"].motes) == (willpower, motes)


def test_stunts_pay_once_an_action_and_never_past_the_maximum():
    fight = duel({"current_willpower": 3})
    fight.do("Ara direct stunt 2 x2 attack=7 attack=7 damage=0 damage=0")
    assert fight["Ara"].willpower == 4
    fight = duel()
    fight.do("Ara direct stunt 3 attack=7 damage=0")
    assert (fight["Ara"].willpower, fight["Ara"].motes) == (6, 20)


def test_mortals_stunt_a_level_lower_and_extras_not_at_all():
    fight = duel({"kind": "mortal"})
    fight.do("Ara direct stunt 2 attack=0")
    assert totals(fight, "Pool") == [11]
    refused(duel({"kind": "extra"}), "Ara direct stunt 1", "Extras")


def test_a_defensive_stunt_covers_the_whole_flurry_and_no_more():
    fight = duel(warden={"current_willpower": 3})
    fight.do("Ara direct defend stunt 2 attack=0 + direct attack=0")
    assert totals(fight, "MDV") == [7, 6]
    assert (fight["Warden"].willpower, fight["Warden"].cover) == (4, 0)


def test_a_stunt_pays_again_on_the_next_action():
    fight = duel({"current_willpower": 3}, start=LATE_WARDEN)
    fight.do("Ara direct stunt 2 attack=7 damage=0")
    fight.do("Ara direct stunt 2 attack=7 damage=0")
    assert fight["Ara"].willpower == 5


@pytest.mark.parametrize("ability", ["presence", "performance", "investigation"])
def test_three_abilities_can_parry(ability):
    assert figures(willpower=4, charisma=3, **{ability: 5})["parry_mdv"] == 4


def test_an_excellency_goes_into_the_defence_that_it_is_known_for():
    fight = duel(warden={"excellencies": ["presence"]})
    fight.do("Ara direct defend second 1 attack=0")
    assert totals(fight, "MDV") == [2 + 1]  # Parry MDV, though Dodge MDV is higher.


def test_successes_set_below_zero_miss_and_heal_nobody():
    fight = duel()
    fight.do("Ara direct willpower attack=0 attack_successes=-2")
    assert fight["Warden"].willpower == 6
