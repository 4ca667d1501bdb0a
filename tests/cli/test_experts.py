"""Experts at the prompt and by post."""

import pytest

from tests.terminal_kit import Terminal

EXPERT = "guild-duel", "--set", "foes.tactic=expert"


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setenv("MINDFRAY_EXPERT_WORK", "0.001")


def test_by_post_the_gm_is_told_to_have_it_learn(mindfray):
    fight = mindfray("play", *EXPERT, "--seed", 1, "--json")["fight"]
    assert f"run 'mindfray learn {fight}'" in mindfray("do", fight, "order Corin")
    assert "learn" not in mindfray("do", fight, "rest", "--as", "Corin")
    assert "Only the GM" in mindfray("do", fight, "playbook", "--as", "Corin", code=2)

    sentences = mindfray("learn", *EXPERT, "--json")["playbook"]["Nettle"]
    assert sentences[0] in mindfray("do", fight, "playbook")
    assert "learn" not in mindfray("do", fight, "go")
    assert "go by an earlier lesson" in mindfray("do", fight, "set Nettle speed 1")


def test_there_is_nothing_to_learn_without_an_expert(mindfray):
    assert "foes.tactic=expert" in mindfray("learn", "guild-duel", code=2)


def test_the_prompt_learns_in_the_background():
    pytest.importorskip("termios", reason="it needs a POSIX pseudo-terminal")
    with Terminal("play", "guild-duel", "--seed", "1") as terminal:
        terminal.expect(">")
        terminal.expect("For now Nettle plays as smart.", after_typing="auto Nettle expert\r")
        terminal.expect("The experts have learnt this fight.")
        terminal.expect("An expert sees all that you do", after_typing="playbook\r")
