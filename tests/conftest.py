import gc
import os

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("MINDFRAY_EXPERT_WORK", "0.01")  # Tests of how well it plays ask for more.
gc.set_threshold(50_000, 10, 10)  # At the usual 700, collecting takes a fifth of the suite's time.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real store."""
    monkeypatch.setenv("MINDFRAY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def nothing_frozen(monkeypatch):
    """The command line spares the collector what it holds. Here that would keep stores open."""
    monkeypatch.setattr(gc, "freeze", lambda: None)
