"""The store's tables, and how an older file comes to have them. Never edit a released migration.

These leave what is in the rows alone, so no fight can make one fail. formats.py reads the rows.
"""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = 0x4D465259


def _first_tables(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(
        """CREATE TABLE fights (
            number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, title TEXT NOT NULL,
            system TEXT NOT NULL, encounter TEXT NOT NULL, seed TEXT NOT NULL,
            length INTEGER NOT NULL, revision INTEGER NOT NULL, status TEXT NOT NULL,
            updated TEXT NOT NULL,
            posted_from INTEGER NOT NULL DEFAULT 0, posted_to INTEGER NOT NULL DEFAULT 0)"""
    )
    database.execute(
        """CREATE TABLE entries (
            fight TEXT NOT NULL, number INTEGER NOT NULL, follows INTEGER NOT NULL,
            body TEXT NOT NULL, checksum INTEGER NOT NULL, PRIMARY KEY (fight, number))"""
    )
    database.execute(
        """CREATE TABLE links (
            token TEXT PRIMARY KEY, role TEXT NOT NULL, fight TEXT NOT NULL, fighter TEXT NOT NULL,
            UNIQUE (role, fight, fighter))"""
    )


def _versions_and_sheets(database: sqlite3.Connection) -> None:
    for table in ("fights", "entries"):
        database.execute(f"ALTER TABLE {table} ADD COLUMN format INTEGER NOT NULL DEFAULT 1")
        database.execute(f"ALTER TABLE {table} ADD COLUMN version INTEGER NOT NULL DEFAULT 1")
    database.execute("ALTER TABLE fights ADD COLUMN written TEXT NOT NULL DEFAULT '[]'")
    database.execute("ALTER TABLE fights ADD COLUMN defaults TEXT NOT NULL DEFAULT '{}'")
    database.execute("ALTER TABLE fights ADD COLUMN news TEXT NOT NULL DEFAULT '{}'")
    database.execute(
        """CREATE TABLE sheets (
            fight TEXT NOT NULL, key TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (fight, key))"""
    )


STORE_MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_first_tables, _versions_and_sheets]
"""Item n takes a store from format n to n + 1. An empty file is format 0."""


def store_format() -> int:
    return len(STORE_MIGRATIONS)
