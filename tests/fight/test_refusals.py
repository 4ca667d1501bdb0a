"""A refusal names its true cause."""

import pytest

from mindfray import api


def refusal(fight, line, player=None):
    with pytest.raises(api.CommandError) as raised:
        fight.do(line, player=player)
    return str(raised.value)


@pytest.fixture
def won():
    """In this system `rest` takes a turn, and `sleep` comes between scenes."""
    fight = api.Fight.start(api.load("guild-duel"), seed=1)
    fight.do("leave Nettle")
    return fight


@pytest.mark.parametrize("line", ["sleep", "Corin sleep", "party sleep", "rest"])
def test_a_player_who_would_rest_is_sent_to_the_gm(won, line):
    assert "Ask the GM" in refusal(won, line, "Corin")


@pytest.mark.parametrize("line", ["rest", "Corin rest", "all rest", "go", "Corin attack"])
def test_a_turn_after_the_fight_is_told_the_moves_between_scenes(won, line):
    assert "'sleep'" in refusal(won, line)


def test_too_few_faces_run_together_are_counted(fight):
    assert "takes 6 faces, and you typed 5" in refusal(fight, "Ara Wisp attack=77777")
    assert "can't be the total" in refusal(fight, "Ara Wisp attack=77")


def test_brackets_are_advised_only_for_a_face_of_the_die():
    fight = api.Fight.start(api.load("guild-duel"), seed=1)
    assert "type [3]" in refusal(fight, "Corin attack defend block accuracy=3")
    assert "[99]" not in refusal(fight, "Corin attack defend block accuracy=99")


def test_a_player_whose_foes_are_hidden_sees_none(fight):
    fight.do("reveal foes hidden")
    assert "Ara sees no foe" in refusal(fight, "direct", "Ara")


def test_an_earlier_move_of_the_same_line_is_named_as_the_cause(fight):
    assert "earlier move" in refusal(fight, "Ara Wisp x2 willpower")
    assert "earlier move" not in refusal(fight, "Ara Wisp + direct Wisp cost 50")
