"""A game that is too large for best play is refused early, and no other is."""

from dataclasses import replace

import pytest

from mindfray import api
from mindfray.odds.batch.meter import UNLIMITED, Meter
from mindfray.odds.solve import best_play, sizing
from mindfray.odds.solve.explore import without_ledgers
from mindfray.referee.position import Position
from tests.kit import reference
from tests.odds.toy import IN_TURN, toy


@pytest.fixture(autouse=True)
def in_miniature(monkeypatch):
    monkeypatch.setattr(best_play, "_SMALL", 0)
    monkeypatch.setattr(best_play, "_WORTH_SIZING", 0)
    monkeypatch.setattr(sizing, "_SCOUTING", (1_000, 10_000))
    monkeypatch.setattr(sizing, "_SAMPLE", 200)


@pytest.mark.parametrize(
    "encounter",
    [
        toy(IN_TURN, a={"life": 30, "swing": 2}, b={"life": 30, "swing": 1}),
        reference("guild-duel", endurance=3),
        reference("dream-duel", willpower=2, kind="mortal"),
    ],
    ids=["toy", "guild", "dream"],
)
def test_a_game_that_only_just_fits_is_solved(encounter, monkeypatch):
    position = Position.before(encounter)
    with monkeypatch.context() as unsized:
        unsized.setattr(best_play, "refuse_if_too_large", lambda *_: None)
        game = best_play.solve(encounter, position, UNLIMITED)
    snug = replace(UNLIMITED, states=len(game), transitions=game.tables.meter.transitions)
    assert len(best_play.solve(encounter, position, snug)) == len(game)


def test_one_that_does_not_is_refused_before_its_budget_is_spent():
    encounter, budget = reference("guild-duel"), replace(UNLIMITED, transitions=1_000_000)
    meters: list[Meter] = []

    def solve(tables):
        meters.append(tables.meter)
        return best_play.Game(tables, Position.before(encounter), None, None)

    with pytest.raises(api.TooLarge, match="more than 1,000,000 transitions"):
        without_ledgers(encounter, budget, solve)
    assert meters[-1].transitions < 100_000
