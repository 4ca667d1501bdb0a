"""The GM's dialog for bringing in a fighter."""

import json
from typing import Any

from nicegui import ui

from mindfray.core import Sheet, limits
from mindfray.fight.history.gm.cast import join_line
from mindfray.fight.language.words import clean
from mindfray.files import tidy_sheet
from mindfray.files.copies import copies
from mindfray.library.reuse import Use
from mindfray.nodes import Node
from mindfray.referee.encounter import check_cast, sheet_data
from mindfray.web.hub import Room
from mindfray.web.pages import fields
from mindfray.web.pages.compose import LineForm
from mindfray.web.pages.importer import Importer, ImportForm
from mindfray.web.pages.markup import bookmark
from mindfray.web.pages.picking import FIGHTERS, Picker
from mindfray.web.pages.sheets import blank_fighter, sheet_form
from mindfray.web.pages.shelf import ShelfForm
from mindfray.web.pages.visit import Visit


class JoinForm:
    """A latecomer: typed in, copied from somebody here, from the library or imported."""

    def __init__(
        self,
        visit: Visit,
        room: Room,
        table: dict[str, Any] | None = None,
        hidden: bool = False,
        importing: str = "",
        powers: str = "",
        count: int = 1,
    ) -> None:
        self._visit = visit
        self._room = room
        self._system = room.fight.encounter.system
        position = room.fight.position
        self._sheets = {fighter.name: fighter.sheet for fighter in position.fighters}
        self._players = room.fight.encounter.players_side(position.sides)
        others = [side for side in position.sides if side != self._players]
        side = others[-1] if others else position.sides[0]
        self._count = count
        self._hidden = hidden
        self._powers = ShelfForm.unpack(powers)
        self._table = table or blank_fighter(self._system, "Newcomer", side)
        if importing:
            self._open_import(ImportForm.unpack(importing))
            return
        names = {name: name for name in self._sheets}
        with visit.dialog("Add a fighter", "broad") as self._dialog:
            with ui.element().classes("fields"):
                fields.select("Start from a copy of", names, None, self._copy)
                visit.button("Import instead…", self._import)
                visit.button("From the library…", self._pick)
                fields.number("How many", count, self._set_count, 1, limits.FIGHTERS)
                if not room.fight.table.camp:
                    fields.flag("Arrives hidden", hidden, self._hide, "Players are told nothing")
            self._editor = ui.element().classes("stack")
            verb = "Join the party" if room.fight.table.camp else "Join the fight"
            self._form = LineForm(visit, room, self._dialog, verb, self._line, None)
        self._draw()

    def _line(self) -> str:
        sheet = tidy_sheet(self._system, self._table)
        return join_line(sheet, hidden=self._hidden, count=self._count)

    def _draw(self) -> None:
        settings = self._room.fight.encounter.to_data()
        with self._editor.clear():
            powers = self._visit, self._powers
            sheet_form(self._system, self._table, settings, self._changed, powers)
        self._changed()

    def _changed(self) -> None:
        begun = {"table": self._table, "hidden": self._hidden, "powers": self._powers.pack()}
        self._form.reopen_with("join", json.dumps(begun | {"count": self._count}))

    def _set_count(self, count: int | None) -> None:
        self._count = count or 1
        self._changed()

    def _pick(self) -> None:
        async def bring_in(use: Use) -> None:
            line = use.line_in(self._room.fight, hidden=self._hidden)
            await self._room.do(self._visit.holder, line)
            self._dialog.close()

        Picker(self._visit, self._system, FIGHTERS, bring_in)

    def _hide(self, hidden: bool) -> None:
        self._hidden = hidden
        self._changed()

    def _copy(self, name: str) -> None:
        self._table = copies(sheet_data(self._sheets[name]), 1, self._sheets)[0]
        self._powers = ShelfForm()
        self._draw()

    def _import(self) -> None:
        self._dialog.close()
        self._open_import(ImportForm())

    def _open_import(self, form: ImportForm) -> None:
        def keep() -> Node:
            begun = {"table": self._table, "hidden": self._hidden, "importing": form.pack()}
            return bookmark("join", json.dumps(begun))

        side = str(self._table.get("side", ""))
        if self._players and not self._hidden:
            side = self._players
        Importer(self._visit, self._system, side, self._bring_in, form, keep)

    async def _bring_in(self, sheets: list[Sheet]) -> None:
        """Everyone is checked before anyone joins."""
        check_cast([*(fighter.sheet for fighter in self._room.fight.position.fighters), *sheets])
        for line in [clean(join_line(sheet, hidden=self._hidden)) for sheet in sheets]:
            await self._room.do(self._visit.holder, line)
