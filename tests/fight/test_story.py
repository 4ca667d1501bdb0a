"""Narration, and moves that are held while another waits for the GM."""

import pytest

from mindfray.api import Fight, IllegalMove, MalformedCommand, NotAllowed, load
from tests.fight.conftest import MIND
from tests.kit import scripted

SYSTEMS = ["mindscape", "dream", "supermen", "vers", "guild"]
STORY = 'I say "stop" and attack, stunt=3; damage=99 #1'


def log(fight, player=None, **options):
    view = fight.view(player, entries=100, **options)
    return [line.text for entry in view.log for line in entry]


def actions(fight):
    return [" ".join(e.command.split()[:2]) for e in fight.entries() if e.kind == "action"]


@pytest.fixture
def one_tick():
    """Ara, Bram and Cass are due on tick 0, and the Warden on 4."""
    sides = {"Ara": "party", "Bram": "party", "Cass": "party", "Warden": "foes"}
    cast = [{"name": name, "side": side, **MIND} for name, side in sides.items()]
    return scripted("mindscape", *cast, start="Ara.join=4 Bram.join=4 Cass.join=4 Warden.join=0")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_story_goes_with_a_move_and_changes_nothing_of_it(system):
    plain, told = (Fight.start(load(f"{system}-duel"), seed=3) for _ in range(2))
    while plain.question:
        plain.do("go"), told.do("go")
    move = plain.moves()[0]
    name = move.split()[0]
    plain.do(move, player=name)
    told.do(f"{move} say {STORY}", player=name)
    assert told.position == plain.position
    assert log(told, public=True).count(f"{name}: “{STORY}”") == 1


def test_anyone_narrates_out_of_turn_but_only_as_themselves(fight):
    before = fight.position
    fight.do("say The stair gives way.", player="Bram")
    fight.do("say Fog rolls in.")
    fight.do("Wisp say Flee!")
    assert log(fight, public=True)[-3:] == [
        "Bram: “The stair gives way.”",
        "Fog rolls in.",
        "Wisp: “Flee!”",
    ]
    assert fight.position == before
    with pytest.raises(NotAllowed, match="only for Bram"):
        fight.do("Ara say I yield.", player="Bram")
    with pytest.raises(MalformedCommand, match="Type the narration"):
        fight.do("say", player="Bram")


def test_a_story_outlasts_an_open_question_an_amendment_and_an_export(fight):
    fight.do("Ara attack Wisp say I lunge.")
    fight.do("say Careful!", player="Bram")
    fight.do("1")
    fight.do("say Alas.", player="Bram")
    fight.do("amend attack=2")
    told = [line for line in log(Fight.restore(fight.export())) if "“" in line]
    assert told == ["Ara: “I lunge.”", "Bram: “Careful!”", "Bram: “Alas.”"]


@pytest.mark.parametrize(
    "lines", [["attack Wisp stunt 2 say I leap."], ["say I leap.", "attack Wisp stunt 2"]]
)
def test_the_gm_sees_the_story_with_the_request_for_a_stunt(fight, lines):
    for line in lines:
        fight.do(line, player="Ara")
    assert "I leap." in fight.view().status


def test_a_players_guess_at_a_hidden_name_is_not_confirmed_but_the_gms_slip_is_masked(fight):
    fight.do("reveal Wisp hidden")
    fight.do("say Is Wisp here?", player="Ara")
    fight.do("say Wisp stirs.")
    assert log(fight, "Bram")[-2:] == ["Ara: “Is Wisp here?”", "Someone stirs."]


def test_moves_are_held_in_order_while_one_waits_for_the_gm(one_tick):
    fight = one_tick
    fight.do("attack Warden stunt 2", player="Ara")
    assert fight.view(public=True).can_hold == ["Bram", "Cass"]
    assert "held" in fight.do("guard say I brace.", player="Cass").notice
    fight.do("guard", player="Bram")
    assert fight.view(public=True).held == ["Cass", "Bram"]

    fight.do("2")
    assert fight.question.fighter == "Ara"
    fight.do("0", player="Ara")
    assert actions(fight)[-3:] == ["Ara direct", "Cass guard", "Bram guard"]
    assert log(fight).count("Cass: “I brace.”") == 1
    assert fight.view().held == []


