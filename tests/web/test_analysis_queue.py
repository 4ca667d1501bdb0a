import asyncio
import os
import pickle
import subprocess
import sys
from subprocess import PIPE

import pytest

from mindfray import api
from mindfray.core.errors import MindfrayError, NotFound, TooLarge
from mindfray.web.analysis_queue import AnalysisQueue, Busy
from mindfray.web.worker import HEADER, frame

ENDLESS = {"simulate": 10**8}

FOR_EVER = "import time; time.sleep(3600)"


def on_a_lane(test, **options):
    async def run():
        queue = AnalysisQueue(1, **{"seconds": 120, **options})
        try:
            await test(queue)
        finally:
            await queue.close()

    asyncio.run(run())


def test_a_cancelled_job_stops_and_its_worker_takes_the_next():
    async def test(queue):
        worker, working = await queue.run(os.getpid), asyncio.Event()
        job = asyncio.create_task(
            queue.run(api.odds, "guild-duel", report=lambda *_: working.set(), **ENDLESS)
        )
        await working.wait()
        with pytest.raises(Busy):
            await queue.run(os.getpid)
        job.cancel()
        await asyncio.wait([job])
        assert worker != os.getpid()
        assert (await queue.run(api.odds, "guild-duel", simulate=10)).fights == 10

    on_a_lane(test, most=1)


def test_a_job_that_passes_the_limit_is_stopped_by_force():
    async def test(queue):
        for _ in range(2):  # The second can begin only once the first has been killed.
            with pytest.raises(TooLarge, match=r"after 0\.5 seconds"):
                await queue.run(exec, FOR_EVER)

    on_a_lane(test, seconds=0.5)


def test_errors_come_back_and_a_dead_worker_is_replaced():
    async def test(queue):
        with pytest.raises(NotFound, match="nothing-here"):
            await queue.run(api.load, "nothing-here")
        with pytest.raises(MindfrayError, match="stopped unexpectedly"):
            await queue.run(os._exit, 1)
        assert await queue.run(abs, -3) == 3

    on_a_lane(test)


def test_a_busy_worker_ends_when_its_server_does():
    with subprocess.Popen(
        [sys.executable, "-m", "mindfray.web.worker"], stdin=PIPE, stdout=PIPE
    ) as worker:
        worker.stdin.write(frame((abs, [-3], {}, False)) + frame((exec, [FOR_EVER], {}, False)))
        worker.stdin.flush()
        assert pickle.loads(
            worker.stdout.read(*HEADER.unpack(worker.stdout.read(HEADER.size)))
        ) == ("done", 3)
        worker.stdin.close()
        assert worker.wait(60) == 0


def test_work_in_spare_time_gives_way_and_then_begins_again(tmp_path, monkeypatch):
    monkeypatch.setattr("mindfray.web.analysis_queue._GRACE", 0.01)
    mark = tmp_path / "begun"
    endless_at_first = (
        "import pathlib\n"
        f"mark = pathlib.Path({str(mark)!r})\n"
        f"if not mark.exists(): mark.touch(); {FOR_EVER}"
    )

    async def test(queue):
        spare = asyncio.create_task(queue.run_in_spare_time(exec, endless_at_first))
        while not mark.exists():
            await asyncio.sleep(0.01)
        assert await queue.run(abs, -3) == 3
        assert await spare is None

    on_a_lane(test)
