"""Whatever a cell in the list of fights comes to hold, no command ends in a traceback."""

import sqlite3
from contextlib import closing, suppress

import pytest

from mindfray import api
from tests.fight.saves_kit import rewrite

DAMAGE = [
    "'20?6-13'",
    "'0001-01-01T00:00:00+23:00'",
    "'[[3]]'",
    "'{}'",
    "''",
    "x'ff00'",
    "CAST(x'ff' AS TEXT)",
    "1.5",
    "0",
    "1",
    "-7",
    "9223372036854775807",
]


def columns():
    """All but the row's own number, which SQLite keeps whole."""
    with closing(api.Store(in_memory=True)) as store, store.transaction() as database:
        return [row[1] for row in database.execute("PRAGMA table_info(fights)")][1:]


@pytest.mark.parametrize("column", columns())
def test_damage_is_tolerated_or_reported(mindfray, home, column):
    path = home / "fights.sqlite"
    with closing(api.Store()) as store:
        api.Fight.start(api.load("guild-duel"), store, seed=1).do("note first")
    for value in DAMAGE:
        with closing(sqlite3.connect(path)) as database:
            (sound,) = database.execute(f"SELECT quote({column}) FROM fights").fetchone()
        rewrite(path, f"UPDATE fights SET {column} = {value}")
        for command in (["fights"], ["fights", "--json"], ["export", "1"], ["post", "last"]):
            mindfray(*command, code=(0, 2))
        with closing(api.Store()) as store, suppress(api.MindfrayError):
            api.Fight(store, "1").do("note second")
        rewrite(path, f"UPDATE fights SET {column} = {sound}")


def test_a_damaged_date_costs_nothing_and_the_next_command_mends_it(mindfray, home):
    mindfray("play", "guild-duel", "--json")
    rewrite(home / "fights.sqlite", "UPDATE fights SET updated = replace(updated, '-', ',')")
    assert "unknown" in mindfray("fights")
    mindfray("do", "last", "note hello")
    assert "unknown" not in mindfray("fights")


def test_a_write_is_flushed_past_the_drives_cache():
    with closing(api.Store()) as store, store.transaction() as database:
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert database.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
