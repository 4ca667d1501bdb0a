"""The winner is the winner until the next scene begins."""

import pytest

from mindfray import api
from mindfray.core import When
from mindfray.systems import system_ids


@pytest.mark.parametrize("system", system_ids())
def test_the_winner_is_still_named_after_the_fallen_have_recovered(system):
    store = api.Store(in_memory=True)
    fight = api.Fight.start(api.load(f"{system}-duel"), store, seed=1, auto="all")
    winner = fight.winner
    (loser,) = (fighter for fighter in fight.position.fighters if fighter.side != winner)
    rest = next(verb for verb in fight.encounter.system.verbs if verb.when is When.AFTER)
    newcomer = f"join Twin like {loser.name}"
    for line in ("end", f"{loser.name} {rest.word} !", newcomer):
        fight.do(line)
        headline = f"Victory for {winner}. Scene 1 has ended."
        assert fight.winner == api.Fight.restore(fight.export()).winner == winner
        assert fight.view(public=True).winner == winner
        assert fight.view().status == store.find(fight.id).status == headline
        assert fight.post()[0].endswith(headline)
        assert api.odds(fight).win[winner] == 1
    fight.do("manual all")
    fight.do("scene")
    assert fight.winner is None


def test_a_draw_stays_a_draw_and_an_unfinished_scene_has_no_winner(fight):
    fight.do("end")
    assert (fight.winner, fight.view().status) == (None, "Scene 1 has ended.")
    for line in ("undo", "leave all", "end", "join Imp like Wisp"):
        fight.do(line)
    assert fight.winner is None and fight.view().status.startswith("A draw")


def test_a_newcomer_to_a_decided_fight_rolls_only_once_there_is_a_foe(fight):
    fight.do("leave foes")
    fight.do("join Cole like Ara")
    assert (fight.question, fight.view("Ara").status) == (None, "Victory for party.")
    fight.do("join Imp like Wisp Imp.join=1")
    assert (fight.question.fighter, fight.question.purpose) == ("Cole", "join")
    fight.do("1")
    assert "Cole" in fight.view().order
