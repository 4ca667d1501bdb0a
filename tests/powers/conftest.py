from importlib.metadata import EntryPoint

import pytest

from mindfray import systems


@pytest.fixture(autouse=True)
def duel_installed(monkeypatch):
    entry = EntryPoint("duel", "tests.powers.duel:DUEL", systems.ENTRY_POINT_GROUP)
    monkeypatch.setattr(systems, "_added", lambda: {"duel": entry})
