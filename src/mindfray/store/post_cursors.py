"""How far each fight has been posted to each of its destinations."""

from pydantic import ValidationError

from mindfray.store.database import Database
from mindfray.store.records import Event, Record

_FORMATS_OF_1_0 = ("text", "discord", "bbcode")
"""They had one place between them, which each of them starts from."""


class Place(Record):
    """Where in the log a post begins."""

    entry: int = 0
    command: str = ""
    told: tuple[Event, ...] = ()
    """These two are of an action that was posted while it waited."""
    taken_back: bool = False
    """Something that was posted has since been undone."""


class Cursor(Record):
    last: Place = Place()
    """Where the last post began, so that it can be had again."""
    next: Place = Place()


class PostCursors(Database):
    def cursor(self, fight: str, destination: str) -> Cursor:
        query = "SELECT cursor FROM posts WHERE fight = ? AND destination = ?"
        try:
            for (saved,) in self._read(query, fight, destination):
                return Cursor.model_validate_json(saved)
            query = "SELECT posted_from, posted_to FROM fights WHERE id = ?"
            last, next = self._read(query, fight)[0] if destination in _FORMATS_OF_1_0 else (0, 0)
            return Cursor(last=Place(entry=last), next=Place(entry=next))
        except ValidationError:
            raise self._damaged(f"the record of what {fight} has posted can't be read") from None

    def move_cursor(self, fight: str, destination: str, cursor: Cursor) -> None:
        with self.transaction(write=True) as database:
            row = fight, destination, cursor.model_dump_json(exclude_defaults=True)
            database.execute("INSERT OR REPLACE INTO posts VALUES (?, ?, ?)", row)

    def rewind_posts(self, fight: str, kept: int, *, taken_back: bool) -> None:
        """Whatever takes the place of the entries after the first `kept` has not been posted."""
        with self.transaction(write=True) as database:
            database.execute(
                "UPDATE fights SET posted_from = min(posted_from, ?), posted_to = min(posted_to, ?)"
                " WHERE id = ?",
                (kept, kept, fight),
            )
            for (destination,) in self._read(
                "SELECT destination FROM posts WHERE fight = ?", fight
            ):
                cursor = self.cursor(fight, destination)
                if cursor.next.entry > kept:
                    last = cursor.last.but(entry=min(cursor.last.entry, kept))
                    is_told = taken_back or cursor.next.taken_back
                    next = (
                        Place(entry=kept, taken_back=True)
                        if is_told
                        else cursor.next.but(entry=kept)
                    )
                    self.move_cursor(fight, destination, Cursor(last=last, next=next))
