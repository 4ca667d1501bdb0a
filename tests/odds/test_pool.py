import signal
import subprocess
import sys

import pytest

PARENT = """
import time
from mindfray.odds.workers import processes
with processes(2) as pool:
    pool.submit(time.sleep, 45)
    pool.submit(print, "working", flush=True)
    time.sleep(45)
"""


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_busy_and_idle_workers_end_with_their_parent(name):
    if not hasattr(signal, name):
        pytest.skip(f"there is no {name} here")
    parent = subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE, text=True)
    assert parent.stdout.readline() == "working\n"
    parent.send_signal(getattr(signal, name))
    parent.communicate(timeout=30)  # The workers share its output, which ends when the last does.
