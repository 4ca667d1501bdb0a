"""The registry: our own systems, and those that other packages add through an entry point."""

import copyreg
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn

from mindfray.core import System
from mindfray.core.errors import BadInput, NotFound, did_you_mean, listed
from mindfray.referee.encounter import Encounter

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "mindfray.systems"
_BUILT_IN = ("mindscape", "dream", "supermen", "vers", "guild")
_SCRIPTS = ("__main__", "__mp_main__")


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


def installed(system_id: str) -> System | None:
    """What any process finds under this id, if anything."""
    try:
        return find_system(system_id)
    except NotFound:
        return None


def system_of(data: Mapping[str, Any]) -> System:
    """The system that an encounter's tables name, or hold."""
    if isinstance(given := data.get("system"), System):
        return given
    if not isinstance(data.get("system"), str):
        raise BadInput(f"The encounter needs a system: {listed(system_ids())}.")
    return find_system(data["system"])


def read_encounter(data: Mapping[str, Any]) -> Encounter:
    """The encounter in these tables, under the system that they name."""
    system = system_of(data)
    return Encounter.read(system, {**data, "system": system.id})


def _added() -> "dict[str, EntryPoint]":
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def _pickled(system: System) -> tuple[Callable[..., Any], tuple[str, ...]]:
    """A system holds lambdas, so it travels to a worker process as its id, or else its address."""
    if installed(system.id) is system:
        return find_system, (system.id,)
    return _unpickled, (system.id, *_address(system))


@lru_cache(maxsize=16)
def _address(system: System) -> tuple[str, str]:
    """A module and its name for the system. A script is the last resort."""
    for module in sorted(sys.modules, key=_SCRIPTS.__contains__):
        for name, value in list(getattr(sys.modules.get(module), "__dict__", {}).items()):
            if value is system:
                return module, name
    raise _out_of_reach(system.id)


def _unpickled(system_id: str, module: str, name: str) -> "System | _Absent":
    """A worker skips a script's main block, so there the name may hold something else."""
    found = None
    with suppress(ImportError):
        found = getattr(import_module(module), name, None)
    if isinstance(found, System) and found.id == system_id and found is not installed(system_id):
        return found
    return _Absent(system_id)


class _Absent:
    """Stands for a system that a worker lacks. To raise while unpickling would break the pool."""

    def __init__(self, system_id: str) -> None:
        self._id = system_id

    def __getattr__(self, _: str) -> NoReturn:
        raise _out_of_reach(self._id)


def _out_of_reach(system_id: str) -> BadInput:
    return BadInput(
        f"Another process can't find the system '{system_id}'. Give it a name at the top level of "
        "a module that the workers can import, or leave out the executor."
    )


copyreg.pickle(System, _pickled)
