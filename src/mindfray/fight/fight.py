"""A fight at the table."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self, get_args

from mindfray.core import Fighter
from mindfray.core.errors import BadInput, CommandError, NotAllowed, NotFound, StaleCommand, listed
from mindfray.fight.exports import WholeFight, export_fight, read_export
from mindfray.fight.history.log import Change, Log
from mindfray.fight.history.pending import Pending
from mindfray.fight.language.forms import WAIT
from mindfray.fight.language.words import clean
from mindfray.fight.tactics import BestPlay
from mindfray.fight.views import screen, titles
from mindfray.fight.views.posts import PostFormat, write_post
from mindfray.fight.views.screen import Line, View
from mindfray.fight.views.viewer import GM, PUBLIC, Viewer, viewer_for
from mindfray.fight.views.visibility import Sight
from mindfray.referee import autopilot, loop
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.notation import spell_action
from mindfray.referee.position import Position
from mindfray.store.fights import Saved, Store, opening
from mindfray.store.links import Link
from mindfray.store.records import Entry, Question, TableState

_ENTRIES_IN_A_POST = 200


@dataclass(frozen=True)
class Reply:
    """What a command did, as its giver may see it."""

    revision: int
    log: list[list[Line]]
    notice: str = ""

    def __str__(self) -> str:
        lines = [line.text for entry in self.log for line in entry]
        return "\n".join(filter(None, [*lines, self.notice]))


@dataclass(frozen=True)
class _Now:
    saved: Saved
    last: Entry
    position: Position
    latest: list[Entry] = field(default_factory=list)
    """The log's last entries. Everyone at a table looks at them, and they are slow to read."""


