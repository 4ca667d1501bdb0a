"""The program on a POSIX pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys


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
            waiting = select.poll()
            waiting.register(self.screen, select.POLLIN)
            assert waiting.poll(60_000), self.seen
            more = os.read(self.screen, 65_536)
            # The toolbar is drawn only once the terminal has said where its cursor is.
            os.write(self.screen, b"\x1b[1;1R" * more.count(b"\x1b[6n"))
            self.seen += more.decode(errors="replace")
        self.place = self.seen.index(text, self.place) + len(text)
