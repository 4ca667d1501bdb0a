"""Find the file, example, saved fight or encounter of the library that an argument names."""

import os
from contextlib import suppress
from pathlib import Path

from mindfray.api import BadInput, Campaign, Encounter, Fight, Library, NotFound, Store, load
from mindfray.cli.screen import complain
from mindfray.core.errors import did_you_mean
from mindfray.files import Imported, examples, load_encounter
from mindfray.store.database import FILE_NAME, default_home


def find(source: str, campaign: str | None = None) -> Encounter | Fight:
    """With a campaign, it is an encounter that has that party for its players' side."""
    if campaign is None:
        return written(source)
    return Campaign(Store(), campaign).facing(for_a_party(source))


def for_a_party(source: str) -> Encounter:
    """An encounter that a campaign's party is to face, so that it needs only the foes."""
    found = written(source, opposed=False)
    if isinstance(found, Fight):
        raise BadInput(f"--campaign is for an encounter, and {found.id} has its fighters already.")
    return found


def written(source: str, *, opposed: bool = True) -> Encounter | Fight:
    """A file if there is one, or else an example, a saved fight or an encounter of the library."""
    try:
        return load_encounter(source, on_import=_mention, opposed=opposed)
    except NotFound as error:
        if os.path.exists(source) or not (default_home() / FILE_NAME).exists():  # noqa: PTH110
            raise
        if found := _stored(Store(), source, opposed):
            return found
        raise error from None


def changed(source: str, changes: list[str] | None, campaign: str | None = None) -> Encounter:
    """The encounter that a source names or began with, after any `--set`."""
    return with_changes(find(source, campaign), changes)


def as_it_stands(
    source: str, changes: list[str] | None, campaign: str | None = None
) -> Encounter | Fight:
    """An encounter after any `--set`, or a saved fight where it is now."""
    found = find(source, campaign)
    if not changes:
        return found
    if isinstance(found, Fight):
        raise BadInput(f"--set can't change the saved fight {found.id}. Use 'set' at its prompt.")
    return with_changes(found, changes)


def with_changes(found: Encounter | Fight, changes: list[str] | None) -> Encounter:
    from mindfray.odds.lab.vary import read_changes

    return load(found, read_changes(changes or []))


def _stored(store: Store, source: str, opposed: bool) -> Encounter | Fight | None:
    library = Library(store)
    with suppress(NotFound):
        source = store.find(source, even_deleted=True).id
    if item := store.item(source):
        if item.kind in ("fight", "campaign"):
            return Fight(store, item.id)
        return library.encounter(item.id, opposed=opposed)
    with suppress(NotFound):
        return library.encounter(source, opposed=opposed)
    with suppress(NotFound):
        return Fight(store, library.find(source, "fight").id)
    encounters = (each.title for each in library.search(kind="encounter"))
    known = [*examples(), *(saved.id for saved in store.fights()), *encounters]
    if not Path(source).suffix and (hint := did_you_mean(source, known)):
        raise NotFound(f"There is no file, example or saved fight called {source!r}.{hint}")
    return None


def _mention(imported: Imported) -> None:
    counts = (
        f"{len(imported.read)} read, {len(imported.defaulted)} defaulted, "
        f"{len(imported.ignored)} ignored"
    )
    origin = f"{imported.sheet.name} is from {imported.source}"
    complain(f"{origin}: {counts}. 'mindfray import' lists them.", "dim")
    for warning in imported.warnings:
        complain(f"WARNING: {imported.sheet.name}: {warning}", "bold yellow")
    if imported.warnings:
        complain("To correct these, type the keys beside its sheet in the encounter.", "yellow")
