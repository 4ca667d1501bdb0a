"""What a destination has yet to be told, and the record that it has been."""

from dataclasses import dataclass
from hashlib import blake2b

from mindfray.core import limits
from mindfray.core.errors import BadInput
from mindfray.fight.views.viewer import Viewer
from mindfray.store.fights import Store
from mindfray.store.post_cursors import Cursor, Place
from mindfray.store.records import Entry, Event

_HEADINGS = ("move", "clock")
_TAKEN_BACK = Event(kind="gm", text="Some of what was posted before has been taken back.")


@dataclass(frozen=True)
class Receipt:
    """How far a post went."""

    destination: str
    length: int
    """How many entries the log had."""
    last: str
    """A digest of the last of them."""


@dataclass(frozen=True)
class Post:
    """Messages that have been written, and may or may not be sent."""

    messages: list[str]
    receipt: Receipt


def destination(style: str, viewer: Viewer, named: str | None) -> str:
    """A player's is never the public's, or one would miss what the other had been told."""
    if named is not None and not (0 < len(named) <= limits.NAME_LENGTH and named.isprintable()):
        raise BadInput(f"A destination is a name of up to {limits.NAME_LENGTH} characters.")
    where = style if named is None else f"to {named.casefold()}"
    return f"{viewer.fighter}: {where}" if viewer.fighter else where


def unposted(
    store: Store, fight: str, length: int, destination: str, *, or_the_last: bool
) -> list[Entry]:
    """The entries that are news there. If none is, those of the last post can be had again."""
    cursor = store.cursor(fight, destination)
    is_news = cursor.next.entry < length or cursor.next.taken_back
    place = cursor.last if or_the_last and not is_news else cursor.next
    log = store.entries(fight, min(place.entry, length), length)
    for number, entry in enumerate(log):
        log[number] = _continued(entry, place)
        if log[number] is not entry and not entry.question:
            break  # The same move, made again later, is all news.
    if place.taken_back:
        (last,) = store.entries(fight, length - 1, length)
        log = [last.but(events=(_TAKEN_BACK,), question=None), *(log or [last.but(events=())])]
    return log


def receipt_for(destination: str, length: int, last: Entry) -> Receipt:
    return Receipt(destination, length, _digest(last))


def mark_delivered(store: Store, fight: str, receipt: Receipt) -> None:
    """If the post's last entry has since changed, all of it is still news."""
    with store.transaction(write=True):
        if not 0 < receipt.length <= store.find(fight).length:
            return
        (last,) = store.entries(fight, receipt.length - 1, receipt.length)
        now = store.cursor(fight, receipt.destination).next
        is_further = now.entry < receipt.length or (now.taken_back and now.entry == receipt.length)
        if is_further and _digest(last) == receipt.last:
            waiting = {"command": last.command, "told": last.events} if last.question else {}
            further = Place(entry=receipt.length).but(**waiting)
            store.move_cursor(fight, receipt.destination, Cursor(last=now, next=further))


def _continued(entry: Entry, place: Place) -> Entry:
    """Without what was posted while it waited, but for the heading that it was under."""
    told = place.told
    if not told or entry.command != place.command or entry.events[: len(told)] != told:
        return entry
    news = entry.events[len(told) :]
    headings = [event for event in told if event.kind in _HEADINGS]
    if headings and news and news[0].kind not in _HEADINGS:
        heading = headings[-1]
        news = (heading.but(text=f"{heading.text} (continued)", detail=""), *news)
    return entry.but(events=news)


def _digest(entry: Entry) -> str:
    return blake2b(entry.model_dump_json().encode(), digest_size=8).hexdigest()
