"""Ways to time things, on one core."""

import os
import statistics
import subprocess
import sys
import time
import tomllib
from pathlib import Path

ENCOUNTERS = Path(__file__).parent.parent / "tests" / "encounters"


def tables(name, **for_everyone):
    data = tomllib.loads((ENCOUNTERS / f"{name}.toml").read_text())
    return {**data, "fighter": [{**fighter, **for_everyone} for fighter in data["fighter"]]}


def timed(work, runs=1):
    """The last result, and the median of the processor time taken."""
    seconds = []
    for _ in range(runs):
        began = time.process_time()
        result = work()
        seconds.append(time.process_time() - began)
    return result, statistics.median(seconds)


def whole_process(*arguments):
    """What the command printed, its seconds on the wall clock, and its peak memory in MB."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "mindfray", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return printed, time.perf_counter() - began, usage.ru_maxrss / 1024
