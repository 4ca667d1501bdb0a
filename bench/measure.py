"""Ways to time things, on one core."""

import statistics
import subprocess
import sys
import time
import tomllib
from pathlib import Path

ENCOUNTERS = Path(__file__).parent.parent / "tests" / "encounters"


def tables(name, **for_everyone):
    data = tomllib.loads((ENCOUNTERS / f"{name}.toml").read_text("utf-8"))
    return {**data, "fighter": [{**fighter, **for_everyone} for fighter in data["fighter"]]}


def timed(work, runs=1):
    """The last result, and the median of the processor time taken."""
    seconds = []
    for _ in range(runs):
        began = time.process_time()
        result = work()
        seconds.append(time.process_time() - began)
    return result, statistics.median(seconds)


# A child's peak memory starts at its parent's, so a small process starts and watches the command.
_WATCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run([sys.executable, "-m", "mindfray", *sys.argv[1:]], stderr=subprocess.STDOUT)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def whole_process(*arguments):
    """What the command printed, its seconds on the wall clock, and its peak memory in MB."""
    output = subprocess.check_output(
        [sys.executable, "-c", _WATCHER, *map(str, arguments)], text=True
    )
    printed, seconds, memory = output.rsplit(None, 2)
    return printed, float(seconds), float(memory)
