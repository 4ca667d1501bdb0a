"""Write a fight in the present format, and read it from any. The store and exports both use this.

What is read goes through the migrations from its format, and then through its system's upgrades.
docs/saves.md says how to add to either.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import ValidationError

from mindfray.core import System
from mindfray.core.errors import BadInput
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position
from mindfray.referee.saved import Defaults, written_keys
from mindfray.store import format_1, upgrades
from mindfray.store.records import Beginning, Entry, SavedEntry
from mindfray.store.sheets import SheetBook
from mindfray.systems import system_of


class Migration(NamedTuple):
    """From one format to the next."""

    beginning: Callable[[System, Beginning, dict[str, Any]], Beginning]
    """It is also given the position where the fight stood."""
    position: Callable[[System, dict[str, Any]], dict[str, Any]]


MIGRATIONS = [Migration(format_1.beginning, format_1.position)]
"""The first takes a fight from format 1 to 2. Never edit one that has been released."""


def current() -> int:
    return 1 + len(MIGRATIONS)


def check_known(format: int) -> None:
    if format > current():
        raise BadInput(
            f"This fight is in format {format}, from a newer Mindfray. "
            f"This one reads up to {current()}."
        )


def write_beginning(encounter: Encounter, seed: int) -> Beginning:
    defaults = encounter.defaults or Defaults.of(encounter.system.sheet)
    return Beginning(
        format=current(),
        version=encounter.system.version,
        encounter=encounter.to_saved(),
        written=[written_keys(sheet) for sheet in encounter.sheets],
        defaults=defaults.model_dump(exclude_defaults=True),
        seed=str(seed),
    )


def read_beginning(
    beginning: Beginning, last_position: dict[str, Any], system: System | None = None
) -> Encounter:
    """Under `system`, or else the one that its tables give."""
    check_known(beginning.format)
    system = system or system_of(beginning.encounter)
    beginning = beginning.but(encounter=beginning.encounter | {"system": system.id})
    whole = _is_whole(system, beginning.format)
    for migration in MIGRATIONS[beginning.format - 1 :]:
        beginning = migration.beginning(system, beginning, last_position)
    beginning = upgrades.beginning(system, beginning)
    encounter = Encounter.from_saved(system, beginning.encounter, beginning.written, whole=whole)
    defaults = Defaults.model_validate(beginning.defaults) if whole else None
    return replace(encounter, defaults=defaults)


def read_entry(system: System, saved: SavedEntry, sheets: SheetBook) -> Entry:
    check_known(saved.format)
    entry = Entry.model_validate(saved.body)
    position = entry.position if saved.format == 1 else sheets.put_into(entry.position)
    for migration in MIGRATIONS[saved.format - 1 :]:
        position = migration.position(system, position)
    position = upgrades.position(system, position, saved.version)
    if not _is_whole(system, saved.format):
        position = Position.from_data(system, position, whole=False).to_data()
    if entry.table.terms:
        terms = upgrades.terms(system, entry.table.terms, saved.version)
        entry = entry.but(table=entry.table.but(terms=terms))
    return entry.but(position=position)


def _is_whole(system: System, format: int) -> bool:
    """Today's defaults stand in only for those that nobody recorded: a plug-in's, in format 1."""
    return format > 1 or format_1.defaults(system) is not None


@contextmanager
def explaining() -> Iterator[None]:
    """Data of the wrong shape can fail anywhere in the reading."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise BadInput(f"It is damaged at {place}: {fault['msg']}.") from None
    except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError) as error:
        raise BadInput(f"It is damaged: {error!r}.") from None
