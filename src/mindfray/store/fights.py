"""Saved fights, in one SQLite file. A command is one transaction, on disk before it is confirmed."""

import json
import os
import re
import secrets
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from platformdirs import user_data_path

from mindfray.core.errors import NotFound, StoreError, did_you_mean
from mindfray.store import migrations
from mindfray.store.records import Entry

Access = Literal["gm", "player", "screen"]
FILE_NAME = "fights.sqlite"
_PATIENCE = 20.0


class Saved(NamedTuple):
    """A fight's line in the list."""

    id: str
    title: str
    system: str
    status: str
    updated: str
    revision: int
    length: int
    """The number of entries that stand. Any after those have been undone."""


class Link(NamedTuple):
    """What a token of the web table lets its holder be."""

    role: Access
    fight: str = ""
    fighter: str = ""


def default_home() -> Path:
    return Path(os.environ.get("MINDFRAY_HOME") or user_data_path("mindfray")).expanduser()


class Store:
    """The fights in a folder: by default MINDFRAY_HOME, or else the user's data folder."""

    def __init__(self, home: str | Path | None = None, *, in_memory: bool = False) -> None:
        self.path = None if in_memory else Path(home or default_home()) / FILE_NAME
        self._lock = threading.RLock()
        with self._explaining():
            if self.path:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not self.path.exists():
                    self.path.touch(mode=0o600)
            self._database = sqlite3.connect(
                _address(self.path),
                _PATIENCE,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            try:
                self._prepare()
            except BaseException:
                self._database.close()
                raise

    def close(self) -> None:
        self._database.close()

    def fights(self) -> list[Saved]:
        """Every fight, the most recently played first."""
        rows = self._read(
            f"SELECT {', '.join(Saved._fields)} FROM fights ORDER BY updated DESC, number DESC"
        )
        return [Saved(*row) for row in rows]

    def find(self, name: str) -> Saved:
        """A fight by its id, by the number that ends its id, or as "last"."""
        if name.isprintable():
            query = f"SELECT {', '.join(Saved._fields)} FROM fights WHERE id = ?"
            if rows := self._read(query, name) or self._read(
                f"{query} OR number || '' = ?", name, name
            ):
                return Saved(*rows[0])
        fights = self.fights()
        if name == "last" and fights:
            return fights[0]
        hint = (
            did_you_mean(name, (fight.id for fight in fights)) or " 'mindfray fights' lists them."
        )
        raise NotFound(f"There is no saved fight called {name[:80]!r}.{hint}")

    def origin(self, fight: str) -> tuple[dict[str, Any], int]:
        """The encounter that a fight began with, and its seed."""
        encounter, seed = self._read("SELECT encounter, seed FROM fights WHERE id = ?", fight)[0]
        try:
            return json.loads(encounter), int(seed)
        except ValueError:
            raise self._damaged(f"the encounter of {fight} can't be read") from None

    def entries(self, fight: str, start: int, stop: int | None = None) -> list[Entry]:
        query = "SELECT body, checksum FROM entries WHERE fight = ? AND number >= ? AND number < ? ORDER BY number"
        rows = self._read(query, fight, start, 1 << 62 if stop is None else stop)
        if any(zlib.crc32(str(body).encode()) != checksum for body, checksum in rows):
            raise self._damaged(f"an entry of {fight} has been altered")
        if stop is not None and len(rows) != stop - start:
            raise self._damaged(f"entries of {fight} are missing")
        return [Entry.model_validate_json(body) for body, _ in rows]

    def command_before(self, fight: str, number: int) -> int:
        """The last entry before this number that did not follow by itself."""
        query = "SELECT number FROM entries WHERE fight = ? AND number < ? AND NOT follows ORDER BY number DESC LIMIT 1"
        return next((int(row[0]) for row in self._read(query, fight, number)), 0)

    def create(
        self,
        title: str,
        encounter: dict[str, Any],
        seed: int,
        entries: Sequence[Entry],
        length: int,
        status: str,
    ) -> str:
        with self.transaction(write=True) as database:
            # Too slow for every command, but a new fight should not be begun in a store that is failing.
            if (verdict := self._read("PRAGMA quick_check(1)")[0][0]) != "ok":
                raise self._damaged(verdict.splitlines()[-1])
            number = database.execute(
                "INSERT INTO fights (title, system, encounter, seed, length, revision, status, updated)"
                " VALUES (?, ?, ?, ?, ?, 1, ?, ?)",
                (
                    title,
                    encounter["system"],
                    json.dumps(encounter),
                    str(seed),
                    length,
                    status,
                    _now(),
                ),
            ).lastrowid
            fight = f"{encounter['system']}-{number}"
            database.execute("UPDATE fights SET id = ? WHERE number = ?", (fight, number))
            self._insert(fight, 0, entries)
        return fight

    def save(
        self, fight: str, revision: int, kept: int, entries: Sequence[Entry], status: str
    ) -> bool:
        """Make the log its first `kept` entries and then these, unless it has moved on from `revision`.

        With no new entries, those past `kept` stay on as undone.
        """
        with self.transaction(write=True) as database:
            changed = database.execute(
                "UPDATE fights SET length = ?, revision = revision + 1, status = ?, updated = ?,"
                " posted_from = min(posted_from, ?), posted_to = min(posted_to, ?) WHERE id = ? AND revision = ?",
                (kept + len(entries), status, _now(), kept, kept, fight, revision),
            ).rowcount
            if changed and entries:
                database.execute(
                    "DELETE FROM entries WHERE fight = ? AND number >= ?", (fight, kept)
                )
                self._insert(fight, kept, entries)
        return bool(changed)

    def unposted(self, fight: str, length: int) -> int:
        """The first entry for a post: whatever is new since the last one, or the same again if nothing is."""
        with self.transaction(write=True) as database:
            database.execute(
                "UPDATE fights SET posted_from = posted_to, posted_to = ? WHERE id = ? AND posted_to < ?",
                (length, fight, length),
            )
            return int(self._read("SELECT posted_from FROM fights WHERE id = ?", fight)[0][0])

    def token(self, link: Link) -> str:
        """The token for a link, made on first use."""
        with self.transaction(write=True) as database:
            database.execute(
                "INSERT OR IGNORE INTO links VALUES (?, ?, ?, ?)",
                (secrets.token_urlsafe(24), *link),
            )
            return str(
                self._read(
                    "SELECT token FROM links WHERE (role, fight, fighter) = (?, ?, ?)", *link
                )[0][0]
            )

    def link(self, token: str) -> Link | None:
        """What a token stands for, unless it has been revoked."""
        if not re.fullmatch(r"[\w-]{1,64}", token, re.ASCII):
            return None
        rows = self._read("SELECT role, fight, fighter FROM links WHERE token = ?", token)
        return Link(*rows[0]) if rows else None

    def revoke(self, link: Link) -> None:
        with self.transaction(write=True) as database:
            database.execute("DELETE FROM links WHERE (role, fight, fighter) = (?, ?, ?)", link)

    def outside_changes(self) -> int:
        """A number that changes whenever another connection writes."""
        return int(self._read("PRAGMA data_version")[0][0])

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Reads inside it see one moment, and writes land together or not at all."""
        with self._lock, self._explaining():
            if self._database.in_transaction:
                yield self._database
                return
            self._database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield self._database
                self._database.commit()
            finally:
                self._database.rollback()

    def _insert(self, fight: str, first: int, entries: Sequence[Entry]) -> None:
        bodies = (
            (entry.follows, entry.model_dump_json(exclude_defaults=True)) for entry in entries
        )
        rows = (
            (fight, n, follows, body, zlib.crc32(body.encode()))
            for n, (follows, body) in enumerate(bodies, first)
        )
        self._database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)

    def _read(self, query: str, *values: Any) -> list[Any]:
        with self._lock, self._explaining():
            return self._database.execute(query, values).fetchall()

    def _prepare(self) -> None:
        """Look before writing anything, so that a store we can't use is left as it was."""
        self._database.execute("PRAGMA synchronous = FULL")
        with self.transaction():
            if self._format() == migrations.store_format():
                return
        self._use_write_ahead_log()
        with self.transaction(write=True) as database:
            for migrate in migrations.STORE_MIGRATIONS[self._format() :]:
                migrate(database)
            database.execute(f"PRAGMA user_version = {migrations.store_format()}")

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for a lock to change the journal, and two first runs may meet here.
        for _ in range(int(_PATIENCE / 0.05)):
            try:
                self._database.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
                time.sleep(0.05)

    def _format(self) -> int:
        (found,), (owner,) = (
            self._read("PRAGMA user_version")[0],
            self._read("PRAGMA application_id")[0],
        )
        if owner != migrations.APPLICATION_ID and (
            found or self._read("SELECT 1 FROM sqlite_schema")
        ):
            raise StoreError(f"{self.path} is not a Mindfray store. It has been left untouched.")
        if found > migrations.store_format():
            raise StoreError(
                f"{self.path} is in format {found}, from a newer Mindfray, and this one reads up to "
                f"{migrations.store_format()}. It has been left untouched: upgrade to open it."
            )
        return int(found)

    def _damaged(self, how: object) -> StoreError:
        return StoreError(
            f"{self.path} is damaged ({how}). It has been left untouched. "
            "Put back a copy, or set MINDFRAY_HOME to another folder."
        )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(
                f"Can't use {self.path}: {error.strerror}. Nothing was changed."
            ) from error
        except sqlite3.DatabaseError as error:
            why = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if why is None:
                raise self._damaged(error) from error
            raise StoreError(f"Can't use {self.path}: {why}. Nothing was changed.") from error


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_PERM: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it can't be opened, and its folder may be read-only",
    sqlite3.SQLITE_BUSY: "another program is holding it",
}


def _address(path: Path | None) -> str:
    if path is None:
        return ":memory:"
    # A write-ahead log needs a writable folder even to be read. Without one, the file can still be looked at.
    frozen = not os.access(path.parent, os.W_OK) and not path.with_name(f"{path.name}-wal").exists()
    return path.absolute().as_uri() + ("?immutable=1" if frozen else "")


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
