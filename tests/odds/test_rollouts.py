"""Rollouts on the same dice, the race between moves, and what is kept from move to move."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from mindfray import api
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.lab.analyst import Analyst
from mindfray.odds.lab.decision import which_move
from mindfray.odds.lab.race import Race
from mindfray.odds.lab.rollouts import Rolled, Rollouts
from mindfray.odds.lab.standings import Standings
from mindfray.odds.solve import budget
from mindfray.referee import loop
from mindfray.referee.encounter import Answerer
from mindfray.systems import system_ids
from tests.kit import reference
from tests.odds.toy import IN_TURN, toy


@pytest.fixture
def by_rollouts(monkeypatch):
    monkeypatch.setattr(budget, "GAME", replace(budget.GAME, states=1))


def rollouts_of(fight):
    seat = loop.ready(Answerer(fight.encounter), fight.position)[0]
    decision = which_move(fight.encounter, fight.position, seat, every_target=False)
    return Rollouts(StepTables(fight.encounter), decision, seed=0)


def worths(rollouts, candidates, firsts, copies):
    return rollouts.fight(
        np.array(candidates), np.array(firsts), copies, np.inf, lambda: True
    ).worth


@pytest.mark.parametrize("system", system_ids())
def test_the_same_dice_are_fair_and_shared(system):
    fight = api.Fight.start(reference(f"{system}-party", tactic="smart"), seed=0)
    rollouts = rollouts_of(fight)
    first, twin, later = worths(rollouts, [0, 0, 0], [0, 0, 1_500], 1_500).T
    assert (first == twin).all()
    assert (first != later).any()
    # The first move on the menu is the one that smart would make.
    odds = api.odds(fight, simulate=3_000)
    side = fight.position.sides[rollouts.decision.side]
    assert (first.mean() + later.mean()) / 2 == approx(odds.win[side], abs=2.5 * odds.margin)


def test_a_good_roll_is_good_whatever_the_move():
    # Both a's blows drop b, who otherwise wins. A jab lands on 1 to 3, and a swing on 1 or 2.
    fight = api.Fight.start(toy(IN_TURN, a={"swing": 2}, b={"jab": 6}), seed=0)
    jab, swing = worths(rollouts_of(fight), [0, 1], [0, 0], 3_000).T
    assert (jab >= swing).all()
    assert (jab - swing).mean() == approx(1 / 6, abs=0.025)


def add(standings, **by_candidate):
    worth = np.array(list(by_candidate.values()), float).T
    candidates = np.array(["abc".index(name) for name in by_candidate])
    standings.add(candidates, Rolled(worth, np.zeros(worth.shape, bool)))


def test_ties_are_judged_on_the_paired_difference():
    standings, wins = Standings(3), np.arange(1_000)
    add(standings, a=wins < 500, b=wins < 480, c=wins >= 520)
    # b loses 20 that a wins, and no others: sqrt((.02 * .98 + 2 / 1000) / 1000) is 0.00465.
    # c is as far behind, but differs in 980: sqrt((.98 - .02² + 2 / 1000) / 1000) is 0.0313.
    assert [each.behind for each in standings.each] == approx([0, 0.02, 0.02])
    margins = [each.behind_margin for each in standings.each]
    assert margins == approx([0, 1.96 * 0.00465, 1.96 * 0.0313], rel=0.01)
    assert [each.is_tied for each in standings.each] == [True, False, True]


def test_a_hopeless_move_is_dropped_and_then_judged_only_on_the_dice_that_it_had():
    standings, wins = Standings(3), np.arange(100)
    add(standings, a=wins < 90, b=wins < 89, c=wins < 60)
    assert standings.contenders().tolist() == [0, 1]
    add(standings, a=wins < 20, b=wins < 21)
    assert [each.win for each in standings.each] == approx([0.55, 0.55, 0.25])


def test_a_reason_says_how_often_a_move_drops_its_target():
    fight = api.Fight.start(toy(IN_TURN, a={"swing": 3}, b={"life": 2, "jab": 1}), seed=0)
    best = api.advise(fight).moves[0]
    words = best.reason.split()
    assert (best.command, words[:2], words[3:]) == (
        "a swing b",
        ["drops", "b"],
        ["of", "the", "time"],
    )
    assert int(words[2].removesuffix("%")) == approx(50, abs=4)


def test_asking_again_adds_to_the_rollouts(by_rollouts):
    fight = api.Fight.start(toy(IN_TURN, a={"swing": 2, "life": 2}, b={"life": 3}), seed=0)
    first = api.advise(fight, seconds=1e-6)
    second = api.advise(fight, seconds=600)
    assert (first.settled, second.settled) == (False, True)
    assert second.rollouts > first.rollouts
    assert api.advise(fight, seconds=1e-6) == second


def test_rough_advice_gets_its_time_again(by_rollouts, monkeypatch):
    """The first look has time for only its first batch, as if the rules were slow to work out."""
    run, looks = Race.run, iter([1e-6, 600])
    monkeypatch.setattr(Race, "run", lambda race, _, *rest: run(race, next(looks), *rest))
    duel = toy(IN_TURN, a={"swing": 2, "life": 2}, b={"life": 3})
    assert api.advise(duel, seconds=600).settled


def test_kept_tables_spare_the_rules_and_change_no_figure():
    fight = api.Fight.start(reference("mindscape-party"), seed=0)
    api.odds(fight, simulate=500)
    fight.do("go")
    kept, fresh = Analyst.of(fight.encounter), Analyst(fight.encounter)
    rows_before = kept._tables.rows()
    assert api.odds(fight, simulate=500) == fresh.odds(fight.position, simulate=500)
    assert kept._tables.rows() - rows_before < fresh._tables.rows() / 3


def test_experts_play_in_rollouts_once_they_have_learnt(by_rollouts, monkeypatch):
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "0.02")
    # smart's jabs never land. An expert swings, and always does.
    encounter = toy(IN_TURN, a={}, b={"jab": 0, "swing": 6, "tactic": "expert"})
    fight = api.Fight.start(encounter, seed=0)
    before = api.advise(fight, seconds=0.01)
    assert before.moves[0].win == 1
    assert "b has not yet learnt this fight, so smart stands in for expert." in before.notes
    api.odds(fight, simulate=1)
    after = api.advise(fight, seconds=0.01)
    assert after.moves[0].win == approx(1 / 2, abs=2 * after.moves[0].margin)
    assert not any("stands in" in note for note in after.notes)
