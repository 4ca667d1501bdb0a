"""Fights in chat channels: whose they are, who plays whom, and what has yet to be sent."""

import secrets
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import Field, ValidationError

from mindfray.store.database import Database
from mindfray.store.records import Record

R = TypeVar("R", bound=Record)
Tracks = dict[str, tuple[str, ...]]
"""Such as "Willpower 3/6", by fighter."""


class Button(Record):
    id: str
    label: str
    row: int = 0
    is_main: bool = False


class Message(Record):
    text: str
    buttons: tuple[Button, ...] = ()
    pings: tuple[int, ...] = ()
    """The only users whom it may notify."""


class Letter(Message):
    """A message for a channel. It is kept until it is known to have arrived."""

    fight: str
    role: Literal["news", "status", "prompt", "farewell"] = "news"
    afterwards: str = ""
    """What a prompt is cut down to once another follows it. If that is nothing, it is deleted."""
    nonce: str = Field(default_factory=lambda: secrets.token_hex(12))


class Hosting(Record):
    """A fight's place in a chat."""

    fight: str
    channel: int | None
    """None once it has been closed."""
    server: int
    gm: int
    brief: bool = True
    status: str = ""
    """The text of its pinned message."""
    status_message: int | None = None
    prompt: Message | None = None
    """The last call for moves."""
    prompt_message: int | None = None
    prompt_afterwards: str = ""
    tracks: Tracks = Field(default_factory=dict)
    """As the channel was last told them."""
    awaited: tuple[str, ...] = ()
    """What people have been mentioned for."""
    last_message: int = 0


class Seat(NamedTuple):
    fighter: str
    user: int
    approved: bool


class Channels(Database):
    def hostings(self) -> list[Hosting]:
        return self._records(Hosting, "SELECT body FROM channels ORDER BY rowid")

    def hosting(self, fight: str) -> Hosting | None:
        found = self._records(Hosting, "SELECT body FROM channels WHERE fight = ?", fight)
        return found[0] if found else None

    def hosting_in(self, channel: int) -> Hosting | None:
        found = self._records(Hosting, "SELECT body FROM channels WHERE channel = ?", channel)
        return found[0] if found else None

    def host(self, hosting: Hosting) -> None:
        row = hosting.fight, hosting.channel, hosting.model_dump_json()
        self._write("INSERT OR REPLACE INTO channels VALUES (?, ?, ?)", *row)

    def seats(self, fight: str) -> list[Seat]:
        query = "SELECT fighter, user, approved FROM seats WHERE fight = ? ORDER BY rowid"
        return [
            Seat(name, user, bool(approved)) for name, user, approved in self._read(query, fight)
        ]

    def seat(self, fight: str, seat: Seat) -> None:
        """An approved seat is that user's alone."""
        with self.transaction(write=True):
            if seat.approved:
                self.unseat(fight, seat.fighter)
            self._write("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?)", fight, *seat)

    def unseat(self, fight: str, fighter: str, user: int | None = None) -> None:
        query = "DELETE FROM seats WHERE fight = ? AND fighter = ? AND user = coalesce(?, user)"
        self._write(query, fight, fighter, user)

    def rename_seat(self, fight: str, old: str, new: str) -> None:
        with self.transaction(write=True):
            self.unseat(fight, new)
            self._write(
                "UPDATE seats SET fighter = ? WHERE fight = ? AND fighter = ?", new, fight, old
            )

    def enqueue(self, channel: int, letter: Letter) -> None:
        query = "INSERT INTO outbox (channel, body) VALUES (?, ?)"
        self._write(query, channel, letter.model_dump_json())

    def channels_to_serve(self) -> list[int]:
        query = "SELECT channel FROM channels WHERE channel UNION SELECT channel FROM outbox"
        return [channel for (channel,) in self._read(query)]

    def next_letter(self, channel: int) -> tuple[int, Letter, bool] | None:
        """Its number, and whether it may have been sent already. From now on, it may."""
        query = "SELECT number, tried FROM outbox WHERE channel = ? ORDER BY number LIMIT 1"
        for number, tried in self._read(query, channel):
            self._write("UPDATE outbox SET tried = 1 WHERE number = ?", number)
            (letter,) = self._records(Letter, "SELECT body FROM outbox WHERE number = ?", number)
            return number, letter, bool(tried)
        return None

    def drop_letter(self, number: int) -> None:
        self._write("DELETE FROM outbox WHERE number = ?", number)

    def drop_letters(self, channel: int) -> None:
        self._write("DELETE FROM outbox WHERE channel = ?", channel)

    def _write(self, statement: str, *values: Any) -> None:
        with self.transaction(write=True) as database:
            database.execute(statement, values)

    def _records(self, kind: type[R], query: str, *values: Any) -> list[R]:
        try:
            return [kind.model_validate_json(body) for (body,) in self._read(query, *values)]
        except ValidationError:
            raise self._damaged("the record of a channel can't be read") from None
