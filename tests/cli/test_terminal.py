"""The program on a pseudo-terminal."""

import os
import signal

import pytest

from mindfray import api
from tests.kit import ENCOUNTERS
from tests.terminal_kit import Terminal

pytest.importorskip("termios", reason="these need a POSIX pseudo-terminal")

DUEL = str(ENCOUNTERS / "dream-duel.toml")


def test_the_prompt_completes_and_remembers():
    with Terminal("play", "mindscape-duel", "--seed", "1") as terminal:
        terminal.expect(">")
        terminal.expect("logue", after_typing="mono\t")
        terminal.expect(": monologue", after_typing="\r")
        terminal.expect("Undone", after_typing="undo\r")
        terminal.expect("undo", after_typing="\x1b[A")


@pytest.fixture
def fight():
    """Hale is to act, and then Isolde."""
    return api.Fight.start(api.load("guild-party"), api.Store(), seed=3)


def test_the_prompt_and_the_toolbar_follow_the_fight(fight):
    with Terminal("play", "last") as terminal:
        terminal.expect("Hale>")
        fight.do("rest", player="Hale")
        terminal.expect("Hale: rest")
        terminal.expect("Isolde>")
        fight.do("join Zed like Wight")
        terminal.expect("Zed 50/50")
        terminal.expect("Isolde: physical attack on Wight", after_typing="attack Wight\r")


def test_a_line_begun_before_the_turn_passed_is_kept_on_screen_and_refused(fight):
    with Terminal("play", "last") as terminal:
        terminal.expect("Hale>")
        terminal.expect("Wi", after_typing="attack Wi")
        revision = fight.do("rest", player="Hale").revision
        terminal.expect("Isolde>")
        terminal.expect("attack Wi")
        terminal.expect("moved on", after_typing="ght\r")
        assert fight.revision == revision
        terminal.expect("Isolde>")
        terminal.expect("Isolde: physical attack on Wight", after_typing="attack Wight\r")


def test_a_line_outlasts_a_note_and_one_that_is_rubbed_out_begins_afresh(fight):
    with Terminal("play", "last") as terminal:
        terminal.expect("Hale>")
        terminal.expect("re", after_typing="re")
        fight.do("note Thunder.")
        terminal.expect("Thunder.")
        terminal.expect("Hale>")
        terminal.expect("Hale: rest", after_typing="st\r")
        terminal.expect("Isolde>")
        terminal.expect("att", after_typing="att")
        fight.do("undo")
        terminal.expect("Undone: Hale rest")
        terminal.expect("Hale>")
        terminal.expect("Hale: physical attack on Wight", after_typing="\x15attack Wight\r")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_long_work_shows_progress_and_stops_cleanly(jobs):
    with Terminal("odds", DUEL, "--simulate", "100000000", "--jobs", jobs) as terminal:
        terminal.expect("Ctrl-C stops")
        os.killpg(terminal.process.pid, signal.SIGINT)
        terminal.expect("Stopped.")
        assert terminal.process.wait(60) == 130 and "Traceback" not in terminal.seen
