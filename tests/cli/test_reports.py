import re

from pytest import approx

QUICKLY = ("--effort", 0.02)


def test_an_audit_under_a_tactic_counts_that_tactics_moves(mindfray, tmp_path):
    asked = "audit", "dream-duel", "--tactic", "plain", *QUICKLY
    found = mindfray(*asked, "--json", "--report", "audit.html")
    assert {each["verb"]: each["share"] for each in found["moves"] if each["share"]} == {
        "attack": 1
    }
    assert {"fighter", "trait", "gain", "margin"} <= found["traits"][0].keys()
    assert len(found["findings"]) <= 6
    assert "<script" not in (tmp_path / "audit.html").read_text("utf-8")
    assert "The moves, played as plain" in mindfray(*asked)
    assert "tactic should be" in mindfray("audit", "dream-duel", "--tactic", "clever", code=2)


def test_a_review_adds_up(mindfray):
    mindfray("play", "dream-duel", "--seed", 1, typed="auto all\n")
    found = mindfray("review", "last", "--quick", *QUICKLY, "--json")
    swings = sum(each["decision"] + each["luck"] for each in found["actions"])
    assert (found["side"], found["start"] + swings) == ("party", approx(found["end"]))
    assert found["end"] in (0, 1)
    assert "The chance of victory for party" in mindfray("review", "last", "--quick", *QUICKLY)
    assert "nonesuch" in mindfray("review", "nonesuch", code=2)


def test_odds_tell_what_is_left(mindfray):
    said = mindfray("odds", "guild-duel", "--quick")
    assert "Left at the end, if still standing" in said and re.search(
        r"Corin: +Endurance [\d.]+ of", said
    )
