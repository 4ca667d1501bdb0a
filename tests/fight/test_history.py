import re

import pytest

from mindfray import api


def faces(said, purpose="attack"):
    return re.search(rf"{purpose} roll, [^\[]*\[([\d ]+)\]", said)[1].split()


def test_a_total_shows_its_arithmetic(fight):
    fight.do("Ara Wisp attack=0")
    fight.do("Old guile Ara attack=0")
    assert "MDV 4 - 2 acted - 1 Manipulation = 1" in fight.said


def test_an_attack_waits_for_its_damage_and_survives_quitting(fight, home):
    saved = api.Fight.restore(fight.export(), api.Store())
    saved.do("Ara Wisp attack=8")
    assert saved.question.prompt == "Ara's damage roll: 4 dice"
    assert saved.position == fight.position

    reopened = api.Fight(api.Store(), saved.id)
    with pytest.raises(api.MalformedCommand, match="takes 4 faces"):
        reopened.do("7 7")
    assert "Pool" not in str(reopened.do("7 8 9 0"))
    assert (reopened["Wisp"].willpower, reopened.question) == (4, None)


def test_an_attack_waits_for_a_stunt_award(fight):
    fight.do("Ara Wisp stunt ?")
    assert (fight.question.answerer, fight.question.options) == (None, ("0", "1", "2", "3"))
    fight.do("2")
    assert fight.question.prompt == "Ara's attack roll: 8 dice"


def test_an_optional_choice_is_asked_only_when_wanted(fight):
    fight.do("Ara Wisp defend ?")
    assert (fight.question.kind, fight.question.answerer) == ("choice", "Wisp")
    fight.do("cancel")
    fight.do("ask Wisp on")
    fight.do("Ara Wisp")
    fight.do("willpower")
    fight.do("0")
    assert fight["Wisp"].willpower == 5


def test_amending_keeps_the_faces_and_rolls_only_added_dice(fight):
    fight.do("Ara Wisp attack=1,2,3,4,5,6")
    fight.do("amend stunt 2")
    assert faces(fight.said)[:6] == list("123456") and "typed, and 2 more rolled" in fight.said
    assert "The GM amended this" in fight.said
    fight.do("amend stunt 0 Old")
    assert "direct attack on Old Warden" in fight.said and faces(fight.said) == list("123456")


def test_amending_asks_again_for_a_typed_total_whose_pool_changed(fight):
    fight.do("Ara Wisp attack=8 damage=4")
    fight.do("amend damage=2")
    assert fight["Wisp"].willpower == 5
    fight.do("amend mdv=3")
    assert fight.question.prompt == "Ara's damage roll: 5 dice"


def test_the_opening_rolls_can_be_amended(fight):
    fight.do("amend Bram.join=4 Ara.join=1")
    assert (fight.view().status, fight.position.due) == ("Bram to act.", (3, 0, 1, 2))


def test_repeating_an_undone_action_does_not_roll_again(fight):
    fight.do("dice rolled")
    fight.do("Ara Wisp")
    first = faces(fight.said)
    fight.do("undo")
    fight.do("note Something else happens first.")
    fight.do("Ara guile Old")
    assert faces(fight.said) == first
    fight.do("reroll")
    assert faces(fight.said) != first and "The GM rerolled this" in fight.said


@pytest.mark.parametrize("dice", ["typed", "rolled"])
def test_after_an_undo_a_typed_roll_is_asked_for_again(fight, dice):
    fight.do(f"dice {dice}")
    fight.do("Ara Wisp attack=1,1,1,1,1,1")
    fight.do("undo")
    fight.do("Ara Old")
    assert fight.question.prompt == "Ara's attack roll: 6 dice"


def test_a_new_command_ends_redo(fight):
    fight.do("guard")
    fight.do("undo")
    fight.do("act")
    with pytest.raises(api.IllegalMove, match="nothing to redo"):
        fight.do("redo")


def test_overrides_and_forced_moves_are_logged(fight):
    fight.do("Bram Wisp mdv=0 attack=2 damage=2 !")
    assert "the GM makes it 0" in fight.said and "Forced by the GM. It is Ara's turn." in fight.said
    assert fight.view().status == "Ara to act."
    fight.do("set Ara willpower -2")
    assert fight.said == "The GM sets Ara's willpower to 4 (it was 6)."
    fight.do("set Ara presence 5")
    fight.do("Ara Wisp")
    assert fight.question.prompt == "Ara's attack roll: 8 dice"


def test_the_gm_can_step_in_while_an_action_waits(fight):
    fight.do("Ara Wisp attack=8")
    fight.do("set Wisp integrity 2")
    assert fight.question.prompt == "Ara's damage roll: 3 dice"
    fight.do("undo")
    assert fight.question.prompt == "Ara's damage roll: 4 dice"
    fight.do("note Thunder.")
    fight.do("4")
    log = [line.text for entry in fight.view().log for line in entry]
    assert log.count("Ara: direct attack on Wisp") == 1 and fight["Wisp"].willpower == 4


def test_an_action_whose_target_has_left_is_dropped_rather_than_blocking_the_gm(fight):
    fight.do("Ara Wisp attack=8")
    fight.do("leave Wisp")
    assert (fight.question, fight["Wisp"].out, fight.view().status) == (None, "left", "Ara to act.")
    assert "dropped" in fight.said


def test_fighters_join_and_leave(fight):
    fight.do("join Small Imp like Wisp willpower=2")
    assert fight.question.fighter == "Small Imp"
    fight.do("1")
    assert (fight["Small Imp"].side, fight["Small Imp"].willpower, fight.position.due[-1]) == (
        "foes",
        2,
        3,
    )
    fight.do("leave foes")
    assert fight.winner == "party"
    fight.do('join {"name": "Echo", "side": "foes", "willpower": 3} Echo.join=4')
    assert fight.view().status == "Ara and Echo to act."


def test_fighters_handed_to_a_tactic_act_until_a_person_is_due(fight):
    fight.do("auto foes plain")
    fight.do("guard")
    assert (
        "Old Warden: direct attack on Ara" in fight.said
        and "Wisp: direct attack on Ara" in fight.said
    )
    assert "Bram" in fight.view().status
    fight.do("undo")
    assert fight.position.time == 0


def test_an_automatic_fight_that_cannot_end_stops_as_a_stalemate():
    cast = [
        {"name": name, "side": name, "resolve": 5, "composure": 5, "tactic": "plain"}
        for name in "AB"
    ]
    fight = api.Fight.start(api.load({"system": "vers", "fighter": cast}), auto="all")
    assert (fight.winner, fight.position.time) == (None, 501)
    assert fight.view().log[-1][0].text == "Stalemate: 500 rounds have passed."


def test_lasting_harm_carries_into_the_next_scene(fight):
    fight.do("Ara Wisp aim valor attack=8 damage=4")
    fight.do("scene Ara.join=1 Bram.join=1 Old.join=1 Wisp.join=2")
    assert (fight["Wisp"].ravished, fight.view().clock) == ({"valor"}, "Scene 2, tick 0")


def test_a_command_made_on_an_old_revision_is_refused(fight):
    revision = fight.revision
    fight.do("guard", revision=revision)
    with pytest.raises(api.StaleCommand):
        fight.do("guard", revision=revision)


def test_one_seed_gives_one_fight():
    one, same, other = (
        api.Fight.start(api.load("dream-party"), seed=seed, auto="all").export()["log"]
        for seed in (1, 1, 2)
    )
    assert one == same != other
