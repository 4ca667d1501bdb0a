"""Lines of play from a pipe or a file."""

import io
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast

from mindfray.cli.follower import POLL_SECONDS, Follower
from mindfray.core.errors import MindfrayError
from mindfray.files.text import blaming, decode


def lines(follower: Follower) -> Iterator[tuple[str, int]]:
    """Each line, with the revision that it was written for.

    A pipe doesn't tell when a line was begun. So lines that arrive together are taken to follow
    from the prompt that stood when we began to wait for them.
    """
    while True:
        since = follower.view.revision
        try:
            with _following(follower):
                arrived = _whole_lines()
        except KeyboardInterrupt:
            return
        if not arrived:
            return
        for line in _text(arrived).removesuffix("\n").split("\n"):
            yield line, max(since, follower.own_revision)


def _whole_lines() -> bytes:
    """All that has arrived, once it ends a line or the input."""
    arrived = bytearray()
    while not arrived.endswith(b"\n"):
        more = cast(io.BufferedReader, sys.stdin.buffer).read1()
        if not more:
            break
        arrived += more
    return bytes(arrived)


def _text(arrived: bytes) -> str:
    """UTF-8, or else whatever an editor on Windows may have saved."""
    try:
        return arrived.decode("utf-8-sig")
    except UnicodeDecodeError:
        with blaming("The input"):
            return decode(arrived)


@contextmanager
def _following(follower: Follower) -> Iterator[None]:
    done = threading.Event()

    def follow() -> None:
        while not done.wait(POLL_SECONDS):
            with suppress(MindfrayError):  # The next command will meet it, and report it.
                follower.catch_up()

    thread = threading.Thread(target=follow)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
