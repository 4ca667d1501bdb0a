"""Share out work without letting the way that it is shared change the answer."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

Progress = Callable[[int, int], None]
"""Told the work done and the most that there can be. It may raise to stop the work."""

A = TypeVar("A")
T = TypeVar("T")
Task = Callable[..., T]
"""Work that needs no argument but `progress`, by name."""
_LOOK_EVERY = 0.1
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


def side_by_side(tasks: Sequence[Task[T]], executor: Executor | None) -> list[Task[T]]:
    """Begin all but the first elsewhere. That one is left for this process, where it can report."""
    if executor is None:
        return list(tasks)
    return [*tasks[:1], *(partial(_awaited, executor.submit(task)) for task in tasks[1:])]


def in_turn(tasks: Sequence[Task[T]], progress: Progress | None) -> Iterator[T]:
    for number, task in enumerate(tasks):
        yield task(progress=part_of(progress, number / len(tasks), (number + 1) / len(tasks)))


def _awaited(result: Future[T], progress: Progress | None) -> T:
    """Another process can't report, but `progress` must still get its chances to stop the work."""
    while progress and wait([result], _LOOK_EVERY).not_done:
        progress(0, 1)
    return result.result()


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
