"""A fighter's sheet as a form with its derived figures."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import html, ui

from mindfray.core import Fighter, Settings, Sheet, System, limits
from mindfray.core.errors import MindfrayError
from mindfray.files import tidy_sheet
from mindfray.files.respell import respell_table
from mindfray.files.shapes import extra
from mindfray.library.library import Library
from mindfray.nodes import Child, Node, h
from mindfray.referee.encounter import TARGETINGS, Answerer, Encounter, sheet_data
from mindfray.referee.validation import validated
from mindfray.text import in_words
from mindfray.web.pages import fields
from mindfray.web.pages.markup import Region, icon, spoken, without_paths
from mindfray.web.pages.picking import POWERS, Picker
from mindfray.web.pages.power_form import BLANK, PowerForm, read_power
from mindfray.web.pages.power_text import about_power
from mindfray.web.pages.shelf import Kept, Kind, Shelf, ShelfForm, Table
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


def own_sheet(encounter: Encounter, fighter: Fighter[Any]) -> Node:
    """For its player, and so without the GM's notes."""
    traits = {key: in_words(value) for key, value in fighter.sheet.traits().items() if value}
    return h(
        "section.panel.stack",
        h("h2.eyebrow", "Your sheet"),
        figures(encounter.system.derived(Answerer(encounter), fighter.sheet)),
        h(
            "dl.figures",
            (h("", h("dt", spoken(key)), h("dd", text)) for key, text in traits.items()),
        ),
    )


def problem(error: Exception) -> Node:
    return h("p.problem", icon("error_outline"), without_paths(str(error)), role="alert")


def sheet_form(
    system: System,
    table: dict[str, Any],
    settings: Mapping[str, Any],
    changed: Callable[[], object],
    powers: tuple[Visit, ShelfForm] | None = None,
) -> None:
    """Edits `table` in place. `settings` has the rulings, scene and figures to derive it under.

    With `powers`, the page and the state of their list, it edits those too.
    """

    def update() -> None:
        if shelf:
            shelf.refresh()
        derive()

    def derive() -> None:
        derived.show(_derived(system, table, settings))
        changed()

    def put(key: str, value: str) -> None:
        table[key] = value
        if key in ("targeting", "public_name") and not value.strip():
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
    shelf = None
    if system.powers and powers:
        visit, form = powers
        describe, draw = partial(_powers, system, table), partial(PowerForm, system, form.aside)
        kind = Kind("power", "powers", limits.POWERS, BLANK, describe, draw, _kept(visit, system))
        with html.details().classes("group").props("open"):
            html.summary("Powers")
            shelf = Shelf(visit, kind, table, form, derive)
    with html.details().classes("group"):
        html.summary("Tactic and notes")
        tactics = {name: spoken(name) for name in system.tactic_names}
        tactic = table.get("tactic", "smart")
        about = Sheet.model_fields["tactic"].description or ""
        with ui.element().classes("fields"):
            fields.select("Tactic", tactics, tactic, partial(put, "tactic"), about)
            text_field("targeting", f"{', '.join(TARGETINGS)} or a foe's name")
        text_field("public_name", "What other sides and posts call this fighter, if not by name")
        text_field("notes", "For the GM's eyes only", lines=3)


def _kept(visit: Visit, system: System) -> Kept:
    def keep(table: Table) -> None:
        item = Library(visit.hub.store).keep_power(system, read_power(system, table))
        visit.say(f"{item.title} is kept in the library.")

    return Kept(keep, lambda put: Picker(visit, system, POWERS, lambda use: put(use.table)))


def _groups(system: System) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, field in system.sheet.model_fields.items():
        if key not in Sheet.model_fields:
            groups.setdefault(extra(field, "group") or "Traits", []).append(key)
    return groups


def _derived(system: System, table: Mapping[str, Any], settings: Mapping[str, Any]) -> Node:
    try:
        sheet = tidy_sheet(system, table)
        encounter = Encounter(
            system,
            (sheet,),
            settings_in(settings, "rulings", system.rulings),
            settings_in(settings, "scene", system.scene),
            figures=settings_in(settings, "figures", system.figures),
        )
        return figures(system.derived(Answerer(encounter), sheet))
    except MindfrayError as error:
        return problem(error)


def settings_in(draft: Mapping[str, Any], key: str, model: type[Settings]) -> Settings:
    return validated(model, respell_table(model, draft.get(key, {})), key)


def _powers(system: System, table: Table) -> list[Child | MindfrayError]:
    """What each of a sheet's powers comes to, or what is wrong with it."""
    powers = table.get("powers", [])
    abouts: list[Child | MindfrayError] = []
    for power in powers:
        try:
            abouts.append(about_power(read_power(system, power)))
        except MindfrayError as error:
            abouts.append(error)
    sound = [place for place, about in enumerate(abouts) if not isinstance(about, MindfrayError)]

    def fault_with(first: int) -> MindfrayError | None:
        try:
            tidy_sheet(system, table | {"powers": [powers[place] for place in sound[:first]]})
        except MindfrayError as error:
            return error
        return None

    # Some faults are between powers, as when two share a name. They are laid on the later one.
    if fault_with(len(sound)) and not fault_with(0):
        spoilt = bisect_left(range(len(sound)), True, key=lambda first: bool(fault_with(first)))
        abouts[sound[spoilt - 1]] = fault_with(spoilt)
    return abouts
