"""Saved fights. A command is one transaction."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from mindfray.core import System
from mindfray.core.errors import BadInput, MindfrayError, NotFound, did_you_mean
from mindfray.referee.encounter import Encounter
from mindfray.store import format_1, formats
from mindfray.store.channels import Channels
from mindfray.store.database import now
from mindfray.store.links import Links
from mindfray.store.outings import Outings
from mindfray.store.post_cursors import PostCursors
from mindfray.store.records import Beginning, Entry, News, SavedEntry
from mindfray.store.sheets import SheetBook
from mindfray.store.shelves import Listing, Shelf, Shelves, local_time
from mindfray.systems import find_system, installed

_NO_END = 1 << 62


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

    @property
    def played(self) -> datetime | None:
        return local_time(self.updated)


_LIST = f"SELECT {', '.join(Saved._fields)} FROM fights"


class Store(Links, PostCursors, Shelves, Outings, Channels):
    """All that is saved in a folder: by default MINDFRAY_HOME, or else the user's data folder.

    A row stays as the release that wrote it left it, and is brought up to date as it is read.
    """

    def __init__(
        self,
        home: str | Path | None = None,
        *,
        in_memory: bool = False,
        systems: Iterable[System] = (),
    ) -> None:
        """`systems` are those of its fights that no package installs."""
        self._given = {system.id: system for system in map(_distinct, systems)}
        self._begun_under: dict[str, System] = {}
        """By fight, for those that were begun here under a system that is not installed."""
        super().__init__(home, in_memory=in_memory)

    def fights(self) -> list[Saved]:
        """Every fight that is not archived or deleted, the most recently played first."""
        return self._listed(
            "WHERE kind = 'fight' AND shelf = 'current' ORDER BY updated DESC, number DESC"
        )

    def find(self, name: str, *, even_deleted: bool = False) -> Saved:
        """A fight or a campaign's log: by its id, by the number that ends that, or as "last"."""
        for column in ("id", "number || ''") if name.isprintable() else ():
            if found := self._listed(f"WHERE {column} = ? AND shelf != 'deleted'", name):
                return found[0]
            if found := self._listed(f"WHERE {column} = ?", name):
                if even_deleted:
                    return found[0]
                raise deleted(found[0].id)
        fights = self.fights()
        if name == "last" and fights:
            return fights[0]
        hint = did_you_mean(name, (fight.id for fight in fights))
        hint = hint or " 'mindfray fights' lists them."
        raise NotFound(f"There is no saved fight called {name[:80]!r}.{hint}")

    def beginning(self, fight: str) -> tuple[Encounter, int]:
        """The encounter that a fight began with, and its seed."""
        with self.transaction(), opening(fight):
            beginning = self.saved_beginning(fight)
            last = self._last_in_format(fight, beginning.format)
            encounter = formats.read_beginning(beginning, last, self._own_system(fight))
        return encounter, int(beginning.seed)

    def settle(self, fight: str) -> None:
        """Write out an old fight whose defaults nobody recorded, before they can change.

        If that can't be done, the fight stays as it is, and whoever reads it learns of any fault.
        """
        with suppress(MindfrayError):
            format = self._read("SELECT format FROM fights WHERE id = ?", fight)[0][0]
            if format != 1 or format_1.defaults(self._system(fight)):
                return
            with self.transaction(write=True):
                encounter, seed = self.beginning(fight)
                self._write_entries(fight, encounter.system, 0, self.entries(fight, 0))
                self._write_beginning(fight, formats.write_beginning(encounter, seed))

    def entries(self, fight: str, start: int, stop: int | None = None) -> list[Entry]:
        with self.transaction(), opening(fight):
            system, saved = self._system(fight), self.saved_entries(fight, start, stop)
            sheets = self.saved_sheets(fight, saved)
            return [formats.read_entry(system, entry, sheets) for entry in saved]

    def command_before(self, fight: str, number: int) -> int:
        """The last entry before this number that did not follow by itself."""
        query = "SELECT max(number) FROM entries WHERE fight = ? AND number < ? AND NOT follows"
        return int(self._read(query, fight, number)[0][0] or 0)

    def news(self, fight: str) -> dict[str, News]:
        """By viewer. One who is left out must take every revision to have mattered."""
        (saved,) = self._read("SELECT news FROM fights WHERE id = ?", fight)[0]
        try:
            return {viewer: News(*map(int, pair)) for viewer, pair in json.loads(saved).items()}
        except (ValueError, TypeError, AttributeError):
            return {}

    def shelve(self, id: str, shelf: Shelf) -> None:
        with self.transaction(write=True):
            super().shelve(id, shelf)
            if item := self.item(id):
                self._check_name(id, item.title)

    def system_called(self, id: str) -> System:
        return self._given.get(id) or find_system(id)

    def create(
        self,
        encounter: Encounter,
        seed: int,
        entries: Sequence[Entry],
        length: int,
        listing: Listing,
    ) -> str:
        if self.path:
            _distinct(encounter.system)
        kind = "campaign" if entries[0].table.camp else "fight"
        with self.transaction(write=True) as database:
            # Too slow for every command, but no fight should be begun in a store that is failing.
            self._check_sound()
            number = database.execute(
                "INSERT INTO fights (title, status, names, kind, system, encounter, seed, length,"
                " revision, updated) VALUES (?, ?, ?, ?, ?, '', ?, ?, 1, ?)",
                (*listing, kind, encounter.system.id, str(seed), length, now()),
            ).lastrowid
            fight = f"{encounter.system.id if kind == 'fight' else kind}-{number}"
            database.execute("UPDATE fights SET id = ? WHERE number = ?", (fight, number))
            self._check_name(fight, listing.title)
            self._write_beginning(fight, formats.write_beginning(encounter, seed))
            self._write_entries(fight, encounter.system, 0, entries)
        if installed(encounter.system.id) is not encounter.system:
            self._begun_under[fight] = encounter.system
        return fight

    def save(
        self,
        seen: Saved,
        kept: int,
        entries: Sequence[Entry],
        listing: Listing,
        news: dict[str, News],
    ) -> bool:
        """Make the log its first `kept` entries and then these, unless it is past `seen`.

        With no new entries, those past `kept` stay on as undone.
        """
        with self.transaction(write=True) as database:
            changed = database.execute(
                "UPDATE fights SET title = ?, status = ?, names = ?, length = ?, updated = ?,"
                " news = ?, revision = revision + 1 WHERE id = ? AND revision = ?",
                (*listing, kept + len(entries), now(), json.dumps(news), seen.id, seen.revision),
            ).rowcount
            if not changed:
                return False
            if listing.title != seen.title:
                self._check_name(seen.id, listing.title)
            if entries:
                self._write_entries(seen.id, self._system(seen.id), kept, entries)
        return True

    def saved_beginning(self, fight: str) -> Beginning:
        """This and the next two give what was saved, just as it is, and need no system."""
        query = (
            "SELECT format, version, seed, encounter, written, defaults FROM fights WHERE id = ?"
        )
        format, version, seed, encounter, written, defaults = self._read(query, fight)[0]
        try:
            return Beginning(
                format=format,
                version=version,
                seed=seed,
                encounter=json.loads(encounter),
                written=json.loads(written),
                defaults=json.loads(defaults),
            )
        except (ValueError, TypeError):
            raise self._damaged(f"the encounter of {fight} can't be read") from None

    def saved_entries(self, fight: str, start: int, stop: int | None = None) -> list[SavedEntry]:
        rows = self._read(
            "SELECT format, version, body, checksum FROM entries"
            " WHERE fight = ? AND number >= ? AND number < ? ORDER BY number",
            fight,
            start,
            _NO_END if stop is None else stop,
        )
        if any(zlib.crc32(str(body).encode()) != checksum for *_, body, checksum in rows):
            raise self._damaged(f"an entry of {fight} has been altered")
        if stop is not None and len(rows) != stop - start:
            raise self._damaged(f"entries of {fight} are missing")
        return [SavedEntry(format, version, from_json(body)) for format, version, body, _ in rows]

    def saved_sheets(self, fight: str, entries: Sequence[SavedEntry]) -> SheetBook:
        wanted = SheetBook.keys_in(entry.body for entry in entries)
        rows = self._read(
            "SELECT key, body FROM sheets"
            " WHERE fight = ? AND key IN (SELECT value FROM json_each(?))",
            fight,
            json.dumps(list(wanted)),
        )
        if len(rows) != len(wanted):
            raise self._damaged(f"sheets of {fight} are missing")
        if any(SheetBook.key(str(body).encode()) != key for key, body in rows):
            raise self._damaged(f"a sheet of {fight} has been altered")
        return SheetBook({key: from_json(body) for key, body in rows})

    def _check_name(self, id: str, title: str) -> None:
        """Campaigns go by their names, so no two may share one."""
        rows = self._read(
            "SELECT id, title FROM fights WHERE kind = 'campaign' AND shelf != 'deleted'"
        )
        namesakes = [each for each, other in rows if str(other).casefold() == title.casefold()]
        if id in namesakes and len(namesakes) > 1:
            raise BadInput(f"There is a campaign called {title} already.")

    def _listed(self, clause: str, *values: str) -> list[Saved]:
        """SQLite lets a cell hold anything, so a damaged one may be of the wrong type."""
        fights = [Saved(*row) for row in self._read(f"{_LIST} {clause}", *values)]
        for fight in fights:
            for column, kind in Saved.__annotations__.items():
                if not isinstance(getattr(fight, column), kind):
                    raise self._damaged(f"the {column} of a fight can't be read")
            if not (0 < fight.length < _NO_END and 0 < fight.revision < _NO_END):
                raise self._damaged(f"the entries of {fight.id} are miscounted")
        return fights

    def _last_in_format(self, fight: str, format: int) -> dict[str, Any]:
        """The position where the release that began an old fight left it."""
        if format == formats.current():
            return {}
        query = (
            "SELECT max(number) FROM entries WHERE fight = ?1 AND format = ?2"
            " AND number < (SELECT length FROM fights WHERE id = ?1)"
        )
        number = self._read(query, fight, format)[0][0] or 0
        return dict(self.saved_entries(fight, number, number + 1)[0].body["position"])

    def _system(self, fight: str) -> System:
        return self._own_system(fight) or find_system(self._system_id(fight))

    def _own_system(self, fight: str) -> System | None:
        """The fight's system, if this store was handed it."""
        if fight in self._begun_under:
            return self._begun_under[fight]
        return self._given.get(self._system_id(fight)) if self._given else None

    def _system_id(self, fight: str) -> str:
        return self.find(fight, even_deleted=True).system

    def _write_beginning(self, fight: str, beginning: Beginning) -> None:
        tables = map(json.dumps, (beginning.encounter, beginning.written, beginning.defaults))
        self._connection.execute(
            "UPDATE fights SET format = ?, version = ?, encounter = ?, written = ?, defaults = ?"
            " WHERE id = ?",
            (beginning.format, beginning.version, *tables, fight),
        )

    def _write_entries(
        self, fight: str, system: System, first: int, entries: Sequence[Entry]
    ) -> None:
        """Replace the log from `first` on."""
        database, sheets = self._connection, SheetBook()
        database.execute("DELETE FROM entries WHERE fight = ? AND number >= ?", (fight, first))
        for number, entry in enumerate(entries, first):
            body = sheets.taken_from(entry).model_dump_json(exclude_defaults=True)
            checksum = zlib.crc32(body.encode())
            database.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
                (fight, number, entry.follows, body, checksum, formats.current(), system.version),
            )
        database.executemany(
            "INSERT OR IGNORE INTO sheets VALUES (?, ?, ?)",
            ((fight, key, to_json(sheet).decode()) for key, sheet in sheets.by_key.items()),
        )


def deleted(id: str) -> NotFound:
    return NotFound(f"{id} has been deleted. 'mindfray library bring-back {id}' brings it back.")


@contextmanager
def opening(fight: str) -> Iterator[None]:
    """Say which fight its system could not make sense of, and that it is not lost."""
    try:
        with formats.explaining():
            yield
    except BadInput as error:
        raise type(error)(
            f"The fight {fight} can't be opened. {error} "
            f"It has not been changed, and 'mindfray export {fight}' still gives all of it."
        ) from error


def _distinct(system: System) -> System:
    """A save holds only its system's id, so that must not lead to other rules."""
    if not isinstance(system, System):
        raise BadInput(f"A store's systems are System objects, not {type(system).__name__}.")
    if installed(system.id) not in (None, system):
        raise BadInput(
            f"Another system is installed as '{system.id}', and a saved fight would reopen under "
            "that one. Give yours an id of its own, or keep the fight in memory."
        )
    return system
