"""Keep a terminal up with a fight that others are playing too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mindfray.cli import show_log
from mindfray.cli.screen import say
from mindfray.fight.fight import Fight
from mindfray.fight.views.screen import Line, View
from mindfray.fight.views.viewer import GM
from mindfray.store.fights import Store
from mindfray.store.records import Entry

POLL_SECONDS = 0.2
_REMEMBERED = 20


class _Seen(NamedTuple):
    view: View
    start: int
    entries: list[Entry]
    """The log from `start` on, to tell which of it is later taken back."""


class Follower:
    """Prints each move once, whoever made it, and then has `announce` say what comes next."""

    def __init__(self, store: Store, name: str, announce: Callable[[View], None]) -> None:
        self.fight = Fight(store, name)
        self._store = store
        self._announce = announce
        self._seen = self._look()
        self.own_revision = 0
        """Where this terminal's latest command left the fight."""

    @property
    def view(self) -> View:
        """The fight as the terminal last showed it."""
        return self._seen.view

    def is_behind(self) -> bool:
        return self._store.find(self.fight.id).revision != self.view.revision

    def do(self, line: str, since: int | None = None) -> None:
        """Give the GM's command, unless the prompt of revision `since` has passed."""
        reply = self.fight.do_as(GM, line, since=since)
        self.own_revision = reply.revision
        now = self._look()
        if now.view.revision > self.view.revision + 1:  # Someone else moved at the same moment.
            self.catch_up()
            if reply.notice:
                say(reply.notice, "yellow")
        else:
            self._seen = now
            show_log.reply(reply)
            self._announce(now.view)

    def catch_up(self) -> None:
        """Print what others have done since the terminal last showed the fight."""
        if not self.is_behind():
            return
        with self._store.transaction():
            undone, news = self._changes()
            self._seen = self._look()
        for entry in undone:
            say(f"Undone: {entry.command[:200]}", "yellow")
        show_log.log(news)
        self._announce(self.view)

    def _look(self) -> _Seen:
        with self._store.transaction():
            length = self._store.find(self.fight.id).length
            start = max(0, length - _REMEMBERED)
            entries = self._store.entries(self.fight.id, start, length)
            return _Seen(self.fight.view_as(GM, entries=1), start, entries)

    def _changes(self) -> tuple[list[Entry], list[list[Line]]]:
        """The commands that were shown and no longer stand, and the lines not yet shown."""
        length = self._store.find(self.fight.id).length
        before = self._seen.entries
        after = self._store.entries(self.fight.id, min(self._seen.start, length), length)
        kept = _shared(before, after)
        gone = before[kept:]
        new = after[kept:]
        news = self.fight.view_as(GM, entries=len(new)).log if new else []
        if gone and new and gone[0].question and gone[0].command == new[0].command:
            # It was answered, not undone, and its first lines have been shown.
            gone = gone[1:]
            if news and self.view.log:
                news[0] = news[0][_shared(self.view.log[-1], news[0]) :]
        return [entry for entry in gone if not entry.follows], news


def _shared(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items open both."""
    for place, (this, that) in enumerate(zip(one, other, strict=False)):
        if this != that:
            return place
    return min(len(one), len(other))
