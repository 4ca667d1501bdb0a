"""Everything that the GM has stored, as one list, and the tables of what is not a log."""

import json
from datetime import datetime
from typing import Any, Literal, NamedTuple

from mindfray.store.database import Database, now

Kind = Literal["campaign", "fight", "encounter", "character", "foe", "power"]
Shelf = Literal["current", "archived", "deleted"]


class Item(NamedTuple):
    """One line of the library."""

    id: str
    kind: Kind
    title: str
    system: str
    status: str
    names: str
    """Those of its fighters, or of a fighter's powers, with commas between."""
    shelf: Shelf
    updated: str
    revision: int


class Listing(NamedTuple):
    """What the library says of something, which changes as it does."""

    title: str
    status: str
    names: str


def local_time(updated: str) -> datetime | None:
    """None if it is damaged, which the next change mends."""
    try:
        return datetime.fromisoformat(updated).astimezone()
    except (ValueError, OverflowError, OSError):
        return None


_COLUMNS = ", ".join(Item._fields)
_EVERYTHING = f"SELECT {_COLUMNS} FROM fights UNION ALL SELECT {_COLUMNS} FROM library"


class Shelves(Database):
    def items(self, kind: Kind | None = None) -> list[Item]:
        """On every shelf, the latest first."""
        query = f"SELECT * FROM ({_EVERYTHING}) WHERE kind = coalesce(?, kind)"
        return self._items(f"{query} ORDER BY updated DESC, length(id) DESC, id DESC", kind)

    def item(self, id: str) -> Item | None:
        query = f"SELECT * FROM ({_EVERYTHING}) WHERE id = ?"
        return next(iter(self._items(query, id)), None) if id.isprintable() else None

    def shelve(self, id: str, shelf: Shelf) -> None:
        with self.transaction(write=True) as database:
            for table in ("fights", "library"):
                database.execute(f"UPDATE {table} SET shelf = ? WHERE id = ?", (shelf, id))

    def tables(self, id: str) -> dict[str, Any]:
        """An encounter, a fighter or a power, as a file would hold it."""
        try:
            return dict(json.loads(self._read("SELECT body FROM library WHERE id = ?", id)[0][0]))
        except (ValueError, TypeError):
            raise self._damaged(f"{id} can't be read") from None

    def add_tables(self, kind: Kind, system: str, listing: Listing, tables: dict[str, Any]) -> str:
        with self.transaction(write=True) as database:
            number = database.execute(
                "INSERT INTO library (kind, system, title, status, names, updated, body)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                (kind, system, *listing, now(), json.dumps(tables)),
            ).lastrowid
            id = f"{kind}-{number}"
            database.execute("UPDATE library SET id = ? WHERE number = ?", (id, number))
        return id

    def replace_tables(self, id: str, listing: Listing, tables: dict[str, Any]) -> None:
        with self.transaction(write=True) as database:
            database.execute(
                "UPDATE library SET title = ?, status = ?, names = ?, updated = ?, body = ?,"
                " revision = revision + 1 WHERE id = ?",
                (*listing, now(), json.dumps(tables), id),
            )

    def _items(self, query: str, value: str | None) -> list[Item]:
        items = [Item(*row) for row in self._read(query, value)]
        for *texts, revision in items:
            if not (isinstance(revision, int) and all(isinstance(each, str) for each in texts)):
                raise self._damaged("the list of what it holds can't be read")
        return items
