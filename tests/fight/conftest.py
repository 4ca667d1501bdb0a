import pytest

from tests.kit import scripted

MIND = {"charisma": 3, "presence": 3, "manipulation": 3, "willpower": 6, "essence": 2}
"""Pool 6 and MDV 4."""


@pytest.fixture
def fight():
    """Ara is due on tick 0, the Old Warden on 1, Wisp on 2 and Bram on 3. Every roll must be typed."""
    sides = {"Ara": "party", "Bram": "party", "Old Warden": "foes", "Wisp": "foes"}
    cast = [{"name": name, "side": side, **MIND} for name, side in sides.items()]
    return scripted("mindscape", *cast, start="Ara.join=4 Old.join=3 Wisp.join=2 Bram.join=1")
