"""A fight at the table."""

import secrets
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, get_args

from mindfray.core import Fighter
from mindfray.core.errors import (
    BadInput,
    MindfrayError,
    NotAllowed,
    NotFound,
    StaleCommand,
    StoreError,
    listed,
)
from mindfray.fight import posting
from mindfray.fight.experts.play import Playbook
from mindfray.fight.exports import WholeFight, export_fight, read_export
from mindfray.fight.faults import containing_faults, masking
from mindfray.fight.history.log import Change, Log
from mindfray.fight.history.pending import Pending
from mindfray.fight.holding import could_hold
from mindfray.fight.language.veils import disguised
from mindfray.fight.language.words import clean
from mindfray.fight.moment import Moment, Step, news_key
from mindfray.fight.posting import Post, Receipt
from mindfray.fight.terms import Terms
from mindfray.fight.views import screen, titles
from mindfray.fight.views.posts import PostFormat, write_post
from mindfray.fight.views.screen import Line, View
from mindfray.fight.views.viewer import GM, PUBLIC, Viewer, viewer_for
from mindfray.fight.views.visibility import Sight
from mindfray.referee import autopilot, loop
from mindfray.referee.encounter import Encounter
from mindfray.referee.notation import spell_action, spell_name
from mindfray.referee.position import Position
from mindfray.store.fights import Saved, Store, opening
from mindfray.store.links import Link
from mindfray.store.records import Entry, News, Question, TableState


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
    moment: Moment
    news: dict[str, News]
    latest: list[Entry] = field(default_factory=list)
    """The log's last entries. Everyone at a table looks at them, and they are slow to read."""

    def news_for(self, viewer: Viewer) -> News:
        return self.news.get(news_key(viewer), News(self.saved.revision, self.saved.revision))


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
        with containing_faults():
            encounter.check_opposed()
            pending = Terms(encounter, seed).pending(Position.before(encounter), TableState())
            pending.begin(auto, typed, clean(rolls))
        whole = WholeFight(encounter, seed, pending.entries, len(pending.entries))
        return cls.create(store, whole)

    @classmethod
    def restore(cls, data: Any, store: Store | None = None) -> Self:
        """A new fight from what `export` gave."""
        whole = read_export(data)
        if whole.entries[0].table.camp:
            raise BadInput("This is only the log of a campaign. Export the campaign by its name.")
        whole.encounter.check_opposed()
        return cls.create(store, whole)

    @classmethod
    def create(cls, store: Store | None, whole: WholeFight) -> Self:
        """For campaigns, whose logs begin otherwise."""
        encounter, seed, entries, length = whole
        store = store or Store(in_memory=True)
        last = entries[length - 1]
        position = Position.from_data(encounter.system, last.position)
        ask = Terms(encounter, seed).changed_to(last.table.terms).ask
        listing = Moment(ask, last, position, position).listing()
        return cls(store, store.create(encounter, seed, entries, length, listing))

    def do(
        self,
        line: str,
        *,
        player: str | None = None,
        revision: int | None = None,
        since: int | None = None,
    ) -> Reply:
        """Give a command, or answer the open question, as the GM or as one fighter's player.

        With `revision`, it is refused if anything that its giver sees has changed since then. With
        `since`, it is refused only if play has moved on since that revision, so that the line was
        typed for a prompt that has passed. A refused command changes nothing.
        """
        return self.do_as(viewer_for(self.position, player), line, revision, since)

    def view(self, player: str | None = None, *, public: bool = False, entries: int = 20) -> View:
        """The fight and its latest entries, as the GM, a fighter's player or the public sees it."""
        return self.view_as(viewer_for(self.position, player, public=public), entries)

    def moves(self, player: str | None = None) -> list[str]:
        """Some sensible commands for whoever is due, or for this player if they are."""
        return self.moves_as(viewer_for(self.position, player))

    def playbook(self) -> Playbook:
        """For the GM: how each expert fights, or None for one who has yet to learn this fight."""
        return self._terms.experts.playbook(self.position)

    def post(
        self,
        style: PostFormat = "text",
        *,
        entries: int | None = None,
        brief: bool = False,
        player: str | None = None,
        to: str | None = None,
    ) -> list[str]:
        """Messages without the GM's secrets: what is new, the status, and who is next.

        They are for the public, or for one `player`. What is new is reckoned for each format and
        player apart, or else for whichever destination `to` names.
        """
        post = self.draft_post(style, entries=entries, brief=brief, player=player, to=to)
        if entries is None:
            self.deliver(post)
        return post.messages

    def draft_post(
        self,
        style: PostFormat = "text",
        *,
        entries: int | None = None,
        brief: bool = False,
        player: str | None = None,
        to: str | None = None,
    ) -> Post:
        """`post`, for showing. What it tells is still new until it is given to `deliver`."""
        if style not in get_args(PostFormat):
            raise BadInput(f"A post is written as {listed(get_args(PostFormat))}.")
        with self._store.transaction():
            viewer = viewer_for(self.position, player, public=player is None)
            destination = posting.destination(style, viewer, to)
            if entries is None:
                view, receipt = self.news_for(viewer, destination, or_the_last=True)
            else:
                now, view = self._now(), self.view_as(viewer, entries)
                receipt = posting.receipt_for(destination, now.saved.length, now.moment.last)
        return Post(write_post(view, style, brief=brief), receipt)

    def deliver(self, post: Post | Receipt) -> None:
        """A post has been copied or sent. If its last entry has since changed, it is still news."""
        posting.mark_delivered(
            self._store, self.id, post.receipt if isinstance(post, Post) else post
        )

    def transcript(self, player: str | None = None, *, secrets: bool = False) -> str:
        """The whole fight as a page of HTML: the public's, a player's, or with the GM's secrets."""
        from mindfray.fight.views.transcript import transcript

        viewer = viewer_for(self.position, player, public=player is None and not secrets)
        view = self.view_as(viewer, sys.maxsize)
        return transcript(view, self.encounter.system.title)

    def news_for(
        self, viewer: Viewer, destination: str, *, or_the_last: bool = False
    ) -> tuple[View, Receipt]:
        """For the front ends: a view whose log is what a destination has not been told."""
        with self._store.transaction():
            now = self._now()
            length, last = now.saved.length, now.moment.last
            log = posting.unposted(
                self._store, self.id, length, destination, or_the_last=or_the_last
            )
            log = log or [last.but(events=())]
            view = now.moment.view(viewer, log, self.id, now.news_for(viewer).changed)
        return view, posting.receipt_for(destination, length, last)

    def sight_of(self, viewer: Viewer) -> Sight:
        """For the front ends."""
        return self._now().moment.sight(viewer)

    def do_as(
        self, viewer: Viewer, line: str, revision: int | None = None, since: int | None = None
    ) -> Reply:
        """`do`, for the front ends, which must say who is asking."""
        line = clean(line)

        def interpret(now: _Now) -> Change:
            if self._is_stale(viewer, line, revision, since):
                raise StaleCommand("The fight has moved on since you looked, so that was not done.")
            with masking(now.moment.sight(viewer), line):
                return self._interpret(now, line, viewer)

        return self._commit(viewer, interpret)

    def rewrite(self, change: Callable[[Log], Change], *, preview: bool = False) -> Reply:
        """For campaigns: a change to the log that no line could give."""
        return self._commit(GM, lambda now: change(self._log(now)), preview)

    def has_changed(self, viewer: Viewer, revision: int) -> bool:
        """Whether anything that a viewer sees is not as it was at this revision."""
        now = self._now()
        return not now.news_for(viewer).changed <= revision <= now.saved.revision

    def has_moved_on(self, viewer: Viewer, revision: int) -> bool:
        """Whether the prompt that a viewer had at this revision has passed."""
        now = self._now()
        return not now.news_for(viewer).moved_on <= revision <= now.saved.revision

    def can_retype_opening(self) -> bool:
        """Whether the opening rolls were made for the table, and `reroll` still reaches them."""
        with self._store.transaction():
            return self._log(self._now()).can_retype_opening()

    def view_as(self, viewer: Viewer, entries: int = 20) -> View:
        """`view`, for the front ends. Entries that the viewer can't see are not counted."""
        entries = reach = max(1, entries)
        with self._store.transaction():
            now = self._now()
            view = self._view(now, viewer, reach)
            while not viewer.is_gm and len(view.log) < entries and reach < now.saved.length:
                reach *= 2
                view = self._view(now, viewer, reach)
        return view if viewer.is_gm else view.but(log=view.log[-entries:])

    def moves_as(self, viewer: Viewer) -> list[str]:
        """`moves`, for the front ends. The public has none."""
        now = self._now()
        position, ask = now.moment.position, now.moment.ask
        last = now.moment.as_seen_by(viewer).last
        due = [] if last.question else loop.ready(ask, position)
        if viewer.fighter and viewer.fighter in could_hold(ask.encounter.system, position, last):
            due = [position.seat(viewer.fighter)]
        if not viewer.is_gm:
            due = [seat for seat in due if position.fighters[seat].name == viewer.fighter]
        if not due:
            return []
        if viewer.is_gm:
            actions = autopilot.menu(ask, position, due[0])
        else:
            known = [position.seat(name) for name in now.moment.sight(viewer).names]
            actions = autopilot.blind_menu(ask, position, due[0], known)
        as_known = self.position_as(viewer)
        return [spell_action(ask.encounter.system, as_known, action) for action in actions]

    def position_as(self, viewer: Viewer) -> Position:
        """For the front ends' lines of play: with each fighter named as this viewer knows them."""
        moment = self._now().moment
        return disguised(moment.position, moment.sight(viewer).veiled)

    def command_to_open(self) -> str:
        """For the front ends: what has experts who learnt too late make their opening moves."""
        moment, experts = self._now().moment, self._terms.experts
        position, table = moment.position, moment.last.table
        waiting = () if moment.last.question else experts.yet_to_open(position, table)
        seats = (seat for seat, _ in waiting if experts.opening(position, seat))
        spelt = [spell_name(self.encounter.system, position.fighters[s].name) for s in seats]
        return " ".join(["auto", *spelt]) if spelt else ""

    def export(self) -> dict[str, Any]:
        """The whole fight as JSON values, the GM's secrets included. It needs no system."""
        return export_fight(self._store, self.id)

    def entries(self) -> list[Entry]:
        """The whole log, for analysis."""
        with self._store.transaction():
            return self._store.entries(self.id, 0, self._now().saved.length)

    def is_in(self, store: Store) -> bool:
        """Whether it is saved there, through this connection or another."""
        return store is self._store or bool(store.path and store.path == self._store.path)

    def as_begun(self) -> Encounter:
        """The encounter that it began with, and any harm that its fighters brought."""
        encounter = self._beginning.encounter
        arrived = self._position_after(self._store.entries(self.id, 0, 1)[0]).fighters
        fresh = Position.before(encounter).fighters
        return replace(encounter, arrivals=tuple(each for each in arrived if each not in fresh))

    @property
    def encounter(self) -> Encounter:
        """With the cast that it began with, and the title and rulings that are now in force."""
        with suppress(StoreError, NotFound):  # It outlasts the store, as it last stood.
            self._now()
        return self._latest.moment.ask.encounter if self._latest else self._beginning.encounter

    @property
    def table(self) -> TableState:
        """For campaigns and the front ends."""
        return self._now().moment.last.table

    @property
    def position(self) -> Position:
        """The state after the last finished entry."""
        return self._now().moment.position

    @property
    def shown(self) -> Position:
        """The state as the cards have it, with as much of a waiting action as has happened."""
        return self._now().moment.shown

    @property
    def revision(self) -> int:
        return self._now().saved.revision

    @property
    def question(self) -> Question | None:
        return self._now().moment.last.question

    @property
    def waiting(self) -> Entry | None:
        """The entry that the open question has paused, for analysis."""
        last = self._now().moment.last
        return last if last.question else None

    @property
    def winner(self) -> str | None:
        return self.position.winner

    def __getitem__(self, name: str) -> Fighter[Any]:
        """A fighter's state, as their card has it."""
        for fighter in self.shown.fighters:
            if fighter.name == name:
                return fighter
        raise NotFound(f"Nobody here is called {name!r}.")

    @cached_property
    def _beginning(self) -> Terms:
        """It is read on first use, so that a fight whose system can't load it can be exported."""
        return Terms(*self._store.beginning(self.id))

    @property
    def _terms(self) -> Terms:
        return self._terms_at(self.table)

    def _terms_at(self, table: TableState) -> Terms:
        beginning = self._beginning
        with opening(self.id):
            return beginning.changed_to(table.terms)

    def _position_after(self, entry: Entry) -> Position:
        system = self._beginning.encounter.system
        with opening(self.id):
            return Position.from_data(system, entry.position)

    def _now(self) -> _Now:
        with self._store.transaction():
            saved = self._store.find(self.id)
            if self._latest is None or self._latest.saved != saved:
                (last,) = self._store.entries(self.id, saved.length - 1, saved.length)
                self._latest = _Now(saved, self._moment(last), self._store.news(self.id))
                self.title = saved.title
            return self._latest

    def _moment(self, last: Entry) -> Moment:
        position = shown = self._position_after(last)
        if last.question:
            # If the rules can no longer replay it, the fight must still open, to be put right.
            with suppress(MindfrayError), containing_faults():
                replay = self._pending(position, last.table)
                replay.resume(last)
                shown = replay.shown
        return Moment(self._terms_at(last.table).ask, last, position, shown)

    def _pending(self, position: Position, table: TableState) -> Pending:
        return self._terms_at(table).pending(position, table)

    def _view(self, now: _Now, viewer: Viewer, entries: int) -> View:
        log = self._latest_entries(now, entries)
        return now.moment.view(viewer, log, self.id, now.news_for(viewer).changed)

    def _latest_entries(self, now: _Now, entries: int) -> list[Entry]:
        length = now.saved.length
        count = min(max(1, entries), length)
        if len(now.latest) < count:
            now.latest[:] = self._store.entries(self.id, length - count, length)
        return now.latest[-count:]

    def _is_stale(self, viewer: Viewer, line: str, revision: int | None, since: int | None) -> bool:
        # What these act on is the last command, even if that was only a note.
        if line.partition(" ")[0].casefold() in ("undo", "redo", "amend", "reroll"):
            revision = since if revision is None else revision
        if revision is not None and self.has_changed(viewer, revision):
            return True
        return since is not None and self.has_moved_on(viewer, since)

    def _log(self, now: _Now) -> Log:
        moment = now.moment

        def pending_after(entry: Entry) -> Pending:
            position = moment.position if entry is moment.last else self._position_after(entry)
            return self._pending(position, entry.table)

        return Log(self._store, self.id, now.saved.length, moment.last, moment.shown, pending_after)

    def _commit(
        self, viewer: Viewer, make_change: Callable[[_Now], Change], preview: bool = False
    ) -> Reply:
        while True:
            with self._store.transaction():
                now = self._now()
                # All that could fail is done before the save, so that a failure changes nothing.
                with containing_faults():
                    change = make_change(now)
                    step = self._step(now, change)
                    news = step.news(now.news, now.saved.revision + 1)
                    listing, takes_back = step.after.listing(), step.takes_something_back()
                    step.after.view(GM, [step.after.last], self.id, 0)
                    reply = _reply(now, change, viewer, news)
            if preview:
                return replace(reply, revision=now.saved.revision)
            with self._store.transaction(write=True):
                # If another process got in first, the change is made again on what it left.
                if self._store.save(now.saved, change.kept, change.pending.entries, listing, news):
                    self._store.rewind_posts(self.id, change.kept, taken_back=takes_back)
                    self._mend_players(now.moment.position, change.pending)
                    self.title = listing.title
                    return reply

    def _interpret(self, now: _Now, line: str, viewer: Viewer) -> Change:
        if viewer == PUBLIC:
            raise NotAllowed("This link is for watching only.")
        if now.moment.sight(viewer).viewer == PUBLIC:
            raise NotAllowed("Your fighter is not in this fight.")
        return self._log(now).interpret(line, viewer)

    def _step(self, now: _Now, change: Change) -> Step:
        length = now.saved.length
        start = min(length, change.kept) - 1
        saved = self._store.entries(self.id, start, max(length, change.kept))
        new_log = [*saved[: change.kept - start], *change.pending.entries]
        return Step(now.moment, self._moment(new_log[-1]), saved[: length - start], new_log)

    def _mend_players(self, before: Position, pending: Pending) -> None:
        """A player follows a new name. A newcomer inherits none from someone who was undone."""
        after = pending.position.fighters
        for was, now in zip(before.fighters, after, strict=False):
            if was.name != now.name:
                self._store.rename_link(self.id, was.name, now.name)
                self._store.rename_seat(self.id, was.name, now.name)
        for newcomer in after[len(before.fighters) :] if pending.entries else ():
            self._store.revoke(Link("player", self.id, newcomer.name))
            self._store.unseat(self.id, newcomer.name)


def _reply(now: _Now, change: Change, viewer: Viewer, news: dict[str, News]) -> Reply:
    pending = change.pending
    last = now.moment.last
    entries = list(pending.entries)
    if last.question and change.kept == now.saved.length - 1 and entries:
        entries[0] = _news(last, entries[0])
    elif last.question and entries and entries[-1].events == last.events:
        entries[-1] = _news(last, entries[-1])
    notice = pending.sight(viewer).masked(change.notice)
    if viewer.is_gm:
        sights = now.moment.sight(PUBLIC), pending.sight(PUBLIC)
        told = notice, titles.warning(*sights), titles.namesakes(*sights)
        notice = " ".join(filter(None, told))
    revision = news[news_key(viewer)].changed
    return Reply(revision, screen.lines(entries, pending.sight(viewer)), notice)


def _news(paused: Entry, resumed: Entry) -> Entry:
    """A resumed entry without the events that were shown before it paused."""
    old = len(paused.events) if resumed.events[: len(paused.events)] == paused.events else 0
    return resumed.model_copy(update={"events": resumed.events[old:]})
