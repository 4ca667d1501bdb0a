"""A process pool that Ctrl-C stops at once, and quietly."""

import multiprocessing
import signal
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class StoppablePool(ProcessPoolExecutor):
    """Its workers never see the interrupt. If the `with` block raises, they are terminated."""

    def __init__(self, jobs: int) -> None:
        self._others = set(multiprocessing.active_children())
        super().__init__(
            jobs,
            multiprocessing.get_context("spawn"),
            signal.signal,
            (signal.SIGINT, signal.SIG_IGN),
        )

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = super().submit(work, *args, **kwargs)
        # Python 3.11 prints a traceback if a pool loses its workers while it holds a cancelled future.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def __exit__(self, failure: type[BaseException] | None, *_: Any) -> None:
        if failure:
            for worker in set(multiprocessing.active_children()) - self._others:
                worker.terminate()
        self.shutdown()
