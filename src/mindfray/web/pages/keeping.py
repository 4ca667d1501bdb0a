"""The dialog that shows what a fight would carry into a campaign, and keeps it."""

from collections.abc import Iterator

from nicegui import ui

from mindfray.api import Campaign, Fight, Library, MindfrayError, Store
from mindfray.campaign.keeping import Carried, Carry
from mindfray.nodes import Child, Node, h
from mindfray.text import unused
from mindfray.web.pages.markup import bookmark, editable, icon, segments, tap
from mindfray.web.pages.sheets import problem
from mindfray.web.pages.visit import Tap, Visit

_NEW = ""
_CAMPAIGNS_OFFERED = 8
_UNDECIDED = "The fight is not over. This is how they would stand if the scene ended now."


class KeepDialog:
    def __init__(self, visit: Visit, fight: str, campaign: str = "") -> None:
        self._visit, self._store = visit, visit.hub.store
        self._room = visit.hub.room(fight)
        self._fight = self._room.fight
        own = [campaign] if campaign else self._store.campaigns_of(fight)
        system, library = self._fight.encounter.system, Library(self._store)
        others = [each for each in library.search(kind="campaign") if each.system == system.id]
        offered = [*(library.find(id) for id in own), *others[:_CAMPAIGNS_OFFERED]]
        self._campaigns = {each.id: each.title for each in offered}
        self._chosen = next(iter(own), _NEW)
        self._suggestion = unused(
            "Our campaign", (each.title for each in self._store.items("campaign"))
        )
        self._without: set[str] = set()
        actions = {
            "campaign": self._pick,
            "spare": self._spare,
            "keep": self._keep,
            "begin": self._begin,
            "leave": self._leave,
        }
        with visit.dialog("Keep in a campaign") as self._dialog:
            self._region = visit.region(actions=actions).classes("stack")
        visit.while_open(self._dialog, visit.hub.links_changed.including(self._draw))
        self._draw()

    def _draw(self) -> None:
        options = self._campaigns | {_NEW: "A new campaign"}
        try:
            body: Child = list(self._body())
        except MindfrayError as error:
            body = problem(error)
        self._region.show(
            bookmark("keep", self._fight.id),
            self._campaigns and segments("Campaign", "campaign", options, self._chosen),
            body,
        )

    def _body(self) -> Iterator[Child]:
        whole = self._preview(set())
        if whole.already_kept:
            yield h("p.fine", icon("check_circle"), "It is kept already, just as it stands.")
            yield h("a.btn.start", "Go to the campaign", href=f"/campaign/{self._chosen}")
            return
        yield h("h3", "What carries over")
        if not self._room.view(self._visit.holder, 1).over:
            yield h("p.hint", _UNDECIDED)
        yield h("ul.listing", map(self._row, whole.characters))
        yield [h("p.callout", remark) for remark in whole.remarks]
        if self._chosen == _NEW:
            yield editable("begin", "", "The campaign's name", "Begin it", self._suggestion)
        elif conflict := self._preview(self._without).conflict:
            yield h("p.callout", conflict, role="alert")
            yield h(
                ".buttons",
                tap("btn.danger", "keep", "replace", "Overwrite with this fight"),
                tap("btn", "leave", "", "Leave the campaign as it is"),
            )
        else:
            yield tap("btn.primary", "keep", "", "Keep it")

    def _preview(self, without: set[str]) -> Carry:
        name = self._chosen or self._suggestion
        return Campaign.preview_in(self._store, name, self._fight, without=[*without])

    def _row(self, each: Carried) -> Node:
        is_spared = each.name in self._without
        marks = [each.joins and "Joins the party", each.overwrites and "Overwrites"]
        changes = [] if is_spared else each.changes or ["as before"]
        verb = "Include" if is_spared else "Leave out"
        return h(
            "li",
            h(
                "span.what",
                h("strong", each.name, (h("span.pill", mark) for mark in marks if mark)),
                h("ul.chips", (h("li", change) for change in changes)),
                is_spared and h("small", "Nothing of this fight is kept for them."),
            ),
            tap("btn.quiet", "spare", each.name, verb, aria_label=f"{verb} {each.name}"),
        )

    def _pick(self, tapped: Tap) -> None:
        self._chosen = tapped.value if tapped.value in self._campaigns else _NEW
        self._draw()

    def _leave(self, _: Tap) -> None:
        self._dialog.close()

    def _spare(self, tapped: Tap) -> None:
        self._without ^= {tapped.value}
        self._draw()

    async def _keep(self, tapped: Tap) -> None:
        def keep(store: Store) -> str:
            campaign, replace = Campaign(store, self._chosen), tapped.value == "replace"
            campaign.keep(Fight(store, self._fight.id), replace=replace, without=[*self._without])
            return campaign.id

        self._go_to(await self._visit.hub.write(keep))

    async def _begin(self, tapped: Tap) -> None:
        def begin(store: Store) -> str:
            fight = Fight(store, self._fight.id)
            with store.transaction(write=True):
                campaign = Campaign.begun_from(store, tapped.value, fight, without=[*self._without])
                campaign.keep(fight, without=[*self._without])
            return campaign.id

        self._go_to(await self._visit.hub.write(begin))

    def _go_to(self, campaign: str) -> None:
        self._region.show()  # Or its bookmark would open it again.
        self._dialog.close()
        ui.navigate.to(f"/campaign/{campaign}")
