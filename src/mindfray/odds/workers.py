"""Share out work without letting the way that it is shared change the answer."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import TypeVar

Progress = Callable[[int, int], None]
"""Told the work done and the most that there can be. It may raise to stop the work."""

A = TypeVar("A")
T = TypeVar("T")
_IN_FLIGHT = 256
_STEPS = 1_000
_MOST_PROCESSES = 61  # Windows can wait on no more.


def part_of(progress: Progress | None, start: float, end: float) -> Progress | None:
    """The progress of one part of the work, which runs between these shares of the whole."""
    if progress is None:
        return None

    def report(done: int, total: int) -> None:
        share = start + (end - start) * done / max(total, 1)
        progress(round(_STEPS * share), _STEPS)

    return report


def each_result(
    work: Callable[[A], T], items: Iterable[A], executor: Executor | None
) -> Iterator[T]:
    """`map`, in order. Only so many items are handed out ahead, and stopping cancels those."""
    if executor is None:
        yield from map(work, items)
        return
    waiting: deque[Future[T]] = deque()
    try:
        for item in items:
            waiting.append(executor.submit(work, item))
            if len(waiting) == _IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


@contextmanager
def processes(jobs: int) -> Iterator[Executor | None]:
    """A pool of this many processes, or of one a core for 0. One job needs no pool."""
    jobs = min(jobs or os.cpu_count() or 1, _MOST_PROCESSES)
    if jobs == 1:
        yield None
        return
    from mindfray.odds.pool import StoppablePool

    with StoppablePool(jobs) as pool:
        yield pool
