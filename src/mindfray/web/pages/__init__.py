"""The pages. Each is rebuilt from its address and the store alone, as when a phone wakes."""

from collections.abc import Callable

from nicegui import ui
from starlette.responses import RedirectResponse, Response

from mindfray.api import Campaign
from mindfray.core.errors import MindfrayError, NotFound, StoreError
from mindfray.nodes import h
from mindfray.web.guard import GUEST_PAGE, notice
from mindfray.web.hub import Hub
from mindfray.web.pages.builder import Builder
from mindfray.web.pages.campaign import CampaignPage
from mindfray.web.pages.home import Home
from mindfray.web.pages.lab import Answers, Lab
from mindfray.web.pages.library import LibraryPage
from mindfray.web.pages.reviewing import ReviewPage
from mindfray.web.pages.table import GmTable, GuestTable
from mindfray.web.pages.visit import Visit


def add_pages(hub: Hub) -> None:
    """The guard lets only the GM's token through to these, except for the guests' page."""
    answers: Answers = {}

    def show(build: Callable[[Visit], object]) -> Response | None:
        visit = Visit(hub)
        try:
            build(visit)
        except MindfrayError as error:
            ways_on = _WAYS_ON if visit.holder.viewer.is_gm else None
            return notice("That can't be opened", str(error), _status(error), ways_on)
        return None

    @ui.page("/")
    def home() -> Response | None:
        return show(Home)

    @ui.page("/build")
    def build(
        system: str = "", draft: str = "", form: str = "", encounter: str = ""
    ) -> Response | None:
        return show(lambda visit: Builder(visit, system, draft, form, encounter))

    @ui.page("/library")
    def library(q: str = "", kind: str = "", shelf: str = "") -> Response | None:
        return show(lambda visit: LibraryPage(visit, q, kind, shelf))

    @ui.page("/campaign/{campaign}")
    def campaign(campaign: str) -> Response | None:
        return show(lambda visit: CampaignPage(visit, hub.room(Campaign(hub.store, campaign).id)))

    @ui.page("/lab")
    def lab(fight: str = "", draft: str = "", form: str = "") -> Response | None:
        return show(lambda visit: Lab(visit, answers, fight, draft, form))

    @ui.page("/fight/{fight}")
    def table(fight: str) -> Response | None:
        item = hub.store.item(fight)
        if item and item.kind == "campaign":
            return RedirectResponse(f"/campaign/{item.id}")
        return show(lambda visit: GmTable(visit, hub.room(fight)))

    @ui.page("/review/{fight}")
    def review(fight: str) -> Response | None:
        return show(lambda visit: ReviewPage(visit, hub.room(fight)))

    @ui.page(GUEST_PAGE + "{token}")
    def guest() -> Response | None:
        return show(lambda visit: GuestTable(visit, hub.room(visit.holder.link.fight)))


_WAYS_ON = (
    h("a", "The first page", href="/"),
    " · ",
    h("a", "What has been deleted", href="/library?shelf=deleted"),
)


def _status(error: MindfrayError) -> int:
    if isinstance(error, NotFound):
        return 404
    return 503 if isinstance(error, StoreError) else 422


def missing() -> Response:
    return notice("There is no such page", "Check the address.", 404)
