"""Every typed die is used for the roll that it was meant for, or its line is refused."""

import pytest

from mindfray import api
from tests.kit import scripted


def start(example, seed=1, **how):
    return api.Fight.start(api.load(example), seed=seed, **how)


def log(fight):
    return "\n".join(line.text for entry in fight.view(entries=99).log for line in entry)


def refused(fight, line, message, **how):
    before = fight.export()
    with pytest.raises(api.CommandError, match=message):
        fight.do(line, **how)
    assert fight.export() == before


@pytest.mark.parametrize("dice", ["typed", "rolled"])
def test_a_die_for_a_roll_that_the_move_never_makes_is_refused(dice):
    fight = scripted("vers", {"name": "Ann", "side": "a"}, {"name": "Bob", "side": "b"})
    while fight.question:
        fight.do("roll")
    name = fight.view().order[0]
    fight.do(f"{name} suffer grazed")
    fight.do(f"dice {dice}")
    refused(fight, "recover discipline=3", f"You can type {name}.health_recovery=")


@pytest.mark.parametrize(
    "twice", ["attack=7,7,7,7,7,0 attack=3", "attack=8 mdv=3 mdv=4", "attack=0 attack=3"]
)
def test_two_answers_to_one_question_disagree(fight, twice):
    refused(fight, f"Ara Wisp {twice}", "disagree")


def test_damage_after_a_miss_is_set_aside_in_the_log(fight):
    fight.do("Ara Wisp attack=0 damage=3")
    assert "damage=3 is set aside" in log(fight) and fight["Wisp"].willpower == 6


def test_a_missed_blows_damage_does_not_pass_to_the_next(fight):
    fight.do("Ara Wisp x2 attack=0 damage=4 attack=6 damage=2")
    assert "damage=4 is set aside" in fight.said and fight["Wisp"].willpower == 5


def test_a_roll_for_time_is_the_actors_own():
    fight = start("supermen-duel", rolls="Lumen.combat=12 Cuckoo.combat=10")
    first, last = fight.view().order
    fight.do(f"{first} pass")
    fight.do(f"{last} pass combat=4,7")
    (line,) = [line for line in log(fight).splitlines() if "typed)" in line]
    assert line.startswith(f"{last}'s combat roll")


def test_dice_typed_before_a_pause_outlast_it(fight):
    fight.do("auto Old plain")
    fight.do("Ara Wisp attack=? Old.attack=8 Old.damage=4")
    fight.do("0")
    assert fight["Ara"].willpower == 4


def test_dice_that_will_never_be_needed_are_refused_before_a_pause(fight):
    refused(fight, "Ara Wisp Bram.join=3", "Nothing here calls for Bram.join=3")


def test_a_later_fighters_dice_that_do_not_fit_are_asked_for_again(fight):
    fight.do("auto Old plain")
    fight.do("Ara Wisp attack=? Old.attack=7,7")
    fight.do("0")
    assert "you typed 2" in fight.question.prompt and fight.question.fighter == "Old Warden"


def test_the_opening_is_amended_after_real_dice_are_chosen():
    fight = start("supermen-duel")
    assert "'reroll'" in fight.do("dice typed").notice
    fight.do("amend Lumen.combat=2,3")
    assert log(fight).count("Lumen's combat roll") == 1 and "[2 3]" in log(fight)
    assert all(card.gm.typed for card in fight.view().fighters)


def test_the_opening_is_asked_for_after_real_dice_are_chosen_and_again_after_undo():
    fight = start("supermen-duel", typed="all")
    fight.do("9 9")
    fight.do("undo")
    assert fight.question.prompt == "Lumen's combat roll: 2d10"

    fight = start("supermen-duel")
    fight.do("dice typed")
    fight.do("reroll")
    assert fight.question.prompt == "Lumen's combat roll: 2d10"
    refused(fight, "1 7", "A 1 is rolled again")


def test_an_amendment_that_would_change_nothing_is_refused(fight):
    fight.do("guard")
    fight.do("note Thunder.")
    refused(fight, "amend Ara.join=2", "Nothing here calls for")


def test_modifiers_add_up_and_other_options_must_agree(fight):
    refused(fight, "Ara Wisp stunt 1 stunt 2", "stunt is typed twice")
    refused(fight, "Ara Wisp defend stunt 1 stunt 2", "stunt is typed twice")
    refused(fight, "Ara Wisp x2 x3", "only once")
    fight.do("Ara Wisp modifier 4 modifier -2 modifier -1")
    assert fight.question.prompt == "Ara's attack roll: 7 dice"
    fight.do("amend modifier 2")
    assert fight.question.prompt == "Ara's attack roll: 8 dice"


@pytest.fixture
def momos_turn():
    """Her pool is 7, and a stunt adds its level."""
    fight = start("dream-duel")
    fight.do("Proctor pass")
    fight.do("dice all typed")
    return fight


@pytest.mark.parametrize(("line", "player"), [("stunt 2", "Momo"), ("stunt ?", None)])
def test_faces_that_fit_one_ruling_wait_for_it(momos_turn, line, player):
    momos_turn.do(f"attack {line} attack=777777777", player=player)
    assert momos_turn.question.purpose == "stunt"
    momos_turn.do("2")
    assert "[7 7 7 7 7 7 7 7 7] = 9 successes (typed)" in log(momos_turn)


def test_faces_are_asked_for_again_if_less_is_granted(momos_turn):
    momos_turn.do("attack stunt 2 attack=777777777", player="Momo")
    momos_turn.do("1")
    assert "takes 8 faces, and you typed 9" in momos_turn.view("Momo").question.prompt


def test_faces_that_fit_no_ruling_are_measured_against_what_was_asked_for(momos_turn):
    refused(momos_turn, "attack stunt 2 attack=7,7", "takes 9 faces", player="Momo")


@pytest.mark.parametrize(
    "lines", [("auto Regent", "dice Regent typed"), ("dice Regent typed", "auto Regent")]
)
def test_the_gm_is_told_that_a_tactic_does_not_wait_for_real_dice(lines):
    fight = start("mindscape-party")
    first, second = (str(fight.do(line)) for line in lines)
    told = "Rolls are still made for Regent"
    assert told in second and told not in first
