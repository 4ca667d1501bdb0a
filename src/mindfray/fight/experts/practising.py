"""A process that learns one lesson into the cache.

It is sent an encounter and a position, and answers with lines: how many percent are done, or why it
has failed. If its parent has gone, the next line ends it.
"""

import os
import pickle
import signal
import sys
import time

_REPORT_EVERY = 0.1


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(15)
    answers = sys.stdout.buffer
    sys.stdout = sys.stderr  # A system's stray print must not garble an answer.
    reported = 0.0

    def answer(text: object) -> None:
        answers.write(f"{text}\n".encode(errors="replace"))
        answers.flush()

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > _REPORT_EVERY:
            reported = time.monotonic()
            answer(100 * done // total)

    try:
        encounter, position = pickle.load(sys.stdin.buffer)
        from mindfray.odds.expert import lessons

        lessons.learn(encounter, position, progress=progress)
    except Exception as error:
        answer(f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
