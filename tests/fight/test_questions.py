"""Every question can be answered, by the person whose it is."""

import pytest

from mindfray import api


@pytest.mark.parametrize(
    ("example", "line", "player", "cause"),
    [
        ("mindscape-duel", "direct Doubt stunt 2", "Iset", "Doubt's turn"),
        ("guild-duel", "Corin attack damage=12", None, "can't be the total"),
    ],
)
def test_an_illegal_line_is_refused_before_anyone_is_asked(example, line, player, cause):
    fight = api.Fight.start(api.load(example), seed=1)
    with pytest.raises(api.CommandError, match=cause):
        fight.do(line, player=player)
    assert fight.question is None


def test_an_illegal_second_move_is_refused_before_the_first_is_rolled(fight):
    fight.do("set Ara motes 1")
    with pytest.raises(api.IllegalMove, match="mote"):
        fight.do("Ara Wisp + direct Wisp cost 2")


def test_a_move_that_the_dice_make_illegal_is_wasted_and_the_dice_stand(fight):
    fight.do("set Ara motes 2")
    fight.do("Ara Wisp + direct Wisp cost 2")
    fight.do("set Ara motes 0")
    fight.do("0")
    assert "wasted" in fight.said and fight.question is None


def test_dice_that_no_longer_fit_are_asked_of_the_player_again(fight):
    fight.do("Ara Wisp stunt 2 attack=1,2,3,4,5,6,7,8", player="Ara")
    asked = "Ara asks for stunt 2, in “Direct attack → Wisp (Level 2 stunt)”."
    assert fight.question.prompt == asked
    fight.do("1")
    assert "takes 7 faces, and you typed 8" in fight.view("Ara").question.prompt
    fight.do("1 2 3 4 5 6 7", player="Ara")
    assert fight.question is None


def test_a_player_sees_and_withdraws_only_their_own_request(fight):
    fight.do("Ara Wisp stunt 2", player="Ara")
    assert fight.view("Ara").request == "Direct attack → Wisp (Level 2 stunt)"
    assert fight.view("Bram").request is fight.view(public=True).request is None
    with pytest.raises(api.NotAllowed):
        fight.do("cancel", player="Bram")
    fight.do("cancel", player="Ara")
    assert fight.view().status == "Ara to act."

    fight.do("Ara Wisp", player="Ara")
    with pytest.raises(api.NotAllowed):
        fight.do("cancel", player="Ara")


def test_a_stunt_on_defence_waits_for_the_gm(fight):
    fight.do("ask Wisp on")
    fight.do("Ara Wisp")
    fight.do("stunt 3", player="Wisp")
    assert (fight.question.purpose, fight.question.answerer) == ("stunt", None)
    assert fight.view("Wisp").status == "Waiting for the GM to rule on “Defence (Level 3 stunt)”."
    fight.do("cancel", player="Wisp")
    assert fight.view("Wisp").question.purpose == "defend"
    fight.do("stunt 3", player="Wisp")
    fight.do("1")
    fight.do("5")
    assert fight.question is None and "+ 1 stunt = 5" in fight.said + str(fight.view().log)


def test_cancelling_a_tactics_attack_leaves_the_move_before_it(fight):
    fight.do("auto Old plain")
    fight.do("ask Ara on")
    fight.do("Ara Wisp attack=8 damage=4")
    assert fight.question.fighter == "Ara"
    fight.do("cancel")
    assert (fight["Wisp"].willpower, fight.view().status) == (4, "Old Warden to act.")


def test_the_passing_of_time_is_not_cancelled():
    fight = api.Fight.start(api.load("supermen-duel"), seed=2, typed="all")
    with pytest.raises(api.IllegalMove, match="no action to cancel"):
        fight.do("cancel")


def test_what_is_cancelled_is_named_in_the_games_words(fight):
    fight.do("Ara guile Wisp stunt 1")
    assert fight.do("cancel").notice == "Undone: Ara's “Guile attack → Wisp (Level 1 stunt)”"
