"""Build or change an encounter: its cast, its scene, its rulings and its house rules."""

import copy
import tomllib
from itertools import count
from typing import Any, Literal

from nicegui import html, ui

from mindfray import api
from mindfray.api import Campaign, Library
from mindfray.core import Sheet, System
from mindfray.core.errors import BadInput, MindfrayError, TooLarge
from mindfray.core.limits import FIGHTERS
from mindfray.fight import guide
from mindfray.files import dump_encounter, starter, tidy_encounter, tidy_sheet
from mindfray.library.drafts import without_blanks
from mindfray.library.reuse import Use
from mindfray.nodes import Node, h
from mindfray.referee.encounter import Encounter, sheet_data
from mindfray.systems import find_system
from mindfray.text import unused
from mindfray.web import autosave
from mindfray.web.autosave import SavedAs
from mindfray.web.bearers import Bearers
from mindfray.web.drafts import Draft, Form, address, pack, unpack
from mindfray.web.pages import fields, picking
from mindfray.web.pages.house_rules import Figures, HouseRules, changed_figures
from mindfray.web.pages.importer import Importer, ImportForm
from mindfray.web.pages.keeper import Keeper
from mindfray.web.pages.lab_form import LabForm
from mindfray.web.pages.markup import Region, icon, segments, tap
from mindfray.web.pages.panels import side_class
from mindfray.web.pages.picking import Picker, party_field
from mindfray.web.pages.reference import RULINGS_NOTE, explanation
from mindfray.web.pages.sheets import blank_fighter, problem, sheet_form
from mindfray.web.pages.shelf import ShelfForm, name_of, unused_name
from mindfray.web.pages.visit import Tap, Visit, bar, file_name, tool
from mindfray.web.players_side import FighterTable, PlayersSide, side_of
from mindfray.web.targets import Targets

_RULES = "rules"
_HOUSE: Literal["house"] = "house"
_WHOSE = "Which side do the players play?"
_UNTIL_PICKED = "Until you pick one, posts and the shared screen show nobody's numbers."
_FORKED = "That encounter has been changed elsewhere, so this is saved as a new one."
_STOOD_IN_FOR = "The campaign's party takes this side's place. Change them on the campaign's page."
_FOES_UNKNOWN = "Tactics can't play the foes until you pick the players' side, under the cast."


class _Removed(Form):
    seat: int
    fighter: FighterTable
    was_a_player: bool


class BuilderForm(Form):
    typed: bool = False
    auto: bool = False
    seat: int | Literal["house"] | None = 0
    """Whose sheet is open. None opens the rulings, and "house" the house rules."""
    shelf: ShelfForm = ShelfForm()
    """Of the open sheet's powers, or of the house rules."""
    removed: list[_Removed] = []  # noqa: RUF012
    targets: dict[int, int] = {}  # noqa: RUF012
    importing: ImportForm = ImportForm()
    saved: SavedAs = SavedAs()
    campaign: str = ""
    """Whose party stands in for the players' side."""

    def start_options(self, encounter: Encounter) -> dict[str, list[str]]:
        return {
            "typed": ["all"] if self.typed else [],
            "auto": _foes(encounter) if self.auto else [],
        }

    def to_come_back_to(self) -> str:
        """Packed, without what was open or removed."""
        kept = self.model_dump(include={"typed", "auto", "saved", "campaign"})
        return BuilderForm.model_validate(kept).pack()


