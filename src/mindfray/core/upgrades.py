"""How a system brings a fight that an earlier version saved up to date."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Saved = dict[str, Any]
"""A table as it was saved: JSON values by key, with every default filled in."""


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """From one version of a system to the next.

    Each function is given a copy of one saved table, and returns it as the next version has it.
    """

    rulings: Callable[[Saved], Saved] = dict
    scene: Callable[[Saved], Saved] = dict
    figures: Callable[[Saved], Saved] = dict
    """One that a save lacks has today's value, so supply the old one when a default changes."""
    sheet: Callable[[Saved], Saved] = dict
    state: Callable[[Saved], Saved] = dict
    """A fighter's fields. `sheet` is among them, already upgraded, to be read and not changed."""


def renamed(**new_names: str) -> Callable[[Saved], Saved]:
    """For an `Upgrade`: `renamed(nerve="poise")` moves a value to its new key."""
    return lambda saved: {new_names.get(key, key): value for key, value in saved.items()}


def supplied(**values: Any) -> Callable[[Saved], Saved]:
    """For an `Upgrade`: `supplied(heckling=False)` gives a new key its value in old fights."""
    return lambda saved: values | saved
