"""Learn lessons in the background, one at a time, each in a process of its own."""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress

from mindfray.core.errors import MindfrayError
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

_NOT_KEPT = "it was cut short, or the cache can't be written"


class Task(Future[None]):
    """Once it is done, `lessons.known` has the lesson. Cancelling it stops the work."""

    def __init__(self, encounter: Encounter, position: Position, is_urgent: bool) -> None:
        super().__init__()
        self.encounter, self.position, self.is_urgent = encounter, position, is_urgent
        self.percent = 0

    def is_learnt(self) -> bool:
        from mindfray.odds.expert import lessons

        return lessons.known(self.encounter, self.position) is not None


class Learner:
    """It has a thread only while there is work, and starts no process for a known lesson."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tasks: list[Task] = []
        self._is_working = False
        self._process: subprocess.Popen[bytes] | None = None

    def submit(self, encounter: Encounter, position: Position, *, is_urgent: bool = False) -> Task:
        """An urgent task interrupts any other, which begins again afterwards."""
        task = Task(encounter, position, is_urgent)
        with suppress(MindfrayError):  # The thread meets it again, and reports it.
            if task.is_learnt():
                task.set_result(None)
                return task
        with self._lock:
            self._tasks.append(task)
            if not self._is_working:
                self._is_working = True
                threading.Thread(target=self._work, daemon=True).start()
        return task

    def close(self) -> None:
        with self._lock:
            tasks, self._tasks, process = self._tasks, [], self._process
        for task in tasks:
            task.cancel()
        if process:
            process.kill()
            process.wait()

    def _foremost(self) -> Task | None:
        self._tasks = [task for task in self._tasks if not task.done()]
        return max(self._tasks, key=lambda task: task.is_urgent, default=None)

    def _work(self) -> None:
        while True:
            with self._lock:
                if not (task := self._foremost()):
                    self._is_working = False
                    return
            with suppress(InvalidStateError):  # It may be cancelled at any moment.
                try:
                    if task.is_learnt() or self._learn(task):
                        task.set_result(None)
                except Exception as error:
                    task.set_exception(MindfrayError(str(error)))

    def _learn(self, task: Task) -> bool:
        """False if it gave way to another task."""
        job, faults = pickle.dumps((task.encounter, task.position)), []
        with self._lock:
            if self._foremost() is not task:
                return False
            process = self._process = _start_process()
        with process:
            assert process.stdin
            assert process.stdout
            with process.stdin:
                process.stdin.write(job)
            for line in process.stdout:
                with self._lock:
                    if self._foremost() is not task:
                        process.kill()
                        return False
                if line.strip().isdigit():
                    task.percent = int(line)
                else:
                    faults.append(line.decode().strip())
        if not task.is_learnt():
            raise MindfrayError(" ".join(faults) or _NOT_KEPT)
        return True


def _start_process() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "mindfray.fight.experts.practising"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
    )
