"""The first page: the GM's own things, and then the examples and other ways to begin."""

import json
from contextlib import suppress

from nicegui import ui

from mindfray.api import Campaign, Library, Store
from mindfray.campaign.exports import is_a_campaign
from mindfray.core import System
from mindfray.core.errors import BadInput, listed
from mindfray.files import Example, examples, parse_encounter
from mindfray.files.kinds import character_kind
from mindfray.files.limits import check_bytes
from mindfray.files.text import shown
from mindfray.library.drafts import UNFINISHED
from mindfray.nodes import Child, Node, h
from mindfray.referee.encounter import Encounter
from mindfray.store.database import backup_name
from mindfray.store.shelves import Item, Kind
from mindfray.systems import find_system, system_ids
from mindfray.web.drafts import address, example, pack
from mindfray.web.faults import in_thread
from mindfray.web.guard import GM
from mindfray.web.pages.builder import BuilderForm
from mindfray.web.pages.importer import ImportForm
from mindfray.web.pages.items import DICE, Items, cards, encounter_row
from mindfray.web.pages.library import search_box
from mindfray.web.pages.markup import entry, icon, segments, tap
from mindfray.web.pages.visit import Tap, Visit, bar

_RECENT = 3
_SECTIONS: dict[Kind, str] = {"campaign": "Campaigns", "fight": "Resume", "encounter": "Encounters"}


class Home:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        visit.actions |= {
            "start": self._start,
            "dice": self._pick_dice,
            "edit": lambda tap: _go_to("build", example(tap.value)),
            "lab": lambda tap: _go_to("lab", example(tap.value)),
            "search": lambda tap: ui.navigate.to(address("library", q=tap.value)),
            "campaign": lambda _: self._offer_campaign(),
            "backup": self._back_up,
            "sign-out": lambda _: self._offer_sign_out(),
        }
        visit.uploader("encounter", self._open)
        self._typed = visit.client.request.query_params.get("dice") == "typed"
        self._items = Items(visit, self._draw)
        self._region = visit.region()
        self._draw()

    def _draw(self) -> None:
        stored = self._visit.hub.store.items()
        shipped = list(examples().values())
        dice = segments("Dice", "dice", DICE, "typed" if self._typed else "rolled")
        self._region.show(
            bar(
                "Mindfray",
                "",
                stored
                and h(
                    "a.btn.quiet",
                    icon("bookmarks"),
                    h("span", "Library"),
                    href="/library",
                    aria_label="Library",
                ),
                tap("btn", "upload", "encounter", icon("upload_file"), "Open a file"),
            ),
            h(
                ".home",
                search_box() if stored else _WELCOME,
                self._items.way_back(),
                (_own(kind, stored) for kind in _SECTIONS),
                h(
                    ".buttons",
                    h("h2.eyebrow.grow.whole", "Start a fight"),
                    tap("btn.quiet", "campaign", "", icon("auto_stories"), "Begin a campaign…"),
                    dice,
                ),
                h(".systems", (_system(each, shipped) for each in _systems()), _own_file()),
                h(
                    "footer",
                    tap("btn.quiet", "sign-out", "", icon("key"), "Change the GM's address"),
                    stored
                    and tap("btn.quiet", "backup", "", icon("save_alt"), "Download a backup"),
                ),
            ),
        )

    def _pick_dice(self, tap: Tap) -> None:
        self._typed = tap.value == "typed"
        ui.navigate.history.replace("/?dice=typed" if self._typed else "/")
        self._draw()

    async def _start(self, tap: Tap) -> None:
        room = await self._visit.hub.start(example(tap.value), typed=["all"] if self._typed else [])
        ui.navigate.to(f"/fight/{room.fight.id}")

    async def _open(self, data: bytes, name: str) -> None:
        check_bytes(data)
        if export := _as_export(data):
            room = await self._visit.hub.restore(export)
            ui.navigate.to(f"/fight/{room.fight.id}")
            return
        try:
            _go_to("build", await in_thread(parse_encounter, data, name, opposed=False))
        except BadInput:
            kind = character_kind(data, name)
            if kind is None:
                raise
            self._offer_import(data, name, kind)

    def _offer_import(self, data: bytes, name: str, kind: str) -> None:
        importing = ImportForm(is_open=True)
        importing.choose(data, name)
        form = BuilderForm(importing=importing).pack()
        links = (
            h("a.btn", system.title, href=address("build", system=system.id, form=form))
            for system in _systems()
        )
        question = f"{shown(name)} is {kind}, not an encounter. Which game is it for?"
        with self._visit.dialog("Import characters"):
            self._visit.region(h("p", question), h(".buttons", links)).classes("stack")

    def _offer_campaign(self) -> None:
        async def begin(tap: Tap) -> None:
            party, _, name = tap.value.partition(" ")

            def create(store: Store) -> str:
                if party in examples():
                    return Campaign.create(store, name, example(party)).id
                return Campaign.create(
                    store, name, Library(store).encounter(party, opposed=False)
                ).id

            ui.navigate.to(f"/campaign/{await self._visit.hub.write(create)}")

        own = Library(self._visit.hub.store).search(kind="encounter")
        parties = [(each.id, each.system, each.title) for each in own if each.status != UNFINISHED]
        parties += [(each.name, each.system, each.title) for each in examples().values()]
        options = (h("option", f"{title} ({system})", value=id) for id, system, title in parties)
        which = h("select", options, name="audience", aria_label="The party from")
        form = entry("begin", "", "The campaign's name", "Begin it", which, autofocus=True)
        with self._visit.dialog("Begin a campaign"):
            self._visit.region(h("p", _CAMPAIGN), form, actions={"begin": begin}).classes("stack")

    async def _back_up(self, _: Tap) -> None:
        ui.download.content(await self._visit.hub.backup(), backup_name())

    def _offer_sign_out(self) -> None:
        with self._visit.dialog("Change the GM's address"):
            self._visit.region(h("p", _SIGN_OUT))
            self._visit.button(
                "Sign every browser out", lambda: self._visit.hub.revoke(GM), "primary"
            )


