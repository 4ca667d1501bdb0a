"""Whatever has been released keeps working. The files in record/ list it.

Additions pass. `python -m tests.released` puts them on the record: run it before a release.
"""

import pytest

from mindfray import api
from tests.kit import reference
from tests.released import record
from tests.released.parts import PARTS


@pytest.mark.parametrize("part", PARTS)
def test_nothing_released_is_gone_or_changed(part):
    recorded = record.read(part)
    assert recorded
    if breaks := record.broken(recorded, PARTS[part]()):
        pytest.fail("\n".join(["These were released:", *breaks]), pytrace=False)


@pytest.mark.parametrize(
    ("recorded", "today", "breaks"),
    [
        ("f", ["f: default 1", "g"], []),
        ("f", ["g"], ["f is gone"]),
        ("f: default 1", ["f: default 2"], ["f: default 1 (now: default 2)"]),
        ("f: requires a, b", ["f: requires b"], []),
        ("f: requires a", ["f: requires nothing"], []),
        ("f: requires nothing", ["f: requires a"], ["f: requires nothing (now: requires a)"]),
        ("f: ranges 0 to 9", ["f: ranges -1 to inf"], []),
        ("f: ranges 0 to 9", ["f: ranges 1 to 9"], ["f: ranges 0 to 9 (now: ranges 1 to 9)"]),
        ("f: ranges 0 to 9", ["f: ranges 0 to 8"], ["f: ranges 0 to 9 (now: ranges 0 to 8)"]),
    ],
)
def test_a_promise_may_be_widened_but_not_narrowed(recorded, today, breaks):
    assert record.broken([recorded], today) == breaks


def test_a_superman_still_has_the_vp_and_the_time_that_programs_read():
    ann = {"name": "Ann", "side": "party", "mental_vp": 20, "physical_vp": 15, "vp_lost": 4}
    tables = reference("supermen-duel").to_data()
    tables["fighter"][0] |= ann
    fighter = api.Fight.start(api.load(tables), seed=0)["Ann"]
    assert (fighter.mental_vp, fighter.physical_vp, fighter.sheet.performance_time) == (16, 11, 12)
