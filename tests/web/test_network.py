"""`serve --host` on real interfaces, in a network namespace that has no way out."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

UNSHARE = ["unshare", "--net", "--map-root-user"]
SET_UP = """
ip link set lo up
ip link add name wifi type veth peer name containers
ip address add 192.168.77.2/24 dev wifi
ip address add 172.18.0.1/24 dev containers
ip link set wifi up
ip link set containers up
"""


def test_serving_a_network():
    if not (shutil.which("unshare") and shutil.which("ip")):
        pytest.skip("a network namespace needs Linux, with unshare and ip")
    trial = subprocess.run([*UNSHARE, "sh", "-ec", SET_UP], capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"a network namespace can't be made here: {trial.stderr.strip()}")

    tests = [sys.executable, "-m", "pytest", "-q", Path(__file__).with_name("in_a_namespace.py")]
    ran = subprocess.run(
        [*UNSHARE, "sh", "-ec", f'{SET_UP} exec "$@"', "sh", *tests], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    if "skipped" in ran.stdout:
        pytest.skip("--host passed, but Invite's address needs Chromium")
