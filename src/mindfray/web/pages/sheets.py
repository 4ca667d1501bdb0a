"""A fighter's sheet as a form with its derived figures, and characters from a file or text."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import html, ui

from mindfray.core import Sheet, System
from mindfray.core.errors import MindfrayError
from mindfray.files import Imported, import_characters, tidy_sheet
from mindfray.files.respell import respell_table
from mindfray.files.shapes import extra
from mindfray.referee.encounter import TARGETINGS, Answerer, Encounter, sheet_data
from mindfray.referee.validation import validated
from mindfray.web.pages import fields
from mindfray.web.pages.markup import Child, Node, Region, h, icon, spoken, tap
from mindfray.web.pages.visit import Visit


def blank_fighter(system: System, name: str, side: str) -> dict[str, Any]:
    """The keys' own examples: all that are required, and then as few others as make a sheet."""
    declared = system.sheet.model_fields
    samples = {key: field.examples[0] for key, field in declared.items() if field.examples}
    table = {key: samples[key] for key in samples if declared[key].is_required()}
    table |= {"name": name, "side": side}
    for key, sample in samples.items():
        with suppress(MindfrayError):
            return sheet_data(tidy_sheet(system, table))
        table.setdefault(key, sample)
    return table


def figures(values: Mapping[str, Any]) -> Node:
    shown = {
        key: f"{value:.2f}" if isinstance(value, float) else str(value)
        for key, value in values.items()
    }
    return h(
        "dl.tiles",
        (h("", h("dt", key.replace("_", " ")), h("dd", text)) for key, text in shown.items()),
    )


def problem(error: Exception) -> Node:
    return h("p.problem", icon("error_outline"), str(error), role="alert")


def sheet_form(
    system: System,
    table: dict[str, Any],
    settings: Mapping[str, Any],
    changed: Callable[[], object],
) -> None:
    """Edits `table` in place. Its figures are derived under the rulings and scene in `settings`."""

    def update() -> None:
        derived.show(_derived(system, table, settings))
        changed()

    def put(key: str, value: str) -> None:
        table[key] = value
        update()

    def text_field(key: str, hint: str = "", lines: int = 1) -> None:
        fields.text(spoken(key), table.get(key), partial(put, key), hint, lines=lines)

    derived = Region(_derived(system, table, settings)).classes("derived")
    with ui.element().classes("fields"):
        text_field("name")
        text_field("side", "Fighters on one side are allies")
    for group, keys in _groups(system).items():
        with html.details().classes("group").props("open"):
            html.summary(group)
            fields.table_form(system.sheet, table, update, keys)
    with html.details().classes("group"):
        html.summary("Tactic and notes")
        tactics = {name: spoken(name) for name in system.tactic_names}
        tactic = table.get("tactic", "smart")
        about = Sheet.model_fields["tactic"].description or ""
        with ui.element().classes("fields"):
            fields.select("Tactic", tactics, tactic, partial(put, "tactic"), about)
            text_field("targeting", f"{', '.join(TARGETINGS)} or a foe's name")
        text_field("notes", "For the GM's eyes only", lines=3)


def _groups(system: System) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, field in system.sheet.model_fields.items():
        if key not in Sheet.model_fields:
            groups.setdefault(extra(field, "group") or "Traits", []).append(key)
    return groups


def _derived(system: System, table: Mapping[str, Any], settings: Mapping[str, Any]) -> Node:
    try:
        sheet = tidy_sheet(system, table)
        rulings, scene = (
            validated(model, respell_table(model, settings.get(key, {})), key)
            for key, model in (("rulings", system.rulings), ("scene", system.scene))
        )
        return figures(system.derived(Answerer(Encounter(system, (sheet,), rulings, scene)), sheet))
    except MindfrayError as error:
        return problem(error)


class Importer:
    """Shows what was read, defaulted and ignored before anybody is added."""

    def __init__(
        self, visit: Visit, system: System, side: str, add: Callable[[list[Sheet]], Awaitable[None]]
    ) -> None:
        self._system = system
        self._side = side
        self._add = add
        self._pasted = ""
        self._source = (b"", "")
        self._found: list[Imported] = []
        with visit.dialog("Import characters", "broad") as self._dialog:
            visit.uploader("characters", self._read)
            visit.region(
                h(
                    ".buttons",
                    tap("btn", "upload", "characters", icon("upload_file"), "Choose a file"),
                    h(
                        "p.hint.grow",
                        "An Anathema save, a Foundry actor, a CSV or XLSX roster, or a stat block.",
                    ),
                )
            )
            fields.text(
                "Or paste a stat block", "", lambda text: setattr(self, "_pasted", text), lines=4
            )
            with ui.element().classes("fields"):
                fields.text("Side", side, self._set_side, "For those whose file gives none")
                visit.button(
                    "Read the text",
                    lambda: self._read(self._pasted.encode(errors="replace"), "Pasted"),
                )
            self._account = visit.region(actions={"add": lambda _: self._accept()}).classes("stack")

    async def _set_side(self, side: str) -> None:
        self._side = side
        if self._source[0]:
            await self._read(*self._source)

    async def _read(self, data: bytes, name: str) -> None:
        self._source = (data, name)
        self._found = []
        side = self._side
        try:
            found = await asyncio.to_thread(import_characters, data, name, self._system, side=side)
        except MindfrayError as error:
            shown: Child = problem(error)
            found = []
        else:
            names = found[0].sheet.name if len(found) == 1 else f"{len(found)} fighters"
            shown = [
                map(_account, found),
                h("footer", tap("btn.primary", "add", "", f"Add {names}")),
            ]
        if (self._source, self._side) == ((data, name), side):
            self._found = found
            self._account.show(shown)

    async def _accept(self) -> None:
        found, self._found = self._found, []
        if found:
            try:
                await self._add([each.sheet for each in found])
            except MindfrayError:
                self._found = found
                raise
            self._dialog.close()


def _account(each: Imported) -> Node:
    def parts() -> Iterator[Node]:
        for label, phrases in (
            ("Read", each.read),
            ("Ignored", each.ignored),
            ("Defaulted", each.defaulted),
        ):
            yield h("dt", label)
            yield h("dd", ", ".join(phrases) or "nothing")

    return h(
        "section.account",
        h("h3", each.sheet.name, h("small", f"{each.sheet.side} · {each.source}")),
        h("dl", parts()),
    )
