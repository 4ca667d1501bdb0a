"""A fighter's sheet as a form with its derived figures."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import html, ui

from mindfray.core import Sheet, System
from mindfray.core.errors import MindfrayError
from mindfray.files import tidy_sheet
from mindfray.files.respell import respell_table
from mindfray.files.shapes import extra
from mindfray.referee.encounter import TARGETINGS, Answerer, Encounter, sheet_data
from mindfray.referee.validation import validated
from mindfray.web.pages import fields
from mindfray.web.pages.markup import Node, Region, h, icon, spoken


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
        if key == "targeting" and not value.strip():
            del table[key]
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
