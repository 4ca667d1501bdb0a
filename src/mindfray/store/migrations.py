"""Format numbers, and the migrations that let every later release open what an earlier one saved.

To change what is saved: add a function to each list below, which raises both numbers, and add a fixture in
the old format to tests/fight/saved/. Never edit a migration that has been released.
"""

import sqlite3
from collections.abc import Callable
from typing import Any

from mindfray.core.errors import BadInput

APPLICATION_ID = 0x4D465259


def _first_tables(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(
        """CREATE TABLE fights (
            number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, title TEXT NOT NULL, system TEXT NOT NULL,
            encounter TEXT NOT NULL, seed TEXT NOT NULL, length INTEGER NOT NULL, revision INTEGER NOT NULL,
            status TEXT NOT NULL, updated TEXT NOT NULL,
            posted_from INTEGER NOT NULL DEFAULT 0, posted_to INTEGER NOT NULL DEFAULT 0)"""
    )
    database.execute(
        """CREATE TABLE entries (
            fight TEXT NOT NULL, number INTEGER NOT NULL, follows INTEGER NOT NULL, body TEXT NOT NULL,
            checksum INTEGER NOT NULL, PRIMARY KEY (fight, number))"""
    )
    database.execute(
        """CREATE TABLE links (
            token TEXT PRIMARY KEY, role TEXT NOT NULL, fight TEXT NOT NULL, fighter TEXT NOT NULL,
            UNIQUE (role, fight, fighter))"""
    )


STORE_MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_first_tables]
"""Item n takes a store from format n to n + 1. An empty file is format 0."""

EXPORT_MIGRATIONS: list[Callable[[dict[str, Any]], dict[str, Any]]] = []
"""Item n takes an export from format n + 1 to n + 2."""


def store_format() -> int:
    return len(STORE_MIGRATIONS)


def export_format() -> int:
    return 1 + len(EXPORT_MIGRATIONS)


def current_export(data: Any) -> dict[str, Any]:
    """An export of any known format, brought up to date."""
    found = data.get("format") if isinstance(data, dict) else None
    if type(found) is not int or found < 1:
        raise BadInput("This is not an exported fight: it has no format number.")
    if found > export_format():
        raise BadInput(
            f"This fight is in format {found}, from a newer Mindfray. This one reads up to {export_format()}."
        )
    for migrate in EXPORT_MIGRATIONS[found - 1 :]:
        data = migrate(data)
    return {**data, "format": export_format()}
