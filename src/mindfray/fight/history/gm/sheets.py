"""A sheet that the GM changes in mid-fight, and the state that was derived from it."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from mindfray.core import Fighter, Sheet
from mindfray.core.fighter import Signed
from mindfray.fight.history.gm.state import is_declared
from mindfray.fight.language.parse import Context
from mindfray.files import tidy_sheet
from mindfray.files.encounters import agree_on_names
from mindfray.referee.encounter import Answerer, sheet_data


def among_the_cast(context: Context, table: Mapping[str, Any]) -> Sheet:
    """A sheet whose side and target are spelt as this fight spells them."""
    own = sheet_data(tidy_sheet(context.system, table))
    others = [{"name": each.name, "side": each.side} for each in context.position.fighters]
    agree_on_names({}, [*others, own])
    return tidy_sheet(context.system, own)


def with_sheet(ask: Answerer, fighter: Fighter[Any], sheet: Sheet) -> Fighter[Any]:
    """Whatever the two sheets would start a fighter with differently changes too.

    If a track's maximum has moved, what was lost from it stays lost. Otherwise the sheet has
    said where a number now stands.
    """
    system = ask.encounter.system
    changed = fighter.but(sheet=sheet)
    keep_losses = _maxima(ask, changed) != _maxima(ask, fighter)
    old_start, new_start = system.enter(ask, fighter.sheet), system.enter(ask, sheet)
    for key in (each.name for each in fields(fighter) if each.name not in ("sheet", "out")):
        now, old, new = (getattr(each, key) for each in (fighter, old_start, new_start))
        if old == new:
            continue
        value = _carried_over(now, old, new)
        if keep_losses and type(now) is type(old) is type(new) is int:
            value = now + new - old
            if not is_declared(system, key, Signed):
                value = max(value, min(0, new))
        changed = changed.but(**{key: value})
    return changed


def _maxima(ask: Answerer, fighter: Fighter[Any]) -> list[int]:
    return [track.most for track in ask.encounter.system.status(ask, fighter).tracks]


def _carried_over(now: Any, old: Any, new: Any) -> Any:
    """The new starting value. A set, or a row of counts, keeps what the fight has added to it."""
    if all(isinstance(each, frozenset) for each in (now, old, new)):
        return (now - old) | (new - (old - now))
    if all(map(_is_counts, (now, old, new))) and len(now) == len(old) == len(new):
        return tuple(max(0, a + c - b) for a, b, c in zip(now, old, new, strict=True))
    return new


def _is_counts(value: Any) -> bool:
    return type(value) is tuple and all(type(each) is int for each in value)
