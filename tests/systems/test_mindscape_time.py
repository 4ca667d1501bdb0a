import pytest

from tests.kit import scripted
from tests.systems.exalted_kit import next_due, refused, totals
from tests.systems.mindscape_kit import ARA, LATE_WARDEN, TOGETHER, WARDEN, blow, duel


@pytest.mark.parametrize(
    ("rolls", "ticks"),
    [
        ([5, 3, 1], [0, 2, 4]),  # Alediran/exalted2e, tests/combat
        # https://www.rpgpost.com/topic/4840-exalted-heavens-warriors-ooc-chat/
        ([3, 2, 1, 0, "botch"], [0, 1, 2, 3, 6]),
        ([9, 1], [0, 6]),
    ],
)
def test_join_battle(rolls, ticks):
    names = "ABCDE"[: len(rolls)]
    fighters = [
        {"name": name, "side": name, "willpower": 5, "wits": 3, "awareness": 2} for name in names
    ]
    start = " ".join(f"{name}.join={roll}" for name, roll in zip(names, rolls, strict=True))
    fight = scripted("mindscape", *fighters, start=start)
    assert [next_due(fight, name) for name in names] == ticks
    assert "5 dice" in fight.said


@pytest.mark.parametrize("penalty", [0, 1, 2, 3])
def test_an_attack_lowers_its_makers_mdv_until_their_next_action(penalty):
    fight = duel(attack_mdv_penalty=penalty)
    fight.do("Ara direct attack=0")
    fight.do("Warden direct attack=0")
    assert totals(fight, "MDV") == [5 - penalty]
    assert (fight.position.time, fight["Ara"].penalty) == (4, 0)


def test_the_log_shows_the_arithmetic():
    fight = duel()
    fight.do("Ara direct attack=0")
    fight.do("Warden guile attack=0")
    assert "MDV 5 - 2 acted - 1 Manipulation = 2" in fight.said


def test_a_botch_costs_two_more():
    fight = duel()
    fight.do("Ara direct attack=botch")
    assert fight["Ara"].penalty == 4


def test_one_tick_is_simultaneous_so_both_can_fall():
    fight = duel({"current_willpower": 1}, {"current_willpower": 1}, start=TOGETHER)
    fight.do(f"Ara direct {blow(1)}")
    assert (fight["Warden"].willpower, fight["Ara"].penalty) == (1, 0)
    fight.do("Warden direct attack=7 damage=2")
    assert totals(fight, "MDV") == [5]
    assert (fight.position.decided, fight.winner) == (True, None)


def test_a_flurry_loses_dice_adds_penalties_and_takes_its_slowest_speed():
    fight = duel()
    fight.do("Ara direct attack=0 + guile attack=0 + display attack=0")
    assert totals(fight, "Pool") == [10 - 3, 9 - 4, 9 - 5]
    assert totals(fight, "MDV") == [5, 5 - 1 - 1, 5 - 2]
    assert (next_due(fight, "Ara"), fight["Ara"].penalty) == (6, 6)


def test_onslaught_counts_each_target_apart():
    twin = WARDEN | {"name": "Twin"}
    fight = scripted("mindscape", ARA, WARDEN, twin, start="Ara.join=2 Warden.join=1 Twin.join=1")
    fight.do("Ara display Warden attack=0 + display Twin attack=0 + display Warden attack=0")
    assert totals(fight, "MDV") == [5, 5, 4]


@pytest.mark.parametrize("line", ["direct x2 + guile", "display x4", "ritual + quick x2 + deep"])
def test_rate_limits_a_flurry(line):
    refused(duel(), f"Ara {line}", "Rate")


def test_another_action_takes_five_ticks_and_can_share_a_flurry():
    fight = duel()
    fight.do("Ara act + direct attack=0")
    assert (totals(fight, "Pool"), next_due(fight, "Ara"), fight["Ara"].penalty) == ([7], 5, 4)


@pytest.mark.parametrize("move", ["guard", "monologue"])
def test_guard_and_monologue_stand_alone(move):
    refused(duel(), f"Ara {move} + direct", "part of a flurry")


def test_guard_costs_nothing_and_can_be_dropped_for_an_attack():
    fight = duel()
    fight.do("Ara guard")
    assert (next_due(fight, "Ara"), fight["Ara"].penalty) == (3, 0)
    refused(fight, "Ara guard", "can't be dropped")
    refused(fight, "Ara monologue", "can't be dropped")
    fight.do("Ara direct attack=0")
    assert next_due(fight, "Ara") == 1 + 4
    refused(fight, "Ara direct", "Warden's turn")


def test_a_monologue_gives_three_dice_and_the_attack_brings_no_refresh():
    fight = duel(start=LATE_WARDEN)
    fight.do("Ara monologue")
    assert (fight.position.time, fight["Ara"].penalty) == (3, 2)
    fight.do("Ara direct attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].penalty, fight["Ara"].study) == ([13], 4, 0)


def test_a_monologue_broken_off_gives_a_die_a_tick():
    fight = duel()
    fight.do("Ara monologue")
    refused(fight, "Ara act", "only to attack Warden")
    fight.do("Ara direct attack=0")
    assert totals(fight, "Pool") == [11]


def test_repeating_a_monologue_keeps_its_dice_and_adds_none():
    fight = duel(start=LATE_WARDEN)
    fight.do("Ara monologue")
    fight.do("Ara monologue")
    fight.do("Ara direct attack=0")
    assert (totals(fight, "Pool"), fight["Ara"].new_penalty, fight["Ara"].penalty) == ([13], 2, 2)


def test_anything_else_after_a_monologue_refreshes():
    fight = duel(start=LATE_WARDEN)
    fight.do("Ara monologue")
    fight.do("Ara act")
    assert fight["Ara"].penalty == 2


def test_a_foe_may_be_named_like_a_move():
    fight = duel(warden={"name": "guard"}, start="Ara.join=2 guard.join=1")
    fight.do('Ara monologue "guard"')
    assert (fight["Ara"].studying, fight["Ara"].guarding) == ("guard", False)


def test_withdrawing_is_an_action_that_ends_with_the_tick():
    fight = duel(start=TOGETHER)
    fight.do("Ara withdraw")
    fight.do(f"Warden direct {blow(1)}")
    assert (fight["Ara"].out, fight["Ara"].willpower, fight.winner) == ("withdrawn", 5, "foes")


def test_a_repeated_monologue_keeps_its_dice_when_broken_off():
    fight = duel(start="Ara.join=4 Warden.join=0")
    fight.do("Ara monologue")
    fight.do("Ara monologue")
    fight.do("Ara direct attack=0")
    assert totals(fight, "Pool") == [10 + 3]


def two_foes_on_tick_4():
    twin = WARDEN | {"name": "Twin"}
    return scripted("mindscape", ARA, WARDEN, twin, start="Ara.join=4 Warden.join=0 Twin.join=0")


def test_a_monologue_helps_only_the_first_attack_on_its_subject():
    fight = two_foes_on_tick_4()
    fight.do("Ara monologue Warden")
    fight.do("Ara display Twin attack=0 + display Warden attack=0 + display Warden attack=0")
    assert totals(fight, "Pool") == [9 - 3, 9 + 3 - 4, 9 - 5]


def test_a_monologue_on_a_new_subject_starts_again():
    fight = two_foes_on_tick_4()
    fight.do("Ara monologue Warden")
    fight.do("Ara monologue Twin")
    fight.do("Ara direct Twin attack=0")
    assert totals(fight, "Pool") == [10 + 1]
