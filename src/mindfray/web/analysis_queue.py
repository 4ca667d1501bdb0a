"""Run analysis in other processes, where it can be stopped and never delays a move."""

import asyncio
import inspect
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Any, TypeVar, cast

from mindfray.core.errors import MindfrayError, TooLarge
from mindfray.web.worker import HEADER, frame

T = TypeVar("T")
Report = Callable[[int, int], None]
_GRACE = 2.0
"""How long a cancelled job has to stop by itself, which spares starting a new process."""


class Busy(MindfrayError):
    """Too many jobs are waiting."""


class _Worker:
    """One process, started on first use and again after it is killed."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._answer: asyncio.Task[tuple[str, Any]] | None = None

    async def do(self, job: bytes, report: Report | None) -> tuple[str, Any]:
        if not self._process or self._process.returncode is not None:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-P",
                "-m",
                "mindfray.web.worker",
                stdin=PIPE,
                stdout=PIPE,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            )
        self._send(job)
        self._answer = asyncio.create_task(_outcome(self._process, report))
        return await asyncio.shield(self._answer)

    async def settle(self) -> None:
        """Stop the job in hand, if there is one: by asking, and then by force."""
        if self._answer and not self._answer.done():
            self._send(frame(None))
            await asyncio.wait([self._answer], timeout=_GRACE)
            if not self._answer.done():
                await self.kill()

    async def kill(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    def _send(self, message: bytes) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(message)


async def _outcome(process: Process, report: Report | None) -> tuple[str, Any]:
    assert process.stdout
    with suppress(asyncio.IncompleteReadError):
        while True:
            (size,) = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
            kind, value = pickle.loads(await process.stdout.readexactly(size))
            if kind != "progress":
                return kind, value
            if report:
                report(*value)
    await process.wait()
    return "failed", MindfrayError("The analysis stopped unexpectedly, perhaps for lack of memory.")


class AnalysisQueue:
    """A queue of jobs for a few workers. Cancelling the task that awaits a job stops the job."""

    def __init__(self, workers: int, seconds: float, most: float = inf) -> None:
        self._workers = [_Worker() for _ in range(workers)]
        self._idle = asyncio.LifoQueue[_Worker]()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._seconds = seconds
        self._most = most
        self._jobs = 0
        self._settling: set[asyncio.Task[None]] = set()
        self._in_spare_time: set[asyncio.Task[Any]] = set()
        self._is_free = asyncio.Event()
        self._is_free.set()

    async def run(
        self, function: Callable[..., T], *values: Any, report: Report | None = None, **named: Any
    ) -> T:
        """Call a module's function in a worker. If it takes `progress`, that reaches `report`."""
        if self._jobs >= self._most:
            raise Busy(
                f"{self._jobs} analyses are already running or waiting. "
                "Try again when one has finished."
            )
        self._jobs += 1
        self._is_free.clear()
        for task in self._in_spare_time:
            task.cancel()
        try:
            return await self._call(function, values, named, report)
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._is_free.set()

    async def run_in_spare_time(self, function: Callable[..., T], *values: Any, **named: Any) -> T:
        """The same, but it gives way to any job from `run`, and begins again afterwards."""
        caller = asyncio.current_task()
        while True:
            while self._jobs:
                await self._is_free.wait()
            task = asyncio.create_task(self._call(function, values, named, None))
            self._in_spare_time.add(task)
            try:
                return await task
            except asyncio.CancelledError:
                if caller and caller.cancelling():
                    raise
            finally:
                self._in_spare_time.discard(task)

    async def _call(
        self,
        function: Callable[..., T],
        values: tuple[Any, ...],
        named: dict[str, Any],
        report: Report | None,
    ) -> T:
        job = frame((function, values, named, "progress" in inspect.signature(function).parameters))
        try:
            kind, value = await self._do(job, report)
        except TimeoutError:
            raise TooLarge(
                f"The table stops an analysis after {self._seconds:g} seconds. "
                "The terminal has no such limit."
            ) from None
        if kind == "failed":
            raise value
        return cast(T, value)

    async def close(self) -> None:
        for worker in self._workers:
            await worker.kill()

    async def _do(self, job: bytes, report: Report | None) -> tuple[str, Any]:
        worker = await self._idle.get()
        try:
            async with asyncio.timeout(self._seconds):
                return await worker.do(job, report)
        finally:
            task = asyncio.create_task(self._release(worker))
            self._settling.add(task)
            task.add_done_callback(self._settling.discard)

    async def _release(self, worker: _Worker) -> None:
        await worker.settle()
        self._idle.put_nowait(worker)
