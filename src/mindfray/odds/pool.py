"""A process pool that Ctrl-C stops at once, and quietly, and that never outlives its parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class StoppablePool(ProcessPoolExecutor):
    """Its workers never see the interrupt. If the `with` block raises, they are terminated."""

    def __init__(self, jobs: int) -> None:
        self._others = set(multiprocessing.active_children())
        super().__init__(jobs, multiprocessing.get_context("spawn"), _begin_work)

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = super().submit(work, *args, **kwargs)
        # Python 3.11 prints a traceback if a pool with a cancelled future loses its workers.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def __exit__(self, failure: type[BaseException] | None, *_: Any) -> None:
        if failure:
            for worker in set(multiprocessing.active_children()) - self._others:
                worker.terminate()
        self.shutdown()


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed can't stop its workers, so each one watches for that itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
