import pytest

from tests.systems.dream_kit import ARA_FIRST, SWORD, duel, up
from tests.systems.exalted_kit import refused, totals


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
    fight = duel({"weapon": SWORD})
    fight.do("Ara guard keep 2")
    fight.do(
        "Hag attack defend parry attack=3 parry=3 + attack defend dodge attack=3 dodge=1 damage=0"
    )
    assert (totals(fight, "Parry pool"), totals(fight, "Dodge pool")) == ([8 - 1 - 2], [7 - 3])
    assert totals(fight, "Damage dice") == [3 + 2 - 2]


def test_one_attack_can_be_dodged_and_parried():
    fight = duel()
    fight.do("Ara guard keep 2")
    fight.do("Hag attack defend both attack=4 dodge=1 parry=2 damage=0")
    assert (totals(fight, "Dodge pool"), totals(fight, "Parry pool")) == ([7 - 2], [8 - 3])
    assert totals(fight, "Damage dice") == [3 + 1 - 2]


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
    assert fight.question.options == ("parry", "dodge", "nothing", "parry channel valor")
    fight = duel(hag={"willpower": 2})
    fight.do("Ara attack")
    assert fight.question.options == ("nothing", "parry", "dodge", "parry channel temperance")


@pytest.mark.parametrize(
    ("using", "pool"), [("", 7 - 1), ("using dodge", 5 - 1), ("using charisma", 4)]
)
def test_a_parry_can_use_another_ability_or_none(using, pool):
    fight = duel(hag={"weapon": SWORD})
    fight.do(f"Ara attack defend parry {using} attack=0")
    assert totals(fight, "Parry pool") == [pool]
