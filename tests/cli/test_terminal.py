"""The program on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys

import pytest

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
            env={**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
        )
        self.seen = ""
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.screen)

    def expect(self, text, after_typing=""):
        os.write(self.screen, after_typing.encode())
        start = len(self.seen)
        while text not in self.seen[start:]:
            assert select.select([self.screen], [], [], 60)[0], self.seen
            self.seen += os.read(self.screen, 65_536).decode(errors="replace")


def test_the_prompt_completes_and_remembers():
    with Terminal("play", "mindscape-duel", "--seed", "1") as terminal:
        terminal.expect(">")
        terminal.expect("logue", after_typing="mono\t")
        terminal.expect(": monologue", after_typing="\r")
        terminal.expect("Undone", after_typing="undo\r")
        terminal.expect("undo", after_typing="\x1b[A")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_long_work_shows_progress_and_stops_cleanly(jobs):
    with Terminal("odds", DUEL, "--simulate", "100000000", "--jobs", jobs) as terminal:
        terminal.expect("Ctrl-C stops")
        os.killpg(terminal.process.pid, signal.SIGINT)
        terminal.expect("Stopped.")
        assert terminal.process.wait(60) == 130 and "Traceback" not in terminal.seen
