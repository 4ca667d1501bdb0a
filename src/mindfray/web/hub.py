"""The fights that are open on the server, and the news that goes out when one of them changes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from mindfray import api
from mindfray.campaign.campaign import Campaign
from mindfray.campaign.exports import is_a_campaign
from mindfray.core.errors import NotFound, StoreError
from mindfray.fight.experts.coach import Coach
from mindfray.fight.experts.learner import Learner
from mindfray.fight.fight import Fight, Reply
from mindfray.fight.posting import Post, Receipt
from mindfray.fight.views.posts import PostFormat
from mindfray.fight.views.screen import View
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.store.database import FILE_NAME
from mindfray.store.fights import Store
from mindfray.store.links import Link
from mindfray.web import limits
from mindfray.web.addresses import Addresses
from mindfray.web.analysis_queue import AnalysisQueue
from mindfray.web.faults import in_thread
from mindfray.web.guard import GM, GUEST_PAGE
from mindfray.web.holders import Holder, Holders
from mindfray.web.live_odds import LiveOdds
from mindfray.web.reviews import Reviews

T = TypeVar("T")
Listener = Callable[[], object]
_POLL = 0.05
_IDLE_ROOMS = 50


class Listeners:
    def __init__(self) -> None:
        self._each: list[Listener] = []

    def __bool__(self) -> bool:
        return bool(self._each)

    @contextmanager
    def including(self, listener: Listener) -> Iterator[None]:
        self._each.append(listener)
        try:
            yield
        finally:
            self._each.remove(listener)

    def tell(self) -> None:
        for listener in list(self._each):
            try:
                listener()
            except Exception:  # One broken page must not keep the news from the others.
                logging.getLogger(__name__).exception("A page could not be brought up to date.")


class Room:
    """One fight. It is read on the event loop, and written in a thread on its own connection."""

    def __init__(self, hub: "Hub", fight: Fight) -> None:
        self.fight = fight
        self._hub = hub
        self.ask = Answerer(fight.encounter)
        """It remembers what tactics have worked out, which makes the next menu quick."""
        self.moved = Listeners()
        self.analysed = Listeners()
        self.deleted = Listeners()
        self.live_odds = LiveOdds(
            fight, hub.store, hub.quick, hub.slow, lambda: hub.learner, self.analysed.tell
        )
        self.coach = Coach(lambda: hub.learner)
        self.coach.follow(fight.encounter, fight.position)
        self.coached = Listeners()
        self.reviewed = Listeners()
        self.reviews = Reviews(fight, hub.lab, self.reviewed.tell)
        self._learning: object = None
        self._revision = fight.revision
        self._writing = asyncio.Lock()

    def view(self, holder: Holder, entries: int) -> View:
        return self.fight.view_as(holder.viewer, entries)

    async def do(
        self, holder: Holder, line: str, revision: int | None = None, *, since: int | None = None
    ) -> Reply:
        """Pages give `since`, so that a note does not overtake a tap. See `Fight.do`."""
        try:
            async with self._writing:
                return await in_thread(self._writer.do_as, holder.viewer, line, revision, since)
        finally:
            self.catch_up()

    async def draft_post(self, style: PostFormat, **options: Any) -> Post:
        return await in_thread(self._writer.draft_post, style, **options)

    async def deliver(self, receipt: Receipt) -> None:
        await in_thread(self._writer.deliver, receipt)

    async def transcript(self, player: str | None = None, *, secrets: bool = False) -> str:
        return await in_thread(self._writer.transcript, player, secrets=secrets)

    def catch_up(self) -> None:
        if (revision := self.fight.revision) != self._revision:
            self._revision = revision
            encounter = self.fight.encounter
            if encounter is not self.ask.encounter:
                self.ask = Answerer(encounter)
                self.live_odds.forget()
            self.coach.follow(encounter, self.fight.position)
            if self.analysed:
                self.live_odds.follow()
            self.moved.tell()

    def close(self) -> None:
        """Its fight has been deleted."""
        self.live_odds.stop()
        self.coach.stop()
        self.deleted.tell()

    def tell_of_learning(self) -> None:
        task = self.coach.task
        if (learning := task and (task, task.percent, task.done())) != self._learning:
            self._learning = learning
            self.coached.tell()

    @contextmanager
    def analysing(self, listener: Listener) -> Iterator[None]:
        """Live figures are worked out only while somebody is looking at them."""
        try:
            with self.analysed.including(listener):
                self.live_odds.follow()
                yield
        finally:
            if not self.analysed:
                self.live_odds.stop()

    async def past(self, revision: int, holder: Holder) -> None:
        """Wait, for a while, until the fight is at another revision or the token is revoked."""
        news = asyncio.Event()
        with (
            self.moved.including(news.set),
            self._hub.links_changed.including(news.set),
            suppress(TimeoutError),
        ):
            async with asyncio.timeout(limits.WAIT_SECONDS):
                while self._hub.admits(holder) and not self.fight.has_changed(
                    holder.viewer, revision
                ):
                    await news.wait()
                    news.clear()

    @cached_property
    def _writer(self) -> Fight:
        return Fight(self._hub.connect(), self.fight.id)


class Hub:
    def __init__(self, store: Store, addresses: Addresses) -> None:
        self.store = store
        self.addresses = addresses
        self.holders = Holders(store)
        self.quick = AnalysisQueue(1, limits.LIVE_SECONDS)
        self.slow = AnalysisQueue(1, limits.LIVE_SECONDS)
        self.lab = AnalysisQueue(2, limits.LAB_SECONDS, limits.LAB_JOBS)
        self.learner = Learner()
        self.links_changed = Listeners()
        self._rooms: dict[str, Room] = {}

    def connect(self) -> Store:
        """Another connection, so that a slow write never holds up the reading."""
        assert self.store.path
        return Store(self.store.path.parent)

    def room(self, name: str) -> Room:
        fight = self.store.find(name).id
        room = self._rooms.pop(fight, None) or Room(self, Fight(self.store, fight))
        idle = [
            key for key, each in self._rooms.items() if not (each.moved or each.reviews.is_shared)
        ]
        for key in idle[:-_IDLE_ROOMS]:
            self._rooms.pop(key).coach.stop()
        self._rooms[fight] = room
        return room

    async def start(
        self,
        encounter: Encounter,
        changes: Mapping[str, Any] | None = None,
        campaign: str | None = None,
        **options: Any,
    ) -> Room:
        def start(store: Store) -> Fight:
            if campaign:
                return Campaign(store, campaign).start(encounter, changes, **options)
            return Fight.start(api.load(encounter, changes), store, **options)

        return self.room((await self.write(start)).id)

    async def restore(self, export: Any) -> Room:
        """Of a fight or of a campaign."""
        kind = Campaign if is_a_campaign(export) else Fight
        return self.room(await self.write(lambda store: kind.restore(export, store).id))

    async def write(self, work: Callable[[Store], T]) -> T:
        """Do something on a connection of its own, and then bring every page up to date."""
        try:
            with closing(self.connect()) as store:
                return await in_thread(work, store)
        finally:
            self._catch_up()

    async def backup(self) -> bytes:
        with TemporaryDirectory() as folder:
            copy = Path(folder, FILE_NAME)
            await self.write(lambda store: store.back_up(copy))
            return copy.read_bytes()

    def admits(self, holder: Holder) -> bool:
        """Whether their token still stands, and still leads where it did."""
        return self.holders.of(holder.token) == holder

    def path(self, link: Link) -> str:
        """Where a link's holder comes in. Its token is made on first use."""
        token = self.store.token(link)
        return f"/?token={token}" if link == GM else f"{GUEST_PAGE}{token}"

    def announce(self) -> None:
        print(
            f"The table is open. This address signs you in as GM:\n  {self.gm_address()}",
            flush=True,
        )

    def gm_address(self) -> str:
        return self.addresses.url(self.addresses.own) + self.path(GM)

    def revoke(self, link: Link) -> None:
        self.store.revoke(link)
        self.links_changed.tell()
        if link == GM:
            with suppress(OSError):  # The terminal may have been closed.
                self.announce()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        watch = asyncio.create_task(self._watch_store())
        try:
            yield
        finally:
            watch.cancel()
            self.learner.close()
            for room in self._rooms.values():
                room.live_odds.stop()
            for queue in (self.quick, self.slow, self.lab):
                await queue.close()

    async def _watch_store(self) -> None:
        """Notice what another process does, such as a move made in the terminal."""
        seen = None
        while True:
            await asyncio.sleep(_POLL)
            for room in self._rooms.values():
                room.tell_of_learning()
            with suppress(StoreError):  # Whoever next uses the store is told.
                changes = self.store.outside_changes()
                if changes != seen:
                    seen = changes
                    self._catch_up()

    def _catch_up(self) -> None:
        self.links_changed.tell()
        for room in [room for room in self._rooms.values() if room.moved]:
            try:
                room.catch_up()
            except NotFound:
                self._rooms.pop(room.fight.id).close()
            except StoreError:
                continue
            except Exception:  # One broken fight must not end the news of the others.
                logging.getLogger(__name__).exception("A fight could not be followed.")
