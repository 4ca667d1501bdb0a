from concurrent.futures import ThreadPoolExecutor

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
    found = good_play.beside(
        api.odds(BLUNDERERS), *good_play.weigh_each(good_play.cases(BLUNDERERS))
    )
    foes, everyone = (each.odds for each in found.good_play)
    assert (foes.win["a"], everyone.win["a"]) == approx((1 / 6, 1 / 2), abs=0.02)
    assert found.summary() == (
        f"a wins 55% as usually played; {foes.win['a']:.0%} if b plays well; "
        f"{everyone.win['a']:.0%} if everyone does."
    )
    assert list(foes.playbook) == ["b"] and "swing" in foes.playbook["b"][0].casefold()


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
    cases, shares = good_play.cases(BLUNDERERS), []
    alone = list(good_play.weigh_each(cases, progress=lambda done, of: shares.append(done / of)))
    assert shares == sorted(shares) and shares[-1] == 1
    monkeypatch.setenv("MINDFRAY_HOME", str(tmp_path / "afresh"))
    with ThreadPoolExecutor(1) as executor:
        assert list(good_play.weigh_each(cases, executor=executor)) == alone
