import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent


def test_mypy_rejects_each_hook_of_the_wrong_type():
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "tests/core/miswired.py", "src/mindfray/core"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr
