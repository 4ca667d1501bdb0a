"""Fit a fighter's state to another sheet, or to other rulings, without undoing their harm."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from mindfray.core import Fighter, Sheet, Signed
from mindfray.referee.annotations import is_declared
from mindfray.referee.encounter import Answerer, Encounter


def entering(ask: Answerer, sheet: Sheet) -> Fighter[Any]:
    """The fighter as they come to this encounter: fresh, unless they are one of its arrivals."""
    for arrival in ask.encounter.arrivals:
        if arrival.name == sheet.name:
            return with_sheet(ask, arrival, sheet)
    fresh: Fighter[Any] = ask.encounter.system.enter(ask, sheet)
    return fresh


def moved(fighter: Fighter[Any], old: Encounter, new: Encounter) -> Fighter[Any]:
    """From one encounter's rulings, figures and scene to another's."""
    return _refitted(Answerer(old), Answerer(new), fighter, fighter.sheet)


def with_sheet(ask: Answerer, fighter: Fighter[Any], sheet: Sheet) -> Fighter[Any]:
    """Whatever the two sheets would start a fighter with differently changes too.

    If a track's maximum has moved, what was lost from it stays lost. Otherwise the sheet has
    said where a number now stands.
    """
    return _refitted(ask, ask, fighter, sheet)


def with_newer_sheet(ask: Answerer, fighter: Fighter[Any], sheet: Sheet) -> Fighter[Any]:
    """The same, but what lasts moves only with a maximum, whatever harm the sheet has noted."""
    system = ask.encounter.system
    old_start, new_start = system.enter(ask, fighter.sheet), system.enter(ask, sheet)
    before, after = _maxima(ask, old_start), _maxima(ask, new_start)
    growths = {most - before.get(name, 0) for name, most in after.items()}
    changed = fighter.but(sheet=sheet)
    for key, old, new in _differences(old_start, new_start):
        if system.lasting is not None and key not in system.lasting:
            changed = changed.but(**{key: new})
        elif type(old) is type(new) is int and new - old in growths:
            changed = _shifted(ask, changed, key, old, new)
    return changed


def _refitted(was: Answerer, ask: Answerer, fighter: Fighter[Any], sheet: Sheet) -> Fighter[Any]:
    enter = ask.encounter.system.enter
    changed = fighter.but(sheet=sheet)
    differences = list(_differences(enter(was, fighter.sheet), enter(ask, sheet)))
    keep_losses = differences and _maxima(ask, changed) != _maxima(was, fighter)
    for key, old, new in differences:
        now = getattr(fighter, key)
        if keep_losses and type(now) is type(old) is type(new) is int:
            changed = _shifted(ask, changed, key, old, new)
        else:
            changed = changed.but(**{key: _carried_over(now, old, new)})
    return changed


def _differences(old: Fighter[Any], new: Fighter[Any]) -> Iterator[tuple[str, Any, Any]]:
    for key in (each.name for each in fields(old) if each.name not in ("sheet", "out")):
        if getattr(old, key) != getattr(new, key):
            yield key, getattr(old, key), getattr(new, key)


def _shifted(ask: Answerer, fighter: Fighter[Any], key: str, old: int, new: int) -> Fighter[Any]:
    value = getattr(fighter, key) + new - old
    if not is_declared(ask.encounter.system, key, Signed):
        value = max(value, min(0, new))
    return fighter.but(**{key: value})


def _maxima(ask: Answerer, fighter: Fighter[Any]) -> dict[str, int]:
    return {track.name: track.most for track in ask.encounter.system.status(ask, fighter).tracks}


def _carried_over(now: Any, old: Any, new: Any) -> Any:
    """The new starting value. A set, or a row of counts, keeps what the fight has added to it."""
    if all(isinstance(each, frozenset) for each in (now, old, new)):
        return (now - old) | (new - (old - now))
    if all(map(_is_counts, (now, old, new))) and len(now) == len(old) == len(new):
        return tuple(max(0, a + c - b) for a, b, c in zip(now, old, new, strict=True))
    return new


def _is_counts(value: Any) -> bool:
    return type(value) is tuple and all(type(each) is int for each in value)
