"""The quick answer comes first, and good play's follows unless it is skipped."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

SMALL = {
    "system": "guild",
    "fighter": [
        {"name": "Ara", "side": "party", "endurance": 3},
        {"name": "Bram", "side": "foes", "endurance": 3},
    ],
}
BALANCE = ("balance", "duel.json", "--vary", "Bram.endurance", "--side", "party")


@pytest.fixture(autouse=True)
def duel(tmp_path, monkeypatch):
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "0.0001")
    (tmp_path / "duel.json").write_text(json.dumps(SMALL))


@pytest.mark.parametrize("command", [("odds", "duel.json"), BALANCE])
def test_good_play_is_only_added_to_what_a_script_reads(mindfray, command):
    command = (*command, "--simulate", 50)
    quick, both = mindfray(*command, "--quick"), mindfray(*command)
    assert "well" not in quick and both.startswith(quick)
    added = [line for line in both.removeprefix(quick).splitlines() if line]
    assert added[0].startswith("If Bram plays well") and "if everyone does" in added[-1]
    assert not {line.split()[0] for line in added} & {"party", "foes", "Ara", "Bram", "Method:"}

    assert mindfray(*command, "--json")["good_play"] == []
    found = mindfray(*command, "--json", "--expert")["good_play"]
    assert [each["who"] for each in found] == ["foes", "everyone"]
    win = found[0]["odds"]["win"]["party"] if "odds" in command else found[0]["balance"]["win"]
    assert f"{win:.1%}" in added[0]


def test_stopping_the_wait_keeps_the_quick_answer_and_its_report(mindfray, monkeypatch, capsys):
    def interrupted(*_, **__):
        assert "Method:" in capsys.readouterr().out
        raise KeyboardInterrupt

    monkeypatch.setattr("mindfray.odds.lab.good_play.Case.weigh", interrupted)
    said = mindfray("odds", "duel.json", "--simulate", 50, "--report", "odds.html", code=130)
    assert "Stopped." in said and "Who wins" in Path("odds.html").read_text("utf-8")


def test_a_refusal_of_good_play_leaves_the_quick_answer_standing(mindfray, monkeypatch):
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "lots")
    assert "Method:" in mindfray("odds", "duel.json", "--simulate", 50)
    assert "MINDFRAY_EXPERT_WORK must be" in mindfray.complaints


@pytest.mark.skipif(os.name != "posix", reason="Only POSIX can tell that a pipe has closed.")
def test_a_script_that_has_read_enough_is_not_kept_waiting(tmp_path, monkeypatch):
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "1")
    command = [sys.executable, "-m", "mindfray", "odds", "duel.json", "--simulate", "50"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as program:
        assert any(line.startswith("Rulings:") for line in program.stdout)
        program.stdout.close()
    assert program.returncode == 0 and not list(tmp_path.rglob("*.npz"))


def test_a_report_with_nowhere_to_go_is_refused_before_the_work(mindfray):
    refused = mindfray("odds", "duel.json", "--report", "nowhere/odds.html", code=2)
    assert "no folder nowhere" in refused
