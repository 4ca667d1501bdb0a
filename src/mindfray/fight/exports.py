"""A whole fight as JSON, and the checks that it must pass to come back."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import Field

from mindfray.core.errors import BadInput
from mindfray.fight.views import screen
from mindfray.fight.views.viewer import GM
from mindfray.fight.views.visibility import Sight
from mindfray.referee.encounter import Answerer, Encounter, check_cast
from mindfray.referee.position import Position
from mindfray.store import formats
from mindfray.store.fights import Store
from mindfray.store.records import Beginning, Entry, SavedEntry
from mindfray.store.sheets import SheetBook


class ExportedEntry(Entry):
    format: int | None = Field(None, ge=1)
    version: int | None = Field(None, ge=1)
    """These two are given only where they are not the export's own."""


class Export(Beginning):
    sheets: dict[str, dict[str, Any]] = Field(default_factory=dict)
    log: list[ExportedEntry] = Field(min_length=1)
    undone: list[ExportedEntry] = Field(default_factory=list)

    def to_data(self) -> dict[str, Any]:
        """Without the keys that say nothing, so that a format 1 fight has only format 1's."""
        data = self.model_dump(mode="json")
        for entry in (*data["log"], *data["undone"]):
            for key in ("format", "version"):
                if entry[key] is None:
                    del entry[key]
            for key in ("ahead", "corrections"):
                if not entry[key]:
                    del entry[key]
            if entry["question"] and not entry["question"]["request"]:
                del entry["question"]["request"]
        if self.format == 1 and not self.sheets:
            return {key: data[key] for key in ("format", "encounter", "seed", "log", "undone")}
        return data


class WholeFight(NamedTuple):
    encounter: Encounter
    seed: int
    entries: list[Entry]
    length: int
    """The number of entries that stand."""


def export_fight(store: Store, name: str, *, even_deleted: bool = False) -> dict[str, Any]:
    """An old fight is brought up to date if it can be. Any other is given just as it was saved."""
    with store.transaction():
        saved = store.find(name, even_deleted=even_deleted)
        entries = store.saved_entries(saved.id, 0, saved.length)
        entries += store.saved_entries(saved.id, saved.length)
        sheets = store.saved_sheets(saved.id, entries)
        beginning = store.saved_beginning(saved.id)
    export = _export(beginning, entries, sheets, saved.length)
    if beginning.format < formats.current():
        with suppress(BadInput), formats.explaining():
            export = _written(_read(export))
    return export.to_data()


def read_export(data: Any) -> WholeFight:
    """An export of any released format."""
    found = data.get("format") if isinstance(data, dict) else None
    if type(found) is not int or found < 1:
        raise BadInput("This is not an exported fight: it has no format number.")
    formats.check_known(found)
    try:
        with formats.explaining():
            return _read(Export.model_validate(data))
    except BadInput as error:
        raise type(error)(f"This export can't be restored. {error}") from None


def _export(
    beginning: Beginning, entries: Sequence[SavedEntry], sheets: SheetBook, length: int
) -> Export:
    exported = [
        ExportedEntry(
            **entry.body,
            format=None if entry.format == beginning.format else entry.format,
            version=None if entry.version == beginning.version else entry.version,
        )
        for entry in entries
    ]
    log, undone = exported[:length], exported[length:]
    return Export(**dict(beginning), sheets=sheets.by_key, log=log, undone=undone)


def _written(fight: WholeFight) -> Export:
    beginning, sheets = formats.write_beginning(fight.encounter, fight.seed), SheetBook()
    bodies = [dict(sheets.taken_from(entry)) for entry in fight.entries]
    entries = [SavedEntry(beginning.format, beginning.version, body) for body in bodies]
    return _export(beginning, entries, sheets, fight.length)


def _read(export: Export) -> WholeFight:
    """Every entry is tried, so that none can fail later in the store."""
    saved = [_saved(export, entry) for entry in (*export.log, *export.undone)]
    length = len(export.log)
    of_its_time = [entry for entry in saved[:length] if entry.format == export.format]
    encounter = formats.read_beginning(export, of_its_time[-1].body["position"])
    sheets = SheetBook(export.sheets)
    entries = [_tried(encounter, formats.read_entry(encounter.system, e, sheets)) for e in saved]
    return WholeFight(encounter, int(export.seed), entries, length)


def _saved(export: Export, entry: ExportedEntry) -> SavedEntry:
    body = {key: getattr(entry, key) for key in Entry.model_fields}
    return SavedEntry(entry.format or export.format, entry.version or export.version, body)


def _tried(encounter: Encounter, entry: Entry) -> Entry:
    position = Position.from_data(encounter.system, entry.position)
    check_cast([fighter.sheet for fighter in position.fighters])
    if entry.table.terms:
        encounter = encounter.under(entry.table.terms)
    sight = Sight(encounter, position, entry.table, GM)
    screen.view(Answerer(encounter), position, [entry], sight, fight="", revision=0)
    return entry
