"""An analysis process. It takes jobs on standard input, and ends when the server closes that.

A job is `(function, arguments, keywords, reports)`, and None cancels the one in hand. It answers
with any number of `("progress", (done, total))`, and then one of `("done", result)` or
`("failed", error)`.
"""

import os
import pickle
import signal
import struct
import sys
import threading
import time
import traceback
from queue import SimpleQueue
from typing import IO, Any

from mindfray.core.errors import MindfrayError

HEADER = struct.Struct("!I")
_REPORT_EVERY = 0.1


def frame(message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


class _Cancelled(Exception):
    pass


def _private_input() -> IO[bytes]:
    """Standard input, moved aside. On Windows a library can't load while a thread is reading it."""
    private = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return private


def _listen(requests: IO[bytes], jobs: SimpleQueue[tuple[bytes, threading.Event]]) -> None:
    cancelled = threading.Event()
    while len(header := requests.read(HEADER.size)) == HEADER.size:
        body = requests.read(*HEADER.unpack(header))
        if header + body == frame(None):
            cancelled.set()
        else:
            cancelled = threading.Event()
            jobs.put((body, cancelled))
    os._exit(0)


def _work(job: bytes, cancelled: threading.Event, answers: IO[bytes]) -> tuple[str, Any]:
    reported = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if cancelled.is_set():
            raise _Cancelled
        if time.monotonic() - reported > _REPORT_EVERY:
            reported = time.monotonic()
            answers.write(frame(("progress", (done, total))))
            answers.flush()

    try:
        function, arguments, keywords, reports = pickle.loads(job)
        if reports:
            keywords["progress"] = progress
        return "done", function(*arguments, **keywords)
    except _Cancelled:
        return "failed", None
    except MindfrayError as error:
        return "failed", error
    except Exception as error:
        traceback.print_exc()
        return "failed", MindfrayError(f"The analysis failed: {error!r}")


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(15)
    answers = sys.stdout.buffer
    sys.stdout = sys.stderr  # A system's stray print must not garble an answer.
    jobs = SimpleQueue[tuple[bytes, threading.Event]]()
    threading.Thread(target=_listen, args=(_private_input(), jobs), daemon=True).start()
    try:
        while True:
            answers.write(frame(_work(*jobs.get(), answers)))
            answers.flush()
    except BrokenPipeError:
        os._exit(0)


if __name__ == "__main__":
    main()
