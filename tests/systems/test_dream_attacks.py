import pytest

from tests.systems.dream_kit import SWORD, duel, figures, up
from tests.systems.exalted_kit import refused, totals


# Core-book stat blocks, as transcribed in x6568tank/exalted-1e-charsheet-generator.
@pytest.mark.parametrize(
    ("ability", "weapon", "expected"),
    [("brawl", "kick", [1, 3, 4, 3]), ("melee", "Short sword", [4, 5, 4, 5])],
)
def test_published_stat_blocks(ability, weapon, expected):
    found = figures(valor=2, charisma=2, wits=2, ability=ability, weapon=weapon, **{ability: 2})
    keys = ("initiative", "attack_pool", "base_damage", "parry_pool")
    assert [found[key] for key in keys] == expected


def test_charisma_and_valor_replace_the_physical_attributes():
    expected = {
        "initiative": 7,
        "attack_pool": 8,
        "base_damage": 3,
        "parry_pool": 8,
        "dodge_pool": 7,
    }
    assert figures() == figures(strength=9, dexterity=9, stamina=9) == expected


def test_initiative_is_rolled_every_round_with_weapon_speed():
    fight = duel(hag={"weapon": SWORD}, start="Ara.initiative=[5] Hag.initiative=[5]")
    assert up(fight) == "Hag"  # 5 + 6 + 2 beats 5 + 7.
    fight.do("Hag pass")
    fight.do("Ara pass Ara.initiative=[7] Hag.initiative=[5]")
    assert (fight.position.time, up(fight)) == (2, "Ara")


def test_a_tie_goes_to_the_higher_base_and_then_to_a_roll():
    assert up(duel(hag={"wits": 4}, start="Ara.initiative=12 Hag.initiative=12")) == "Hag"
    assert up(duel(hag={"weapon": SWORD}, start="Ara.initiative=12 Hag.initiative=12")) == "Ara"
    tied = "Ara.initiative=12 Hag.initiative=12 Ara.tiebreak=3 Hag.tiebreak=4"
    assert up(duel(hag={"wits": 3}, start=tied)) == "Hag"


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
        ({"weapon": SWORD}, "", {}, 9),
        ({"weapon": SWORD}, "using charisma", {}, 4),
        ({"weapon": SWORD, "ability": None}, "", {}, 4),
        ({"novice": True}, "", {}, 6),
        ({"novice": True}, "using charisma", {}, 4),
        ({"novice": True}, "using charisma", {"novice_penalty_on_bare_charisma": True}, 2),
        ({"melee": 0}, "", {}, 4),  # With no dots, bare Charisma is larger.
        ({"melee": 0, "weapon": {"accuracy": 3}}, "", {}, 5),
        ({}, "using sail", {}, 2),
        (
            {"specialties": [{"ability": "melee", "name": "Swords", "rating": 2}]},
            "specialty sw",
            {},
            10,
        ),
        ({}, "stunt 2 channel valor charm 3 modifier -1", {}, 15),
    ],
)
def test_the_attack_pool(traits, options, rulings, pool):
    fight = duel(traits, **rulings)
    fight.do(f"Ara attack {options} attack=0")
    assert totals(fight, "Pool") == [pool]


def test_plain_and_the_sheet_keep_to_an_ability_with_no_dots():
    untrained = {"melee": 0, "weapon": SWORD, "tactic": "plain"}
    shown = figures(**untrained)
    assert (shown["initiative"], shown["attack_pool"], shown["base_damage"]) == (9, 3, 6)
    fight = duel(untrained)
    fight.do("auto Ara")
    assert totals(fight, "Pool")[0] == 3


def test_being_a_novice_spares_defences_and_ends_with_the_fight():
    shown = figures(novice=True)
    assert (shown["attack_pool"], shown["parry_pool"], shown["dodge_pool"]) == (6, 8, 7)
    fight = duel({"novice": True})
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
    fight = duel({"kind": "extra"})
    fight.do("Ara attack attack=10,7,2,2,2,2,2,2 damage=0")
    assert totals(fight, "Damage dice") == [3 + 2 - 2]


def test_the_first_success_can_be_left_out():
    fight = duel(first_success_counts=False)
    fight.do("Ara attack attack=3 damage=0")
    assert totals(fight, "Damage dice") == [3 + 2 - 2]


@pytest.mark.parametrize(("ruling", "dice"), [("one", 1), ("none", 0), ("essence", 3)])
def test_minimum_damage(ruling, dice):
    fight = duel({"essence": 3}, {"conviction": 9}, minimum_damage=ruling)
    fight.do("Ara attack attack=1 damage=0")
    assert totals(fight, "Damage dice") == [dice]


@pytest.mark.parametrize(
    ("line", "pool", "dice"),
    [("wield daiklave", 10, 8), ('conjure called "tyrant lizards" accuracy -1 dmg 9', 7, 12)],
)
def test_dreamed_weapons_apply_their_figures(line, pool, dice):
    fight = duel(hag={"willpower": 20})
    fight.do(f"Ara {line} + attack attack=2 damage=0")
    assert (totals(fight, "Pool"), totals(fight, "Damage dice")) == ([pool], [dice])


@pytest.mark.parametrize(("rulings", "weapon"), [({}, 8), ({"bare_weapon_damage": False}, 0)])
def test_a_stampede_fits_no_ability_and_keeps_its_damage(rulings, weapon):
    fight = duel({"ability": None}, **rulings)
    fight.do('Ara conjure called "tyrant lizards" accuracy 2 dmg 8 + attack attack=2 damage=0')
    assert totals(fight, "Pool") == [4]
    assert totals(fight, "Damage dice") == [3 + weapon + 2 - 2]


@pytest.mark.parametrize(
    ("traits", "options", "ruling", "soak"),
    [
        ({}, "", "conviction", 2),
        ({}, "soak compassion", "conviction", 1),
        ({}, "soak best", "conviction", 4),
        ({"soaked_by": "compassion"}, "", "conviction", 1),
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
