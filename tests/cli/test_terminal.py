"""The program on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys

import pytest

from mindfray import api
from tests.kit import ENCOUNTERS

pytest.importorskip("termios", reason="these need a POSIX pseudo-terminal")

DUEL = str(ENCOUNTERS / "dream-duel.toml")


class Terminal:
    """The program on a pseudo-terminal of its own."""

    def __init__(self, *arguments):
        self.screen, theirs = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "mindfray", *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            start_new_session=True,
            env={**os.environ, "TERM": "xterm"},
        )
        self.seen = ""
        self.place = 0
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.screen)

    def expect(self, text, after_typing=""):
        """Wait for this text, after the last that was expected."""
        os.write(self.screen, after_typing.encode())
        while text not in self.seen[self.place :]:
            assert select.select([self.screen], [], [], 60)[0], self.seen
            more = os.read(self.screen, 65_536)
            # The toolbar is drawn only once the terminal has said where its cursor is.
            os.write(self.screen, b"\x1b[1;1R" * more.count(b"\x1b[6n"))
            self.seen += more.decode(errors="replace")
        self.place = self.seen.index(text, self.place) + len(text)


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
        terminal.expect("Isolde: attack Wight", after_typing="attack Wight\r")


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
        terminal.expect("Isolde: attack Wight", after_typing="attack Wight\r")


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
        terminal.expect("Hale: attack Wight", after_typing="\x15attack Wight\r")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_long_work_shows_progress_and_stops_cleanly(jobs):
    with Terminal("odds", DUEL, "--simulate", "100000000", "--jobs", jobs) as terminal:
        terminal.expect("Ctrl-C stops")
        os.killpg(terminal.process.pid, signal.SIGINT)
        terminal.expect("Stopped.")
        assert terminal.process.wait(60) == 130 and "Traceback" not in terminal.seen
