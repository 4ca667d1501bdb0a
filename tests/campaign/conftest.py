from contextlib import closing

import pytest

from mindfray import api
from tests.fight.conftest import install  # noqa: F401
from tests.kit import encounter_of

ROOK = {"name": "Rook", "side": "party", "endurance": 20, "speed": 9}
WREN = {"name": "Wren", "side": "party", "endurance": 12, "speed": 5}
WOLF = {"name": "Wolf", "side": "foes", "endurance": 8, "speed": 0}


@pytest.fixture
def store():
    with closing(api.Store(in_memory=True)) as opened:
        yield opened


@pytest.fixture
def road():
    return encounter_of("guild", ROOK, WREN, WOLF)


@pytest.fixture
def saga(store, road):
    """Rook has 20 Endurance and Wren 12."""
    return api.Campaign.create(store, "Saga", road)


@pytest.fixture
def fought(saga, road):
    """Starts a fight from the campaign, and gives these commands in it."""

    def fought(*lines):
        fight = saga.start(road, seed=1)
        for line in lines:
            fight.do(line)
        return fight

    return fought
