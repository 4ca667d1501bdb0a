"""Build or change an encounter: its cast, its scene and its rulings."""

import copy
import tomllib
from functools import partial
from itertools import count
from typing import Any

from nicegui import html, ui

from mindfray.core import Sheet, System
from mindfray.core.errors import BadInput, MindfrayError, TooLarge
from mindfray.core.limits import FIGHTERS
from mindfray.fight import guide
from mindfray.files import dump_encounter, starter, tidy_encounter
from mindfray.referee.encounter import Encounter, sheet_data
from mindfray.systems import find_system
from mindfray.web.drafts import Draft, pack, unpack
from mindfray.web.pages import fields
from mindfray.web.pages.markup import Node, Region, h, icon, tap
from mindfray.web.pages.panels import side_class
from mindfray.web.pages.reference import RULINGS_NOTE, explanation
from mindfray.web.pages.sheets import Importer, blank_fighter, problem, sheet_form
from mindfray.web.pages.visit import Tap, Visit, bar, file_name

_RULES = "rules"


class Builder:
    def __init__(self, visit: Visit, system: str, draft: str) -> None:
        self._visit = visit
        self._tables = unpack(draft) if draft else _fresh(find_system(system))
        self._system = find_system(self._tables["system"])
        self._cast: list[dict[str, Any]] = self._tables["fighter"]
        self._options = {"typed": False, "auto": False}
        self._seat: int | None = 0
        """Whose sheet is open. None opens the rulings."""
        visit.actions |= {
            "open": self._open,
            "add": lambda _: self._add(
                [blank_fighter(self._system, self._unused("Fighter"), self._side())]
            ),
            "import": lambda _: Importer(visit, self._system, self._side(), self._add_sheets),
            "start": self._start,
            "lab": lambda _: ui.navigate.to(f"/lab?draft={pack(self._encounter().to_data())}"),
            "download": self._download,
        }
        ui.page_title("Build an encounter · Mindfray")
        visit.region(_bar(self._system)).classes("top")
        with ui.element().classes("split"):
            with html.aside().classes("stack"):
                fields.text("Title", self._tables.get("title"), self._set_title)
                self._list = visit.region().classes("stack")
                with ui.element():
                    fields.flag(
                        "We roll real dice", False, partial(self._options.__setitem__, "typed")
                    )
                    fields.flag(
                        "Tactics play the foes", False, partial(self._options.__setitem__, "auto")
                    )
            self._editor = html.section().classes("panel stack editor")
        self._draw()

    def _encounter(self) -> Encounter:
        return tidy_encounter(self._tables)

    def _changed(self) -> None:
        try:
            self._encounter()
            state = h("p.fine", icon("check_circle"), "Ready to play.")
        except MindfrayError as error:
            state = problem(error)
        sides = [str(table.get("side", "")) for table in self._cast]
        rows = (
            tap(
                side_class(sides, side),
                "open",
                str(seat),
                h("strong", str(table.get("name") or "Unnamed")),
                h("small", side),
                aria_pressed=seat == self._seat,
            )
            for seat, (table, side) in enumerate(zip(self._cast, sides, strict=True))
        )
        rules = tap(
            "",
            "open",
            _RULES,
            h("strong", "Scene and rulings"),
            icon("gavel"),
            aria_pressed=self._seat is None,
        )
        self._list.show(
            h(".roster", rows, role="group", aria_label="The cast"),
            h(
                ".buttons",
                tap("btn.grow", "add", "", icon("person_add"), "Add a fighter"),
                tap("btn.grow", "import", "", icon("upload_file"), "Import"),
            ),
            h(".roster", rules),
            state,
        )
        self._visit.set_address(f"/build?draft={pack(self._tables)}")

    def _draw(self) -> None:
        with self._editor.clear():
            if self._seat is None:
                self._draw_rules()
            else:
                sheet_form(self._system, self._cast[self._seat], self._tables, self._changed)
                with ui.element().classes("buttons"):
                    self._visit.button("Duplicate this fighter", self._duplicate)
                    self._visit.button("Remove this fighter", self._remove, "danger")
        self._changed()

    def _draw_rules(self) -> None:
        system = self._system
        if system.scene.model_fields:
            with (
                html.details()
                .classes("group")
                .props("open" if len(system.scene.model_fields) > 1 else "")
            ):
                html.summary("The scene")
                fields.table_form(system.scene, self._tables.setdefault("scene", {}), self._changed)
        Region(h("h2", "Rulings"), h("p.muted", RULINGS_NOTE))
        for switch in guide.switches(system):
            with ui.element().classes("switch"):
                rulings = self._tables.setdefault("rulings", {})
                fields.key_field(system.rulings, switch.name, rulings, self._changed, hinted=False)
                Region(explanation(switch))

    def _set_title(self, title: str) -> None:
        self._tables["title"] = title.strip() or None
        self._changed()

    def _open(self, tap: Tap) -> None:
        self._seat = int(tap.value) if tap.value in map(str, range(len(self._cast))) else None
        self._draw()

    def _side(self) -> str:
        return str(self._cast[self._seat or 0].get("side") or "party")

    def _unused(self, name: str) -> str:
        taken = {str(table.get("name")).casefold() for table in self._cast}
        names = (f"{name.rstrip('0123456789 ')} {number}" for number in count(2))
        return (
            name
            if name.casefold() not in taken
            else next(each for each in names if each.casefold() not in taken)
        )

    def _add(self, tables: list[dict[str, Any]]) -> None:
        if len(self._cast) + len(tables) > FIGHTERS:
            raise TooLarge(f"A fight can hold {FIGHTERS} fighters.")
        self._seat = len(self._cast)
        self._cast += tables
        self._draw()

    async def _add_sheets(self, sheets: list[Sheet]) -> None:
        self._add([sheet_data(sheet) for sheet in sheets])

    def _duplicate(self) -> None:
        table = self._cast[self._seat or 0]
        self._add(
            [copy.deepcopy(table) | {"name": self._unused(str(table.get("name") or "Fighter"))}]
        )

    def _remove(self) -> None:
        if len(self._cast) == 1:
            raise BadInput("Add another fighter before you remove the last one.")
        del self._cast[self._seat or 0]
        self._seat = min(self._seat or 0, len(self._cast) - 1)
        self._draw()

    async def _start(self, _: Tap) -> None:
        encounter = self._encounter()
        foes = [side for side in encounter.sides if side != encounter.players_side()]
        room = await self._visit.hub.start(
            encounter, typed=["all"] * self._options["typed"], auto=foes * self._options["auto"]
        )
        ui.navigate.to(f"/fight/{room.fight.id}")

    def _download(self, _: Tap) -> None:
        encounter = self._encounter()
        ui.download.content(dump_encounter(encounter), file_name(encounter.title, "toml"))


def _fresh(system: System) -> Draft:
    """Two fighters who can already fight, to be made over."""
    tables = tomllib.loads(starter(system))
    for table, name in zip(tables["fighter"], ("Hero", "Rival"), strict=False):
        table["name"] = name
        table.pop("targeting", None)
        table.pop("notes", None)
    return tables


def _bar(system: System) -> Node:
    return bar(
        "Build an encounter",
        system.title,
        tap(
            "btn.quiet",
            "download",
            "",
            icon("download"),
            h("span", "Download"),
            aria_label="Download",
        ),
        tap("btn.quiet", "lab", "", icon("insights"), h("span", "Odds"), aria_label="Odds"),
        tap("btn.primary", "start", "", "Play"),
    )
