"""The dialog that brings characters in from a file or from pasted text."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator
from copy import deepcopy
from typing import Any

from nicegui import background_tasks, ui
from pydantic import Field

from mindfray.core import Power, Sheet, System
from mindfray.core.errors import BadInput, MindfrayError
from mindfray.files import Imported, import_characters
from mindfray.files.changes import split_changes
from mindfray.files.characters.raw import spoken
from mindfray.files.respell import ALL, respell_fighter
from mindfray.files.shapes import shapes
from mindfray.files.text import shown
from mindfray.nodes import Child, Node, h
from mindfray.referee.encounter import sheet_data
from mindfray.web.drafts import Form
from mindfray.web.faults import in_thread
from mindfray.web.pages import fields
from mindfray.web.pages.markup import Region, icon, tap
from mindfray.web.pages.sheets import problem, sheet_form
from mindfray.web.pages.shelf import ShelfForm
from mindfray.web.pages.visit import Tap, Visit

_FILES = "An Anathema save, a Foundry actor, a CSV or XLSX roster, or a stat block."
_OVERRIDES = "Traits that the file lacks or has wrong, as TRAIT=VALUE, with commas between them"
_CAUTION = "Check these, since they can change the odds"
_CAUTION_FOR_AN_UPDATE = "Check these. What is taken by default is only for a newcomer"
_TYPING = 0.3
"""How long a pause in typing is, in seconds."""
_LARGEST_KEPT = 400_000
"""A file of more bytes than this is not kept in an address, and must be chosen again."""
_SCROLL_TO = "setTimeout(() => document.getElementById('{}')?.scrollIntoView(), 100)"
_BEFORE_NEXT_KEY = re.compile(r"[,;](?=[^,;=]*=)")


class ImportForm(Form):
    is_open: bool = False
    pasted: str = ""
    side: str | None = None
    overrides: str = ""
    corrections: dict[int, dict[str, Any]] = Field(default_factory=dict)
    """What the GM has changed in each fighter that was read, by its place among them."""
    filename: str = ""
    """The file that is read in place of the pasted text, if there is one."""
    file: bytes | None = b""
    """None if it was too large to keep."""
    asked: bool = False
    """Whether a reading has been asked for. From then on it follows the form."""

    def choose(self, data: bytes, filename: str) -> None:
        fits = len(data) <= _LARGEST_KEPT
        self.file = data if fits else None
        self.filename = filename
        self.asked = True

    def empty(self) -> None:
        for key, field in ImportForm.model_fields.items():
            setattr(self, key, field.get_default(call_default_factory=True))


class Importer:
    """Shows what was read and assumed, and lets the GM correct it, before anybody is added."""

    def __init__(
        self,
        visit: Visit,
        system: System,
        side: str,
        add: Callable[[list[Sheet]], Awaitable[None]],
        form: ImportForm,
        keep: Callable[[], Node | None],
        verb: str = "",
        foresee: Callable[[list[Sheet]], Awaitable[Child]] | None = None,
    ) -> None:
        """It edits `form` in place, so that it can be opened again as it was.

        `keep` is called after each change. It saves the form, or gives a bookmark that holds it.
        `verb` is for the last button, if the sheets are not to be added, and `foresee` says what
        they would then change.
        """
        self._visit = visit
        self._system = system
        self._add = add
        self._form = form
        self._keep = keep
        self._verb, self._foresee = verb, foresee
        self._caution = _CAUTION_FOR_AN_UPDATE if foresee else _CAUTION
        self._usual_side = side
        self._file = form.file
        self._found: list[Imported] = []
        self._reading: asyncio.Task[None] | None = None
        form.is_open = True
        with visit.dialog("Import characters", "broad") as self._dialog:
            self._bookmark = visit.region().props("hidden")
            visit.uploader("characters", self._choose)
            choose = tap("btn", "upload", "characters", icon("upload_file"), "Choose a file")
            visit.region(h(".buttons", choose, h("p.hint.grow", _FILES)))
            fields.text("Or paste a stat block", form.pasted, self._paste, lines=4)
            fields.text("Overrides", form.overrides, self._set_overrides, _OVERRIDES)
            with ui.element().classes("fields"):
                fields.text("Side", self._side, self._set_side, "For those whose file gives none")
                visit.button("Read the text", self._read_text)
            self._account = visit.region(actions={"correct": self._correct}).classes("stack")
            self._editor = ui.element().classes("stack correcting")
            self._footer = visit.region(actions={"add": lambda _: self._accept()})
            self._footer.style("display: contents")  # So that its footer sticks to the dialog.
        self._dialog.props("no-backdrop-dismiss no-route-dismiss").on_value_change(self._closed)
        self._read_afresh()

    @property
    def _side(self) -> str:
        return self._usual_side if self._form.side is None else self._form.side

    def _changed(self) -> None:
        self._bookmark.show(self._keep())

    async def _choose(self, data: bytes, filename: str) -> None:
        self._file = data
        self._form.choose(data, filename)
        self._drop_corrections()
        self._read_afresh()

    def _paste(self, text: str) -> None:
        self._form.pasted = text
        self._drop_corrections()
        self._drop_file()
        self._read_afresh(_TYPING)

    def _read_text(self) -> None:
        self._form.asked = True
        self._drop_file()
        self._read_afresh()

    def _drop_file(self) -> None:
        if self._form.filename:
            self._drop_corrections()
        self._form.filename = ""
        self._form.file = self._file = b""

    def _set_side(self, side: str) -> None:
        self._form.side = side
        self._read_afresh(_TYPING)

    def _set_overrides(self, overrides: str) -> None:
        if _name_in(overrides) != _name_in(self._form.overrides):
            self._drop_corrections()  # It picks another fighter.
        self._form.overrides = overrides
        self._editor.clear()
        self._read_afresh(_TYPING)

    def _drop_corrections(self) -> None:
        self._form.corrections = {}
        self._editor.clear()

    def _correct(self, tapped: Tap) -> None:
        """Open one fighter's sheet. Whatever is changed there is laid over each later reading."""
        place = int(tapped.value) if tapped.value.isdecimal() else len(self._found)
        if place >= len(self._found):
            return
        sheet = self._found[place].sheet
        table = sheet_data(sheet)
        before = deepcopy(table)

        def changed() -> None:
            self._form.corrections.setdefault(place, {}).update(_changes(sheet, before, table))
            before.clear()
            before.update(deepcopy(table))
            self._read_afresh(_TYPING, keep_account=True)

        with self._editor.clear():
            Region(h("h3", f"Correct {sheet.name}"))
            sheet_form(self._system, table, {}, changed, (self._visit, ShelfForm()))
        self._changed()
        self._editor.client.run_javascript(_SCROLL_TO.format(self._editor.html_id))

    def _read_afresh(self, delay: float = 0, *, keep_account: bool = False) -> None:
        """The old reading goes at once, so that it can't be added."""
        self._stop_reading()
        self._found = []
        self._footer.show()
        if not keep_account:
            self._account.show()
        if self._form.asked:
            self._reading = background_tasks.create(self._read(delay))
        self._changed()

    def _stop_reading(self) -> None:
        if self._reading:
            self._reading.cancel()

    async def _read(self, delay: float) -> None:
        await asyncio.sleep(delay)
        try:
            found = await in_thread(self._characters)
            outlook = self._foresee and await self._foresee([each.sheet for each in found])
        except MindfrayError as error:
            self._footer.show(h("footer", problem(error)))
        else:
            self._found = found
            self._account.show(
                outlook,
                [
                    _account(each, place, self._form.corrections.get(place, {}), self._caution)
                    for place, each in enumerate(self._found)
                ],
            )
            self._footer.show(_adding(found, self._verb))

    def _characters(self) -> list[Imported]:
        form = self._form
        if self._file is None:
            raise BadInput(f"{shown(form.filename)} was too large to keep here. Choose it again.")
        return import_characters(
            self._file if form.filename else form.pasted.encode(errors="replace"),
            form.filename or "Pasted",
            self._system,
            side=self._side,
            overrides=_read_overrides(form.overrides),
            corrections={
                place: respell_fighter(self._system, table)
                for place, table in form.corrections.items()
            },
        )

    async def _accept(self) -> None:
        found = self._found
        if not found:
            return
        self._found = []
        try:
            await self._add([each.sheet for each in found])
        except MindfrayError:
            self._found = found
            raise
        self._form.empty()
        self._dialog.close()

    def _closed(self) -> None:
        self._stop_reading()
        self._form.is_open = False
        self._changed()