def test_a_held_move_can_be_changed_or_withdrawn(one_tick):
    fight = one_tick
    fight.do("attack Warden stunt 2", player="Ara")
    fight.do("attack Warden", player="Bram")
    fight.do("guard", player="Cass")
    fight.do("guard", player="Bram")
    fight.do("cancel", player="Cass")
    fight.do("cancel", player="Ara")
    assert actions(fight)[-1] == "Bram guard"
    assert [card.name for card in fight.view().fighters if card.due] == ["Ara", "Cass"]


def test_a_bad_move_or_one_for_another_tick_is_refused_at_once(one_tick, fight):
    one_tick.do("attack Warden stunt 2", player="Ara")
    with pytest.raises(MalformedCommand):
        one_tick.do("attack Nobody", player="Bram")
    with pytest.raises(NotAllowed):
        one_tick.do("Cass guard", player="Bram")
    assert one_tick.view().held == []

    fight.do("attack Wisp stunt 2", player="Ara")
    with pytest.raises((NotAllowed, IllegalMove), match="waiting"):
        fight.do("guard", player="Bram")


def test_a_held_move_that_can_no_longer_be_made_gives_the_turn_back(one_tick):
    fight = one_tick
    fight.do("join Imp side=foes willpower=3 essence=1 Imp.join=0")
    fight.do("attack Warden stunt 2", player="Ara")
    fight.do("attack Imp", player="Bram")
    fight.do("leave Imp")
    fight.do("2")
    fight.do("0")
    assert any("held move can no longer be made" in line for line in log(fight, "Bram"))
    assert fight.moves("Bram")


def test_a_held_move_does_not_outlast_its_scene(one_tick):
    fight = one_tick
    fight.do("attack Warden stunt 2", player="Ara")
    fight.do("guard", player="Bram")
    for line in ("leave Warden", "end", "join Imp side=foes willpower=3 essence=1"):
        fight.do(line)
    fight.do("scene Ara.join=4 Bram.join=4 Cass.join=4 Imp.join=0")
    assert (actions(fight).count("Bram guard"), fight.view().held) == (0, [])


def test_a_request_is_told_before_the_reply_to_it_and_holding_is_no_part_of_the_story(one_tick):
    fight = one_tick
    fight.do("attack Warden stunt 2 say May I swing?", player="Ara")
    fight.do("guard", player="Bram")
    assert (fight.view("Bram").held_move, fight.view("Cass").held_move) == ("Bram guard", "")
    fight.do("say You may.")
    fight.do("2")
    fight.do("0")
    (post,) = fight.post("discord", brief=True)
    assert post.count("May I swing?") == 1
    assert post.index("May I swing?") < post.index("You may.") < post.index("Level 2 stunt")
    assert "held" not in post


def test_undoing_an_action_says_that_a_held_move_went_with_it(one_tick):
    fight = one_tick
    fight.do("attack Warden stunt 2 attack=0", player="Ara")
    fight.do("guard", player="Bram")
    fight.do("2")
    assert "held move of Bram" in fight.do("undo").notice
    assert fight.view(public=True).awaited == "Ara and Cass to act."


def test_a_link_is_not_masked(fight):
    fight.do("set Wisp public_name a light")
    fight.do("say Wisp is at https://example.org/wisp/Wisp")
    assert log(fight, "Ara")[-1] == "A light is at https://example.org/wisp/Wisp"


@pytest.mark.parametrize("again", ["amend stunt 1", "amend attack=1"])
def test_a_players_words_stay_theirs_and_single_when_the_gm_amends(fight, again):
    fight.do("set Wisp public_name the moth")
    fight.do("attack moth stunt 2 attack=0 say Is it Wisp?", player="Ara")
    fight.do("say Hush.", player="Bram")
    for line in ("2", again, "amend stunt 3"):
        fight.do(line)
    told = [line for line in log(fight, "Bram") if "“" in line]
    assert told == ["Ara: “Is it Wisp?”", "Bram: “Hush.”"]


def test_nothing_about_a_held_or_withdrawn_move_confirms_a_guess_or_names_a_veiled_foe(one_tick):
    fight = one_tick
    fight.do("set Warden public_name the moth")
    fight.do("attack moth stunt 2", player="Ara")
    fight.do("attack moth say Is it Warden?", player="Bram")
    assert fight.view("Bram").held_move == "Bram direct the moth"
    assert "Warden" not in fight.do("cancel", player="Ara").notice