_WELCOME = h(
    ".welcome",
    h("h2", "Fights in minds and dreams"),
    h("p", "Run the fight here, let players act from their phones, and see the odds as it turns."),
)
_CAMPAIGN = (
    "A campaign takes one party from fight to fight, with their harm. It begins with the players "
    "and the rulings of an encounter. You can also begin one at the end of any fight."
)
_SIGN_OUT = (
    "If someone else has seen the address that signs you in, revoke it. Every GM's browser is "
    "signed out, this one too, and the terminal prints a new address. Players' links keep working."
)


def _go_to(page: str, encounter: Encounter) -> None:
    ui.navigate.to(address(page, draft=pack(encounter.to_data())))


def _as_export(data: bytes) -> object:
    with suppress(ValueError, RecursionError):
        found = json.loads(data)
        if is_a_campaign(found) or (isinstance(found, dict) and {"format", "log"} <= found.keys()):
            return found
    return None


def _systems() -> list[System]:
    found = []
    for each in system_ids():
        with suppress(BadInput):  # Another package's broken system must not close the table.
            found.append(find_system(each))
    return found


def _own(kind: Kind, stored: list[Item]) -> Child:
    items = [each for each in stored if (each.kind, each.shelf) == (kind, "current")]
    every = h("a", f"All {len(items):,}", href=address("library", kind=kind))
    heading = h("h2.eyebrow", _SECTIONS[kind], len(items) > _RECENT and every)
    return items and h("section", heading, cards(items[:_RECENT]))


def _system(system: System, shipped: list[Example]) -> Node:
    return h(
        "section.panel.system",
        h("h3", system.title),
        h("p.muted.credit", system.credit),
        (_example(each) for each in shipped if each.system == system.id),
        h("a.btn.quiet", icon("add"), "Build your own cast", href=f"/build?system={system.id}"),
    )


def _example(each: Example) -> Node:
    cast = " against ".join(listed(names, "and") for names in each.sides.values())
    return encounter_row(each.name, each.title, cast)


def _own_file() -> Node:
    return h(
        "section.panel.system.own-file",
        icon("upload_file"),
        h("h3", "Bring your own"),
        h(
            "p.muted",
            "An encounter in TOML, YAML or JSON, or an exported fight or campaign. Characters come "
            "in when you build a cast: from Anathema, Foundry, a spreadsheet or a stat block.",
        ),
        tap("btn", "upload", "encounter", "Choose a file"),
    )
