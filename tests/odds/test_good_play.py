import re
from concurrent.futures import ThreadPoolExecutor
from html import escape

import pytest
from pytest import approx

from mindfray import api
from mindfray.odds.lab import good_play
from mindfray.referee.position import Position
from tests.odds.toy import IN_TURN, toy

BLUNDERERS = toy(IN_TURN, a={"jab": 1, "swing": 3}, b={"jab": 1, "swing": 6})
"""One blow wins, and a goes first. Both jab, which lands 1 time in 6, though swinging is better.

So a wins (1/6) / (1 - 25/36) = 6/11. Once b swings, a has one blow: a jab, or a swing for 1/2.
"""


def tactics_in(cases):
    return {case.who: [each.sheet.tactic for each in case.position.fighters] for case in cases}


def test_the_odds_if_the_foes_play_well_and_if_everyone_does():
    found = api.odds(BLUNDERERS, expert=True)
    foes, everyone = (each.odds for each in found.good_play)
    assert (foes.win["a"], everyone.win["a"]) == approx((1 / 6, 1 / 2), abs=0.02)
    assert found.summary() == (
        f"a wins 55% as usually played; {foes.win['a']:.0%} if b plays well; "
        f"{everyone.win['a']:.0%} if everyone does."
    )
    assert "swing" in foes.playbook["b"][0].casefold()
    assert [list(each) for each in found.playbooks()] == [[], ["b"], ["a", "b"]]
    assert api.odds(BLUNDERERS).good_play == []


def test_a_summary_of_few_fights_gives_its_margin():
    """A hundred fights that go about evenly leave some 9.6 points of doubt."""
    assert re.search(r" \(up to ±9\.\d points\)\.$", api.odds(BLUNDERERS, simulate=100).summary())


def test_a_tactics_name_is_no_python_tactic():
    with pytest.raises(api.BadInput, match=r"\{'b.tactic': 'expert'\}"):
        api.odds(BLUNDERERS, tactics={"b": "expert"})


def test_the_foes_are_all_who_are_not_on_the_players_side():
    three = api.load(toy(IN_TURN, a={}, b={}, c={}), {"players": "b"})
    cases = good_play.cases(three)
    assert tactics_in(cases) == {"foes": ["expert", "smart", "expert"], "everyone": ["expert"] * 3}
    assert (cases[0].side, cases[0].when) == ("b", "if the foes play well")


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("plain", "expert", {"everyone": ["expert", "expert"]}),
        ("optimal", "plain", {"everyone": ["optimal", "expert"]}),
        ("expert", "optimal", {}),
    ],
)
def test_those_who_already_play_well_are_left_as_they_are(a, b, expected):
    assert tactics_in(good_play.cases(toy(IN_TURN, a={"tactic": a}, b={"tactic": b}))) == expected


def test_one_lesson_serves_the_whole_fight_and_a_finished_one_needs_none():
    encounter = toy(IN_TURN, a={"life": 2}, b1={"swing": 6}, b2={"swing": 6})
    start = Position.before(encounter)
    later = start.put(1, start.fighters[1].but(out="down"))
    foes, everyone = good_play.cases(encounter, later)
    assert not foes.is_learnt()
    good_play.cases(encounter)[0].weigh(simulate=10)
    assert foes.is_learnt() and not everyone.is_learnt()
    assert good_play.cases(encounter, later.put(0, start.fighters[0].but(out="down"))) == []


def test_sharing_out_the_lessons_changes_no_figure(tmp_path, monkeypatch):
    shares = []
    alone = api.odds(BLUNDERERS, expert=True, progress=lambda done, of: shares.append(done / of))
    assert shares[-1] == 1 and shares[-10:] == sorted(shares[-10:])
    monkeypatch.setenv("MINDFRAY_HOME", str(tmp_path / "afresh"))
    with ThreadPoolExecutor(1) as executor:
        assert api.odds(BLUNDERERS, expert=True, executor=executor) == alone


def test_a_python_tactic_is_refused_before_any_work():
    with pytest.raises(api.BadInput, match="written in Python"):
        api.odds(BLUNDERERS, tactics={"a": lambda turn: 1 / 0}, expert=True)


def test_balance_gives_the_value_for_each_way_of_playing():
    """a jabs first, for p. Against b's jabs that is p / (1 - (1 - p) 5/6): 55% at 1 in 6.

    Against b's sure swing it is p itself, and a has no swing of its own.
    """
    duel = toy(IN_TURN, a={"jab": 2}, b={"jab": 1, "swing": 6})
    found = api.balance(duel, "a.jab", side="a", target=0.52, expert=True)
    assert (found.value, found.win) == (1, approx(6 / 11))
    for each in found.good_play:
        assert (each.balance.value, each.balance.win) == (3, approx(1 / 2, abs=0.02))
        assert 1 in [trial.value for trial in each.balance.tried]
    assert [each.who for each in found.good_play] == ["foes", "everyone"]
    assert found.summary().startswith(
        "a comes closest to 52% with a.jab at 1 as usually played (55%); 3 if b plays well ("
    )
    assert "If everyone plays well, with a.jab at 3" in api.report(found)


def test_a_sweep_learns_for_each_cell_and_can_be_stopped_while_it_does():
    learner = api.load(BLUNDERERS, {"b.tactic": "expert"})

    def stop_within_a_cell(done, total):
        if 0 < done / total < 1 / 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        api.sweep(learner, {"a.jab": [2, 4]}, progress=stop_within_a_cell)
    wins = [row["win a"] for row in api.sweep(learner, {"a.jab": [2, 4]}).rows()]
    assert wins == approx([2 / 6, 4 / 6], abs=0.02)


def test_a_report_shows_both_and_keeps_names_as_text():
    found = api.odds(toy(IN_TURN, a={}, **{"b<script>": {}}), simulate=50, expert=True)
    page = api.report(found)
    assert escape(found.summary()) in page and "<dt>b&lt;script&gt;</dt>" in page
    assert "<script" not in page


def test_good_play_in_a_large_fight_is_said_to_be_rough():
    five = toy(IN_TURN, a={}, aa={}, aaa={}, b={}, bb={})
    found = api.odds(five, expert=True, simulate=100)
    balanced = api.balance(five, "b.life", side="a", expert=True, simulate=100)
    for summary in (found.summary(), balanced.summary()):
        assert summary.endswith(". Good play is only roughly learnt in a fight of this size.")