class Builder:
    def __init__(self, visit: Visit, system: str, packed: str, form: str, saved: str) -> None:
        self._visit = visit
        self._store = visit.hub.store
        self._library = Library(self._store)
        self._form = BuilderForm.unpack(form)
        if saved:
            item = self._library.find(saved, "encounter")
            self._draft = self._library.tables(item.id)
            self._form.saved = SavedAs(id=item.id, revision=item.revision)
        else:
            self._draft = unpack(packed) if packed else _fresh(find_system(system))
        self._as_last_saved: Draft | None = None
        """Or as the page found it, since only a change is worth saving unasked."""
        self._trouble: MindfrayError | None = None
        self._system = find_system(self._draft["system"])
        self._cast: list[dict[str, Any]] = self._draft["fighter"]
        self._players = PlayersSide(self._draft)
        if self._form.seat not in (None, _HOUSE, *range(len(self._cast))):
            self._form.seat = 0
        self._targets = Targets(self._cast, self._form.targets)
        self._bearers = Bearers(self._draft)
        visit.actions |= {
            "open": self._open,
            "players": self._pick_players,
            "add": self._add_blank,
            "import": lambda _: self._import(),
            "pick": lambda _: Picker(visit, self._system, picking.FIGHTERS, self._add_kept),
            "save": self._save_now,
            "bring-back": self._bring_back,
            "start": self._start,
            "lab": self._study,
            "download": self._download,
        }
        ui.page_title("Build an encounter · Mindfray")
        self._keeper = Keeper(self._address)
        visit.region(_bar(self._system)).classes("top")
        with ui.element().classes("split"):
            with html.aside().classes("stack"):
                fields.text("Title", self._draft.get("title"), self._set_title)
                public = self._draft.get("public_title")
                fields.text("Title for the players, if another", public, self._set_public_title)
                self._list = visit.region().classes("stack")
                with ui.element():
                    self._draw_option("typed", "We roll real dice")
                    self._draw_option("auto", "Tactics play the foes")
                self._form.campaign = party_field(
                    visit, self._system, self._form.campaign, self._set_campaign
                )
            self._editor = html.section().classes("panel stack editor")
        self._draw()
        if self._form.importing.is_open:
            self._import()

    def _address(self) -> str:
        return address("build", form=self._form.pack(), draft=pack(self._draft))

    def _encounter(self) -> Encounter:
        return tidy_encounter(self._draft, opposed=not self._form.campaign)

    def _as_played(self) -> Encounter:
        campaign = Campaign(self._store, self._form.campaign) if self._form.campaign else None
        return api.load(self._encounter(), campaign=campaign)

    def _set_campaign(self, campaign: str) -> None:
        self._form.campaign = campaign
        self._draw()

    def _save_changes(self) -> None:
        said = without_blanks(self._draft)
        if self._as_last_saved not in (None, said):
            self._save()
        if not self._trouble:
            self._as_last_saved = said

    def _save(self) -> None:
        self._trouble = None
        try:
            if autosave.save(self._store, self._draft, self._form.saved):
                self._visit.say(_FORKED)
        except MindfrayError as error:
            self._trouble = error

    def _save_now(self, _: Tap) -> None:
        self._save()
        self._changed()

    def _where_it_is_saved(self) -> Node:
        if self._trouble:
            return problem(self._trouble)
        if self._form.saved.id:
            return h("p.hint", "It is in the library, and saves itself.")
        return tap("btn.quiet", "save", "", icon("bookmark_add"), "Save in the library")

    def _changed(self) -> None:
        self._players.follow()
        self._targets.follow()
        self._form.targets = self._targets.seats
        self._bearers.follow()
        self._save_changes()
        rows = map(self._row, range(len(self._cast)))
        self._list.show(
            h(".roster", rows, role="group", aria_label="The cast"),
            h(".buttons.removed", map(_way_back, count(), self._form.removed)),
            h(
                ".buttons",
                tap("btn.grow", "add", "", icon("person_add"), "Add a fighter"),
                tap("btn.grow", "import", "", icon("upload_file"), "Import"),
            ),
            tap("btn", "pick", "", icon("bookmarks"), "A fighter from the library…"),
            self._whose_side(),
            self._other_pages(),
            self._readiness(),
            self._where_it_is_saved(),
        )
        self._keeper.save()

    def _row(self, seat: int) -> Node:
        fighter = self._cast[seat]
        colour = side_class(map(side_of, self._cast), side_of(fighter))
        name = h("strong", name_of(fighter))
        is_players = self._players.includes(fighter)
        side = h("small", side_of(fighter), is_players and h("span.pill", "Player"))
        return tap(colour, "open", str(seat), name, side, aria_pressed=seat == self._form.seat)

    def _other_pages(self) -> Node:
        rulings = [h("strong", "Scene and rulings"), icon("gavel")]
        changes = [*self._draft.get("house_rule", ()), *changed_figures(self._system, self._draft)]
        mark = h("span.pill", str(len(changes))) if changes else icon("tune")
        house = [h("strong", "House rules and figures"), mark]
        return h(
            ".roster",
            tap("", "open", _RULES, rulings, aria_pressed=self._form.seat is None),
            tap("", "open", _HOUSE, house, aria_pressed=self._form.seat == _HOUSE),
        )

    def _whose_side(self) -> Node:
        sides = {side: side for side in self._players.sides}
        choice = segments("The players' side", "players", sides, self._players.name)
        if self._players.name:
            return h(".whose", h("span.eyebrow", "The players' side"), choice)
        return h(".whose.callout", h("b", _WHOSE), choice, h("p.hint", _UNTIL_PICKED))

    def _readiness(self) -> Node:
        try:
            self._form.start_options(self._as_played())
        except MindfrayError as error:
            return problem(error)
        return h("p.fine", icon("check_circle"), "Ready to play.")

    def _draw_option(self, key: str, label: str) -> None:
        def put(on: bool) -> None:
            setattr(self._form, key, on)
            self._changed()

        fields.flag(label, getattr(self._form, key), put)

    def _draw(self) -> None:
        with self._editor.clear():
            if self._form.seat is None:
                self._draw_rules()
            elif self._form.seat == _HOUSE:
                self._draw_house_rules()
            else:
                fighter, powers = self._open_fighter, (self._visit, self._form.shelf)
                if self._form.campaign and self._players.includes(fighter):
                    Region(h("p.callout.above", _STOOD_IN_FOR))
                sheet_form(self._system, fighter, self._draft, self._changed, powers)
                with ui.element().classes("buttons"):
                    self._visit.button("Duplicate this fighter", self._duplicate)
                    self._visit.button("Keep in the library", self._keep_fighter)
                    self._visit.button("Remove this fighter", self._remove, "danger")
        self._changed()

    def _draw_rules(self) -> None:
        system = self._system
        if system.scene.model_fields:
            is_open = len(system.scene.model_fields) > 1
            with html.details().classes("group").props("open" if is_open else ""):
                html.summary("The scene")
                fields.table_form(system.scene, self._draft.setdefault("scene", {}), self._changed)
        Region(h("h2", "Rulings"), h("p.muted", RULINGS_NOTE))
        for switch in guide.switches(system):
            with ui.element().classes("switch"):
                rulings = self._draft.setdefault("rulings", {})
                fields.key_field(system.rulings, switch.name, rulings, self._changed, hinted=False)
                Region(explanation(switch))

    def _draw_house_rules(self) -> None:
        HouseRules(self._visit, self._system, self._draft, self._form.shelf, self._changed)
        if self._system.figures.model_fields:
            Figures(self._visit, self._system, self._draft, self._changed)

    def _set_public_title(self, title: str) -> None:
        self._draft["public_title"] = title.strip() or None
        self._changed()

    def _set_title(self, title: str) -> None:
        self._draft["title"] = title.strip() or None
        self._changed()

    def _open(self, tap: Tap) -> None:
        if tap.value in map(str, range(len(self._cast))):
            self._open_sheet(int(tap.value))
        else:
            self._open_sheet(_HOUSE if tap.value == _HOUSE else None)

    def _open_sheet(self, seat: int | Literal["house"] | None) -> None:
        self._form.seat = seat
        self._form.shelf = ShelfForm()
        self._draw()
        self._scroll_to(".editor", "start")

    def _scroll_to(self, selector: str, block: str) -> None:
        """On a phone the sheet is below the cast, and only one of them fits on the screen."""
        self._visit.client.run_javascript(
            f"document.querySelector('{selector}').scrollIntoView({{block: '{block}'}})"
        )

    def _pick_players(self, tap: Tap) -> None:
        if tap.value in self._players.sides:
            self._players.choose(tap.value)
            self._changed()

    @property
    def _seat(self) -> int:
        """That of the open sheet, or else the first."""
        return self._form.seat if isinstance(self._form.seat, int) else 0

    @property
    def _open_fighter(self) -> dict[str, Any]:
        return self._cast[self._seat]

    def _add_blank(self, _: Tap) -> None:
        side = side_of(self._open_fighter)
        self._add([blank_fighter(self._system, unused_name("Fighter", self._cast), side)])

    def _import(self) -> None:
        side = self._players.name or side_of(self._open_fighter)
        form = self._form.importing
        Importer(self._visit, self._system, side, self._add_sheets, form, self._keeper.save)

    def _add(self, tables: list[dict[str, Any]]) -> None:
        self._check_room(len(tables))
        self._cast += tables
        self._open_sheet(len(self._cast) - len(tables))

    def _check_room(self, newcomers: int) -> None:
        if len(self._cast) + newcomers > FIGHTERS:
            raise TooLarge(f"A fight can hold {FIGHTERS} fighters.")

    async def _add_sheets(self, sheets: list[Sheet]) -> None:
        self._add([sheet_data(sheet) for sheet in sheets])

    def _add_kept(self, use: Use) -> None:
        seat = len(self._cast)
        use.add_to(self._draft)
        self._open_sheet(seat)

    def _keep_fighter(self) -> None:
        sheet = tidy_sheet(self._system, self._open_fighter)
        is_a_foe = not self._players.includes(self._open_fighter)
        item = self._library.keep_fighter(self._system, sheet, foe=is_a_foe)
        self._visit.say(f"{item.title} is kept in the library, as a {item.kind}.")

    def _duplicate(self) -> None:
        twin = copy.deepcopy(self._open_fighter)
        twin["name"] = unused_name(str(twin.get("name") or "Fighter"), self._cast)
        if twin.get("public_name"):
            others = (str(each.get("public_name")) for each in self._cast)
            twin["public_name"] = unused(str(twin["public_name"]), others)
        self._add([twin])

    def _remove(self) -> None:
        if len(self._cast) == 1:
            raise BadInput("Add another fighter before you remove the last one.")
        seat = self._seat
        was_a_player = self._players.includes(self._open_fighter)
        fighter = self._cast.pop(seat)
        self._form.removed.append(_Removed(seat=seat, fighter=fighter, was_a_player=was_a_player))
        self._form.seat = min(seat, len(self._cast) - 1)
        self._form.shelf = ShelfForm()
        self._draw()
        self._scroll_to(".removed", "center")

    def _bring_back(self, tap: Tap) -> None:
        if tap.value not in map(str, range(len(self._form.removed))):
            return
        self._check_room(1)
        removed = self._form.removed.pop(int(tap.value))
        seat = max(0, min(removed.seat, len(self._cast)))
        self._cast.insert(seat, removed.fighter)
        if removed.was_a_player and not self._players.name:
            self._players.choose(side_of(removed.fighter))
        self._open_sheet(seat)

    def _study(self, _: Tap) -> None:
        self._as_played()
        form = LabForm(builder=self._form.to_come_back_to(), campaign=self._form.campaign)
        ui.navigate.to(address("lab", form=form.pack(), draft=pack(self._encounter().to_data())))

    async def _start(self, _: Tap) -> None:
        options = self._form.start_options(self._as_played())
        room = await self._visit.hub.start(self._encounter(), None, self._form.campaign, **options)
        ui.navigate.to(f"/fight/{room.fight.id}")

    def _download(self, _: Tap) -> None:
        encounter = self._encounter()
        ui.download.content(dump_encounter(encounter), file_name(encounter.title, "toml"))


def _foes(encounter: Encounter) -> list[str]:
    players = encounter.players_side()
    if players is None:
        raise BadInput(_FOES_UNKNOWN)
    # By name, because a side may share its name with one of the players' fighters.
    return [sheet.name for sheet in encounter.sheets if sheet.side != players]


def _way_back(place: int, removed: _Removed) -> Node:
    text = f"Bring back {name_of(removed.fighter)}"
    return tap("btn.quiet", "bring-back", str(place), icon("undo"), text)


def _fresh(system: System) -> Draft:
    """Two fighters who can already fight, to be made over."""
    draft = tomllib.loads(starter(system))
    for table, name in zip(draft["fighter"], ("Hero", "Rival"), strict=False):
        table["name"] = name
        table.pop("targeting", None)
        table.pop("notes", None)
    return draft


def _bar(system: System) -> Node:
    return bar(
        "Build an encounter",
        system.title,
        tool("download", "", "download", "Download"),
        tool("lab", "", "insights", "Odds"),
        tap("btn.primary", "start", "", "Play"),
    )
