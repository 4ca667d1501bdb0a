"""Find the file, example or saved fight that an argument names."""

import os
from pathlib import Path

from mindfray.api import BadInput, Encounter, Fight, NotFound, Store, load
from mindfray.cli.screen import complain
from mindfray.core.errors import did_you_mean
from mindfray.files import Imported, examples, load_encounter
from mindfray.store.database import FILE_NAME, default_home


def find(source: str) -> Encounter | Fight:
    """A file if there is one, or else an example, or else a saved fight."""
    try:
        return load_encounter(source, on_import=_mention)
    except NotFound as error:
        is_a_path = os.path.exists(source) or Path(source).suffix  # noqa: PTH110
        if is_a_path or not (default_home() / FILE_NAME).exists():
            raise
        store = Store()
        try:
            return Fight(store, source)
        except NotFound:
            if hint := did_you_mean(source, [*examples(), *(saved.id for saved in store.fights())]):
                raise NotFound(
                    f"There is no file, example or saved fight called {source!r}.{hint}"
                ) from None
            raise error from None


def changed(source: str, changes: list[str] | None) -> Encounter:
    """The encounter that a source names or began with, after any `--set`."""
    return _apply(find(source), changes or [])


def as_it_stands(source: str, changes: list[str] | None) -> Encounter | Fight:
    """An encounter after any `--set`, or a saved fight where it is now."""
    found = find(source)
    if not changes:
        return found
    if isinstance(found, Fight):
        raise BadInput(f"--set can't change the saved fight {found.id}. Use 'set' at its prompt.")
    return _apply(found, changes)


def _apply(found: Encounter | Fight, changes: list[str]) -> Encounter:
    from mindfray.odds.lab.vary import read_changes

    return load(found, read_changes(changes))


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
