"""The registry: our own systems, and those that other packages add through an entry point."""

import copyreg
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from mindfray.core import System
from mindfray.core.errors import BadInput, NotFound, did_you_mean, listed
from mindfray.referee.encounter import Encounter

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "mindfray.systems"
_BUILT_IN = ("mindscape", "dream", "supermen", "vers", "guild")


def system_ids() -> list[str]:
    return list(dict.fromkeys([*_BUILT_IN, *_added()]))


@cache
def find_system(system_id: str) -> System:
    """A system by its id. Only the one asked for is imported."""
    if system_id in _BUILT_IN:
        system: System = import_module(f"{__name__}.{system_id}").SYSTEM
        return system
    if system_id not in _added():
        known = system_ids()
        hint = did_you_mean(system_id, known)
        raise NotFound(f"Unknown system {system_id[:40]!r}: use {listed(known)}.{hint}")
    try:
        system = _added()[system_id].load()
    except Exception as error:
        raise BadInput(
            f"The package that adds the system '{system_id}' failed to load: {error}"
        ) from error
    if not isinstance(system, System) or system.id != system_id:
        raise BadInput(
            f"The entry point '{system_id}' must name a System whose id is '{system_id}'."
        )
    return system


def system_of(data: Mapping[str, Any]) -> System:
    """The system that an encounter's tables name."""
    if not isinstance(data.get("system"), str):
        raise BadInput(f"The encounter needs a system: {listed(system_ids())}.")
    return find_system(data["system"])


def read_encounter(data: Mapping[str, Any]) -> Encounter:
    """The encounter in these tables, under the system that they name."""
    return Encounter.read(system_of(data), data)


def _added() -> "dict[str, EntryPoint]":
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


# A system holds lambdas, so it travels to a worker process as its id.
copyreg.pickle(System, lambda system: (find_system, (system.id,)))
