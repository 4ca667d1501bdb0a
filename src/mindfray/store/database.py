"""The connection to one SQLite file. A write is on disk before it is confirmed."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from mindfray.core.errors import BadInput, StoreError
from mindfray.store import migrations

FILE_NAME = "fights.sqlite"
_PATIENCE = 20.0
_RETRY = 0.05
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_PERM: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it can't be opened, and its folder may be read-only",
    sqlite3.SQLITE_BUSY: "another program is holding it",
}


def default_home() -> Path:
    if home := os.environ.get("MINDFRAY_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("mindfray")


class Database:
    """Transactions, and errors that say what is wrong with the file."""

    def __init__(self, home: str | Path | None = None, *, in_memory: bool = False) -> None:
        self.path = None if in_memory else Path(home or default_home()) / FILE_NAME
        self._lock = threading.RLock()
        self._refusal = ""
        """Why nothing can be written, when a copy is being read in place of the file."""
        with self._explaining():
            if self.path:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not self.path.exists():
                    self.path.touch(mode=0o600)
            self._connection = _connect(self.path)
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    def close(self) -> None:
        self._connection.close()

    def back_up(self, path: str | Path) -> None:
        """Write the whole store, as it is at one moment, to a new file. Others can play on."""
        path = Path(path)
        if os.path.lexists(path):
            raise BadInput(f"{path} already exists. Name a new file.")
        with self.transaction() as database:
            self._check_sound()
            try:
                _copy(database, path)
            except (OSError, sqlite3.DatabaseError) as error:
                why = error.strerror if isinstance(error, OSError) else _CAUSES.get(_code(error))
                raise BadInput(f"Can't write {path}: {why or error}.") from None

    def outside_changes(self) -> int:
        """A number that changes whenever another connection writes."""
        return self._pragma("data_version")

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Reads inside it see one moment, and writes land together or not at all."""
        if write and self._refusal:
            raise StoreError(self._refusal)
        with self._lock, self._explaining():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield self._connection
                self._connection.commit()
            finally:
                self._connection.rollback()

    def _read(self, query: str, *values: Any) -> list[Any]:
        with self._lock, self._explaining():
            try:
                return self._connection.execute(query, values).fetchall()
            except UnicodeDecodeError as error:  # SQLite's complaint quoted the damaged bytes.
                raise self._damaged("it holds text that can't be read") from error

    def _pragma(self, name: str) -> int:
        return int(self._read(f"PRAGMA {name}")[0][0])

    def _check_sound(self) -> None:
        verdict = self._read("PRAGMA quick_check(1)")[0][0]
        if verdict != "ok":
            raise self._damaged(verdict.splitlines()[-1])

    def _prepare(self) -> None:
        """Look before writing anything, so that a store we can't use is left as it was."""
        self._read("PRAGMA synchronous = FULL")
        self._read("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the drive's cache.
        with self.transaction():
            found = self._format()
        if found == migrations.store_format():
            return
        try:
            self._check_sound()
            self._use_write_ahead_log()
            self._migrate(self.path)
        except StoreError as error:
            if not found or _code(error.__cause__) == sqlite3.SQLITE_BUSY:
                raise
            self._read_a_copy()
            self._refusal = str(error)

    def _migrate(self, original: Path | None = None) -> None:
        """The `original` is copied first, while no other program can write to it."""
        with self.transaction(write=True) as database:
            found = self._format()
            if original and 0 < found < migrations.store_format():
                _set_a_copy_aside(original, found)
            for migrate in migrations.STORE_MIGRATIONS[found:]:
                migrate(database)
            database.execute(f"PRAGMA user_version = {migrations.store_format()}")

    def _read_a_copy(self) -> None:
        """An old store that can't be written is migrated in memory, so that it can be read."""
        with closing(self._connection) as original:
            self._connection = _connect(None)
            original.backup(self._connection)
        self._migrate()

    def _use_write_ahead_log(self) -> None:
        if self.path and _is_on_a_share(self.path.resolve()):
            return  # The log needs shared memory, which two computers don't have.
        # SQLite does not wait for a lock to change the journal, and two first runs may meet here.
        for _ in range(int(_PATIENCE / _RETRY)):
            try:
                self._read("PRAGMA journal_mode = WAL")
                return
            except StoreError as error:
                if _code(error.__cause__) != sqlite3.SQLITE_BUSY:
                    raise
                time.sleep(_RETRY)

    def _format(self) -> int:
        found = self._pragma("user_version")
        ours = self._pragma("application_id") == migrations.APPLICATION_ID
        if not ours and (found or self._read("SELECT 1 FROM sqlite_schema")):
            raise StoreError(f"{self.path} is not a Mindfray store. It has been left untouched.")
        if found > migrations.store_format():
            raise StoreError(
                f"{self.path} is in format {found}, from a newer Mindfray, and this one reads up "
                f"to {migrations.store_format()}. It has been left untouched: upgrade to open it."
            )
        return found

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
            raise self._unusable(error.strerror) from error
        except sqlite3.DatabaseError as error:
            if _code(error) not in _CAUSES:
                raise self._damaged(error) from error
            raise self._unusable(_CAUSES[_code(error)]) from error

    def _unusable(self, why: object) -> StoreError:
        return StoreError(f"Can't use {self.path}: {why}. Nothing was changed.")


def backup_name() -> str:
    return f"mindfray-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _set_a_copy_aside(store: Path, format: int) -> None:
    endings = chain([""], (f"-{number}" for number in count(2)))
    names = (store.with_stem(f"{store.stem}-format-{format}{ending}") for ending in endings)
    with closing(_connect(store)) as reader:  # SQLite can't copy from a connection that writes.
        try:
            _copy(reader, next(name for name in names if not name.exists()))
        except PermissionError as error:
            raise OSError(error.errno, "its folder is read-only") from error


def _copy(database: sqlite3.Connection, path: Path) -> None:
    """The copy takes its name only once it is whole, and needs no other file beside it."""
    with TemporaryDirectory(dir=path.parent, prefix=".copying-") as folder:
        unfinished = Path(folder, FILE_NAME)
        unfinished.touch(mode=0o600)
        with closing(_connect(unfinished)) as copy:
            database.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        unfinished.replace(path)


def _code(error: BaseException | None) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _connect(path: Path | None) -> sqlite3.Connection:
    return sqlite3.connect(
        _address(path), _PATIENCE, isolation_level=None, check_same_thread=False, uri=True
    )


def _address(path: Path | None) -> str:
    if path is None:
        return ":memory:"
    # A write-ahead log needs a writable folder even to be read. An immutable file needs no log.
    frozen = not os.access(path.parent, os.W_OK) and not path.with_name(f"{path.name}-wal").exists()
    # Not a URI unless it must be: SQLite refuses one that names a server, as a share's would.
    return f"{path.absolute().as_uri()}?immutable=1" if frozen else str(path.absolute())


def _is_on_a_share(path: PurePath) -> bool:
    return path.drive.startswith("\\\\")
