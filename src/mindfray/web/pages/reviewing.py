"""The review of a fight: the GM's page, and the dialog in which players read a shared one."""

import asyncio
from functools import partial

from nicegui import ui

from mindfray import api
from mindfray.core.errors import MindfrayError
from mindfray.nodes import Child, h
from mindfray.odds.lab.report import outline_of
from mindfray.odds.lab.report.drawing import drawn
from mindfray.odds.lab.review.result import Review
from mindfray.web.hub import Room
from mindfray.web.pages.markup import icon, segments, tap
from mindfray.web.pages.results import download_button, meter, status
from mindfray.web.pages.sheets import problem
from mindfray.web.pages.visit import Tap, Visit, bar, file_name

_READERS = {"gm": "Yours", "players": "As the players would see it"}
_CLOSER_LOOK = 4


class ReviewPage:
    def __init__(self, visit: Visit, room: Room) -> None:
        self._visit, self._room, self._reviews = visit, room, room.reviews
        self._reader = "gm"
        self._job: asyncio.Task[None] | None = None
        self._status: Child = None
        visit.actions |= {
            "reader": self._pick_reader,
            "run": lambda tap: self._run(closely=bool(tap.value)),
            "cancel": lambda _: self._cancel(),
            "share": lambda _: self._reviews.share(),
            "withdraw": lambda _: self._reviews.withdraw(),
            "report": lambda _: download(self._review()),
        }
        visit.lasting.callback(self._stop)
        visit.lasting.enter_context(room.moved.including(self._draw))
        visit.lasting.enter_context(room.reviewed.including(self._draw))
        ui.page_title(f"{room.fight.title} · Review · Mindfray")
        back = h("a.btn", "Back to the fight", href=f"/fight/{room.fight.id}")
        visit.region(bar("The review", room.fight.title, back)).classes("top")
        self._shown = visit.region().classes("reading stack")
        if self._reviews.is_up_to_date:
            self._draw()
        else:
            self._run()

    def _review(self) -> Review:
        return self._reviews.told(shared=self._reader == "players")

    def _draw(self) -> None:
        if not self._visit.admitted():
            return
        if not self._reviews.story:
            self._shown.show(h(".panel", self._status))
            return
        try:
            body = drawn(outline_of(self._review()))
        except MindfrayError as error:
            body = h(".panel", problem(error))
        self._shown.show(h(".panel.stack", self._controls(), self._status), body)

    def _controls(self) -> Child:
        is_shared, is_stale = self._reviews.is_shared, not self._reviews.is_up_to_date
        who = "The players can open their version." if is_shared else "Only you can see this."
        return [
            segments("Whose version", "reader", _READERS, self._reader),
            h("p.hint", who, is_stale and " The fight has moved on since it was made."),
            h(
                ".working",
                tap("btn", "withdraw", "", "Stop sharing")
                if is_shared
                else tap("btn.primary", "share", "", "Share with the players"),
                tap("btn", "report", "", icon("download"), "Download this version"),
                is_stale and not self._job and tap("btn", "run", "", "Review it again"),
                not self._job and tap("btn.quiet", "run", "closely", "Look closer (some minutes)"),
            ),
        ]

    def _pick_reader(self, tap: Tap) -> None:
        self._reader = "players" if tap.value == "players" else "gm"
        self._draw()

    def _run(self, closely: bool = False) -> None:
        self._stop()
        self._job = asyncio.create_task(self._analyse(closely))
        self._progressed(0, 0)

    async def _analyse(self, closely: bool) -> None:
        make = partial(self._reviews.make, report=self._progressed)
        trouble = None
        try:
            await (make(expert=True, effort=_CLOSER_LOOK) if closely else make())
        except MindfrayError as error:
            trouble = problem(error)
        self._job = None
        self._tell(trouble)

    def _progressed(self, done: int, total: int) -> None:
        if self._job:
            self._tell(meter("Going over the fight…", done, total))

    def _tell(self, told: Child) -> None:
        self._status = told
        self._draw()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _cancel(self) -> None:
        self._stop()
        self._tell(h(".working", status("Cancelled."), tap("btn", "run", "", "Start again")))


def show_shared(visit: Visit, room: Room) -> None:
    """It follows what is shared, so it closes if the GM takes that back."""

    def draw() -> None:
        if not room.reviews.is_shared:
            dialog.close()
            return
        region.show(drawn(outline_of(room.reviews.shared())), download_button())

    with visit.dialog(room.reviews.shared().heading, "broad") as dialog:
        region = visit.region(actions={"report": lambda _: download(room.reviews.shared())})
        region.classes("stack")
    draw()
    visit.while_open(dialog, room.reviewed.including(draw))


def download(review: Review) -> None:
    ui.download.content(api.report(review, review.heading), file_name(review.heading, "html"))
