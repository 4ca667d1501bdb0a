"""A plug-in that was written for the first release keeps working.

riddles.py.txt is that release's tutorial, letter for letter. Never change it.
"""

from pathlib import Path

import pytest
from pytest import approx

from mindfray import api
from mindfray.systems import find_system
from tests.kit import install

CODE = Path(__file__).with_name("riddles.py.txt").read_text("utf-8")


@pytest.fixture
def duel(tmp_path, monkeypatch):
    install(tmp_path, CODE, "[mindfray.systems]\nriddles = riddles:SYSTEM\n")
    monkeypatch.syspath_prepend(tmp_path)
    cast = [{"name": "Ara", "side": "party"}, {"name": "Sphinx", "side": "foes"}]
    yield api.load({"system": "riddles", "fighter": cast})
    find_system.cache_clear()


def test_it_plays_and_is_saved(duel):
    fight = api.Fight.start(duel, api.Store(), seed=0)
    fight.do("pose flair 2 riddle=6,5")
    assert "Difficulty 7 + 1 Lore + 2 stalling = 10" in str(fight.do("stall"))

    # 11 + 1 Wit + 2 flair beats 10 by 4, which takes 2 Nerve.
    for opened in (api.Fight(api.Store(), fight.id), api.Fight.restore(fight.export())):
        assert (opened["Sphinx"].nerve, opened["Sphinx"].patience) == (2, 0)
    fight.do("auto all")
    assert fight.winner


def test_it_has_odds_and_advice(duel):
    # At 1 Nerve each, a riddle wins on 8 or more from 2d6: p = 15/36. The first wins 1 / (2 - p).
    sudden = api.load(duel, {"all.nerve": 1})
    assert api.odds(sudden, exact=True).win["party"] == approx(36 / 57)
    assert api.odds(sudden, simulate=10_000).win["party"] == approx(36 / 57, abs=0.02)
    assert api.preview(sudden)[0].hit == approx(15 / 36)
    assert api.advise(sudden).moves[0].command == "Ara pose Sphinx"
