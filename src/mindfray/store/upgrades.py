"""Run a system's upgrades on what an earlier version of it saved."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from mindfray.core import System, Upgrade
from mindfray.core.errors import BadInput
from mindfray.core.upgrades import Saved
from mindfray.store.records import Beginning


def beginning(system: System, old: Beginning) -> Beginning:
    for upgrade in _since(system, old.version):
        tables = old.encounter
        sheets = [_run(upgrade, "sheet", sheet) for sheet in tables["fighter"]]
        old = old.but(
            encounter=_with_settings(upgrade, tables) | {"fighter": sheets},
            written=_written(old.written, tables["fighter"], sheets),
            defaults=_defaults(upgrade, old.defaults, tables["fighter"][0]),
        )
    return old


def position(system: System, old: dict[str, Any], version: int) -> dict[str, Any]:
    for upgrade in _since(system, version):
        before = [fighter["sheet"] for fighter in old["fighters"]]
        sheets = [_run(upgrade, "sheet", sheet) for sheet in before]
        fighters = [
            _run(upgrade, "state", fighter | {"sheet": sheet}) | {"sheet": sheet}
            for fighter, sheet in zip(old["fighters"], sheets, strict=True)
        ]
        old = old | {"fighters": fighters, "written": _written(old["written"], before, sheets)}
    return old


def terms(system: System, old: dict[str, Any], version: int) -> dict[str, Any]:
    for upgrade in _since(system, version):
        old = _with_settings(upgrade, old)
    return old


def _with_settings(upgrade: Upgrade, tables: dict[str, Any]) -> dict[str, Any]:
    parts = ("rulings", "scene", "figures")
    return tables | {key: _run(upgrade, key, tables.get(key, {})) for key in parts}


def _since(system: System, version: int) -> Sequence[Upgrade]:
    if version > system.version:
        raise BadInput(
            f"It was saved by version {version} of the system '{system.id}', which is newer than "
            f"the version here, {system.version}. Install the newer one."
        )
    return system.upgrades[version - 1 :]


def _run(upgrade: Upgrade, part: str, saved: Saved) -> Saved:
    change = getattr(upgrade, part)
    if change is dict:
        return saved
    try:
        return dict(change(deepcopy(saved)))
    except Exception as error:  # It may be another package's code.
        raise BadInput(f"Its system's upgrade of the {part} failed: {error!r}.") from error


def _written(written: list[list[str]], before: list[Saved], after: list[Saved]) -> list[list[str]]:
    """A key that an upgrade brings counts as written."""
    return [
        [key for key in new if key in keys or key not in old]
        for keys, old, new in zip(written, before, after, strict=True)
    ]


def _defaults(upgrade: Upgrade, defaults: dict[str, Any], sample: Saved) -> dict[str, Any]:
    """An upgrade takes whole sheets, so a fighter lends the keys that have no default."""
    values = defaults.get("values")
    if not values:
        return defaults
    lent = {key: value for key, value in sample.items() if key not in values}
    blank = _run(upgrade, "sheet", lent | values)
    return defaults | {"values": {key: blank[key] for key in blank if key not in lent}}
