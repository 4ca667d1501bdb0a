from types import SimpleNamespace

import pytest

from mindfray import systems
from tests.fight import riddles
from tests.kit import scripted

MIND = {"charisma": 3, "presence": 3, "manipulation": 3, "willpower": 6, "essence": 2}
"""Pool 6 and MDV 4."""


@pytest.fixture
def fight():
    """Ara is due on tick 0, the Old Warden on 1, Wisp on 2 and Bram on 3. Rolls are typed."""
    sides = {"Ara": "party", "Bram": "party", "Old Warden": "foes", "Wisp": "foes"}
    cast = [{"name": name, "side": side, **MIND} for name, side in sides.items()]
    return scripted("mindscape", *cast, start="Ara.join=4 Old.join=3 Wisp.join=2 Bram.join=1")


@pytest.fixture
def install(monkeypatch):
    """Put a system in place of the one with its id, as a new release would. Riddles is there."""
    added = {}

    def install(system):
        if system.id in systems._BUILT_IN:
            monkeypatch.setattr(f"mindfray.systems.{system.id}.SYSTEM", system)
        else:
            added[system.id] = SimpleNamespace(load=lambda: system)
        systems.find_system.cache_clear()

    monkeypatch.setattr(systems, "_added", lambda: added)
    install(riddles.SYSTEM)
    yield install
    systems.find_system.cache_clear()