class Fight:
    """A saved fight. It shows the store's latest state, whichever process made the last move."""

    def __init__(self, store: Store, name: str) -> None:
        saved = store.find(name)
        self._store = store
        self.id = saved.id
        self.title = saved.title
        self._latest: _Now | None = None
        store.settle(saved.id)

    @classmethod
    def start(
        cls,
        encounter: Encounter,
        store: Store | None = None,
        *,
        seed: int | None = None,
        auto: Iterable[str] = (),
        typed: Iterable[str] = (),
        rolls: str = "",
    ) -> Self:
        """Begin a fight, in memory unless given a store.

        `auto` hands fighters to their tactics and `typed` gives them real dice; each takes names,
        sides or "all". `rolls` types the opening rolls ahead, as in "Ara.initiative=7".
        """
        seed = secrets.randbits(63) if seed is None else seed
        pending = Pending(
            encounter, seed, Position.before(encounter), TableState(), BestPlay(encounter)
        )
        pending.begin(auto, typed, clean(rolls))
        return cls._create(
            store, WholeFight(encounter, seed, pending.entries, len(pending.entries))
        )

    @classmethod
    def restore(cls, data: Any, store: Store | None = None) -> Self:
        """A new fight from what `export` gave."""
        return cls._create(store, read_export(data))

    @classmethod
    def _create(cls, store: Store | None, whole: WholeFight) -> Self:
        encounter, seed, entries, length = whole
        store = store or Store(in_memory=True)
        last = entries[length - 1]
        status = _summary(encounter, Position.from_data(encounter.system, last.position), last)
        return cls(store, store.create(encounter, seed, entries, length, status))

    def do(self, line: str, *, player: str | None = None, revision: int | None = None) -> Reply:
        """Give a command, or answer the open question, as the GM or as one fighter's player.

        With `revision`, it is refused if the fight has moved on since. A refused command changes
        nothing.
        """
        return self.do_as(viewer_for(self.position, player), line, revision)

    def view(self, player: str | None = None, *, public: bool = False, entries: int = 20) -> View:
        """The fight and its latest entries, as the GM, a fighter's player or the public sees it."""
        return self.view_as(viewer_for(self.position, player, public=public), entries)

    def moves(self, player: str | None = None) -> list[str]:
        """Some sensible commands for whoever is due, or for this player if they are."""
        return self.moves_as(viewer_for(self.position, player))

    def post(self, style: PostFormat = "text", *, entries: int | None = None) -> list[str]:
        """Messages without the GM's secrets: what is new, the status, and who is next."""
        if style not in get_args(PostFormat):
            raise BadInput(f"A post is written as {listed(get_args(PostFormat))}.")
        if entries is not None:
            return write_post(self.view_as(PUBLIC, entries), style)
        length = self._now().saved.length
        new = min(length - self._store.unposted(self.id, length), _ENTRIES_IN_A_POST)
        return write_post(self._view_of_last(PUBLIC, new), style)

    def do_as(self, viewer: Viewer, line: str, revision: int | None = None) -> Reply:
        """`do`, for the front ends, which must say who is asking."""
        line = clean(line)
        while True:
            with self._store.transaction():
                now = self._now()
                if revision is not None and revision != now.saved.revision:
                    raise StaleCommand(
                        "The fight has moved on since you looked, so that was not done."
                    )
                change = self._interpret(now, line, viewer)
                pending = change.pending
                entries = pending.entries or self._store.entries(
                    self.id, change.kept - 1, change.kept
                )
            status = _summary(self.encounter, pending.position, entries[-1])
            self._revoke_namesakes(now.position, pending)
            # If another process got in first, the line is read again on what it left.
            if self._store.save(now.saved, change.kept, pending.entries, status):
                return self._reply(now, change, viewer)

    def view_as(self, viewer: Viewer, entries: int = 20) -> View:
        """`view`, for the front ends. Entries that a viewer can't see don't count."""
        wanted = read = max(1, entries)
        view = self._view_of_last(viewer, read)
        if viewer.is_gm:
            return view
        while len(view.log) < wanted and read < self._now().saved.length:
            read *= 2
            view = self._view_of_last(viewer, read)
        return view.but(log=view.log[-wanted:])

    def _view_of_last(self, viewer: Viewer, entries: int) -> View:
        with self._store.transaction():
            now = self._now()
            length = now.saved.length
            count = min(max(1, entries), length)
            if len(now.latest) < count:
                now.latest[:] = self._store.entries(self.id, length - count, length)
            log = now.latest[-count:]
        heading = {"fight": self.id, "revision": now.saved.revision}
        return screen.view(self._ask, now.position, log, self._sight(now, viewer), **heading)

    def moves_as(self, viewer: Viewer) -> list[str]:
        """`moves`, for the front ends. The public has none."""
        now = self._now()
        position = now.position
        due = [] if now.last.question else loop.ready(self._ask, position)
        if not viewer.is_gm:
            due = [seat for seat in due if position.fighters[seat].name == viewer.fighter]
        if not due:
            return []
        if viewer.is_gm:
            actions = autopilot.menu(self._ask, position, due[0])
        else:
            known = [position.seat(name) for name in self._sight(now, viewer).names]
            actions = autopilot.blind_menu(self._ask, position, due[0], known)
        return [spell_action(self.encounter.system, position, action) for action in actions]

    def export(self) -> dict[str, Any]:
        """The whole fight as JSON values, the GM's secrets included. It needs no system."""
        return export_fight(self._store, self.id)

    @property
    def encounter(self) -> Encounter:
        return self._beginning[0]

    @property
    def position(self) -> Position:
        """The state after the last finished entry."""
        return self._now().position

    @property
    def revision(self) -> int:
        return self._now().saved.revision

    @property
    def question(self) -> Question | None:
        return self._now().last.question

    @property
    def winner(self) -> str | None:
        return self.position.winner

    def __getitem__(self, name: str) -> Fighter[Any]:
        """A fighter's state."""
        for fighter in self.position.fighters:
            if fighter.name == name:
                return fighter
        raise NotFound(f"Nobody here is called {name!r}.")

    @cached_property
    def _beginning(self) -> tuple[Encounter, int]:
        """It is read on first use, so that a fight whose system can't load it can be exported."""
        return self._store.beginning(self.id)

    @cached_property
    def _ask(self) -> Answerer:
        return Answerer(self.encounter)

    @cached_property
    def _best_play(self) -> BestPlay:
        return BestPlay(self.encounter)

    def _position_after(self, entry: Entry) -> Position:
        system = self.encounter.system
        with opening(self.id):
            return Position.from_data(system, entry.position)

    def _now(self) -> _Now:
        with self._store.transaction():
            saved = self._store.find(self.id)
            if self._latest is None or self._latest.saved != saved:
                (last,) = self._store.entries(self.id, saved.length - 1, saved.length)
                self._latest = _Now(saved, last, self._position_after(last))
            return self._latest

    def _sight(self, now: _Now, viewer: Viewer) -> Sight:
        return Sight(self.encounter, now.position, now.last.table, viewer)

    def _interpret(self, now: _Now, line: str, viewer: Viewer) -> Change:
        def pending_after(entry: Entry) -> Pending:
            encounter, seed = self._beginning
            position = now.position if entry is now.last else self._position_after(entry)
            return Pending(encounter, seed, position, entry.table, self._best_play, self._ask.memo)

        sight = self._sight(now, viewer)
        if viewer == PUBLIC:
            raise NotAllowed("This link is for watching only.")
        if sight.viewer == PUBLIC:
            raise NotAllowed("Your fighter is not in this fight.")
        log = Log(self._store, self.id, now.saved.length, now.last, pending_after)
        try:
            return log.interpret(line, viewer)
        except CommandError as error:
            raise type(error)(sight.masked(str(error), unless_in=line)) from None

    def _revoke_namesakes(self, before: Position, pending: Pending) -> None:
        """A newcomer doesn't inherit the link of a fighter who was undone. Redo is no newcomer."""
        if pending.entries:
            present = {fighter.name for fighter in before.fighters}
            for name in {fighter.name for fighter in pending.position.fighters} - present:
                self._store.revoke(Link("player", self.id, name))

    def _reply(self, now: _Now, change: Change, viewer: Viewer) -> Reply:
        pending = change.pending
        entries = list(pending.entries)
        if now.last.question and change.kept == now.saved.length - 1 and entries:
            entries[0] = _news(now.last, entries[0])
        unused = " ".join(
            preset.spell(pending.system)
            for preset in pending.spare
            if not pending.paused and preset.text != WAIT
        )
        notice = change.notice or (f"Not needed: {unused}" if unused else "")
        if viewer.is_gm:
            warning = titles.warning(self._sight(now, PUBLIC), pending.sight(PUBLIC))
            notice = f"{notice} {warning}".strip()
        return Reply(now.saved.revision + 1, screen.lines(entries, pending.sight(viewer)), notice)


def _news(paused: Entry, resumed: Entry) -> Entry:
    """A resumed entry without the events that were shown before it paused."""
    old = len(paused.events) if resumed.events[: len(paused.events)] == paused.events else 0
    return resumed.model_copy(update={"events": resumed.events[old:]})


def _summary(encounter: Encounter, position: Position, last: Entry) -> str:
    ask = Answerer(encounter)
    status = screen.status(ask, position, last, Sight(encounter, position, last.table, GM))
    if position.stage == "ended":
        return status
    return f"{screen.clock(ask, position, last.table)}. {status}"