def _read_overrides(text: str) -> dict[str, str]:
    return dict(split_changes(filter(str.strip, _BEFORE_NEXT_KEY.split(text.strip(",; ")))))


def _name_in(overrides: str) -> list[str]:
    return re.findall(r"(?i)\bname *=([^,;]*)", overrides)


def _changes(sheet: Sheet, before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """A field that is cleared must still beat the file. It takes its default."""
    model = type(sheet)
    cleared: dict[str, Any] = {
        key: fields.default_of(model.model_fields[key]) for key in before.keys() - after.keys()
    }
    return cleared | {key: deepcopy(after[key]) for key in after if after[key] != before.get(key)}


def _adding(found: list[Imported], verb: str) -> Child:
    names = found[0].sheet.name if len(found) == 1 else f"{len(found)} fighters"
    return h("footer", tap("btn.primary", "add", "", verb or f"Add {names}"))


def _warnings(each: Imported, caution: str) -> Node:
    return h(
        ".callout.warnings",
        h("strong", icon("warning"), caution),
        h("ul", (h("li", warning) for warning in each.warnings)),
        role="status",
    )


def _corrected(sheet: Sheet, key: str, value: Any) -> str:
    shape = shapes(type(sheet)).get(key)
    if shape and shape.is_all_if_unset and value is None:
        return f"{key} {ALL}"
    if shape and shape.items and shape.items.model is Power:
        return f"{key} {spoken([power.name for power in sheet.powers])}"
    return f"{key} {spoken(value)}"


def _account(each: Imported, place: int, corrections: dict[str, Any], caution: str) -> Node:
    def parts() -> Iterator[Node]:
        for label, phrases in (
            ("Read", each.read),
            ("Ignored", each.ignored),
            ("Defaulted", each.defaulted),
        ):
            yield h("dt", label)
            yield h("dd", ", ".join(phrases) or "nothing")
        if corrections:
            yield h("dt", "Corrected")
            yield h("dd", ", ".join(_corrected(each.sheet, *pair) for pair in corrections.items()))

    return h(
        "section.account",
        h("h3", each.sheet.name, h("small", f"{each.sheet.side} · {each.source}")),
        _warnings(each, caution) if each.warnings else None,
        h("dl", parts()),
        tap("btn", "correct", str(place), icon("edit"), f"Correct {each.sheet.name}"),
    )
