"""The store's tables, and how an older file comes to have them. Never edit a released migration.

These leave what is in the rows alone, so no fight can make one fail. formats.py reads the rows.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress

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


def _campaigns_and_library(database: sqlite3.Connection) -> None:
    database.execute("ALTER TABLE fights ADD COLUMN kind TEXT NOT NULL DEFAULT 'fight'")
    database.execute("ALTER TABLE fights ADD COLUMN shelf TEXT NOT NULL DEFAULT 'current'")
    database.execute("ALTER TABLE fights ADD COLUMN names TEXT NOT NULL DEFAULT ''")
    for number, encounter in database.execute("SELECT number, encounter FROM fights").fetchall():
        with suppress(ValueError, TypeError, LookupError):
            names = ", ".join(sheet["name"] for sheet in json.loads(encounter)["fighter"])
            database.execute("UPDATE fights SET names = ? WHERE number = ?", (names, number))
    database.execute(
        """CREATE TABLE outings (
            campaign TEXT NOT NULL, number INTEGER NOT NULL, fight TEXT NOT NULL,
            basis TEXT NOT NULL, PRIMARY KEY (campaign, number), UNIQUE (fight, campaign))"""
    )
    database.execute(
        """CREATE TABLE library (
            number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, kind TEXT NOT NULL,
            title TEXT NOT NULL, system TEXT NOT NULL, status TEXT NOT NULL, names TEXT NOT NULL,
            shelf TEXT NOT NULL DEFAULT 'current', updated TEXT NOT NULL,
            revision INTEGER NOT NULL DEFAULT 1, body TEXT NOT NULL)"""
    )


def _posts_and_channels(database: sqlite3.Connection) -> None:
    database.execute(
        """CREATE TABLE posts (
            fight TEXT NOT NULL, destination TEXT NOT NULL, cursor TEXT NOT NULL,
            PRIMARY KEY (fight, destination))"""
    )
    database.execute(
        """CREATE TABLE channels (
            fight TEXT PRIMARY KEY, channel INTEGER UNIQUE, body TEXT NOT NULL)"""
    )
    database.execute(
        """CREATE TABLE seats (
            fight TEXT NOT NULL, fighter TEXT NOT NULL, user INTEGER NOT NULL,
            approved INTEGER NOT NULL, PRIMARY KEY (fight, fighter, user))"""
    )
    database.execute(
        """CREATE TABLE outbox (
            number INTEGER PRIMARY KEY AUTOINCREMENT, channel INTEGER NOT NULL,
            tried INTEGER NOT NULL DEFAULT 0, body TEXT NOT NULL)"""
    )


STORE_MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [
    _first_tables,
    _versions_and_sheets,
    _campaigns_and_library,
    _posts_and_channels,
]
"""Item n takes a store from format n to n + 1. An empty file is format 0."""


def store_format() -> int:
    return len(STORE_MIGRATIONS)
