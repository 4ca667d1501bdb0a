"""How a fighter stands, and how they differ from what they were, in the words of their card."""

from collections.abc import Iterator
from typing import Any

from mindfray.core import Fighter, Sheet, Status
from mindfray.files.respell import ALL
from mindfray.files.shapes import shapes
from mindfray.referee.encounter import Answerer
from mindfray.text import in_words


def standing(ask: Answerer, fighter: Fighter[Any], *, with_secrets: bool = True) -> list[str]:
    """Such as "Willpower 3/6" and "Valor ravished"."""
    card = ask.encounter.system.status(ask, fighter)
    tracks = (f"{track.name} {track.left}/{track.most}" for track in card.tracks)
    return [*filter(None, [fighter.out]), *tracks, *_remarks(card, with_secrets)]


def differences(
    ask: Answerer, old: Fighter[Any], new: Fighter[Any], *, with_secrets: bool = True
) -> Iterator[str]:
    """Such as "Willpower 6/6 → 3/6", "now Valor ravished" and "sheet's essence 2 → 3"."""
    before, after = (ask.encounter.system.status(ask, each) for each in (old, new))
    if old.name != new.name:
        yield f"now called {new.name}"
    if old.out != new.out:
        yield f"now {new.out}" if new.out else f"no longer {old.out}"
    yield from dict.fromkeys(_of_sheets(old.sheet, new.sheet))
    tracks = {track.name: track for track in before.tracks}
    for track in after.tracks:
        was = tracks.get(track.name, track._replace(left=track.most))
        if was != track:
            yield f"{track.name} {was.left}/{was.most} → {track.left}/{track.most}"
    had, has = _remarks(before, with_secrets), _remarks(after, with_secrets)
    yield from (f"now {remark}" for remark in has if remark not in had)
    yield from (f"no longer {remark}" for remark in had if remark not in has)


def _remarks(card: Status, with_secrets: bool) -> list[str]:
    return [*card.conditions, *card.private, *(card.secrets if with_secrets else ())]


def _of_sheets(old: Sheet, new: Sheet) -> Iterator[str]:
    before = _traits(old)
    for key, value in _traits(new).items():
        if value != before[key]:
            yield from _of_trait(f"sheet's {key.replace('_', ' ')}", before[key], value)
    powers = ([each.model_dump() for each in sheet.known_powers()] for sheet in (old, new))
    yield from _of_named_tables(*powers)


def _traits(sheet: Sheet) -> dict[str, Any]:
    unlimited = {key for key, shape in shapes(type(sheet)).items() if shape.is_all_if_unset}
    return {
        key: ALL if value is None and key in unlimited else value
        for key, value in sheet.traits().items()
    }


def _of_trait(trait: str, old: Any, new: Any) -> Iterator[str]:
    if _are_named_tables(old) and _are_named_tables(new):
        yield from _of_named_tables(old, new)
    else:
        yield f"{trait} {in_words(old)} → {in_words(new)}"


def _are_named_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(t, dict) and "name" in t for t in value)


def _of_named_tables(old: list[dict[str, Any]], new: list[dict[str, Any]]) -> Iterator[str]:
    before, after = ({table["name"]: table for table in tables} for tables in (old, new))
    for name, table in after.items():
        if table != before.get(name):
            yield f"{name} has changed" if name in before else f"gains {name}"
    yield from (f"loses {name}" for name in before if name not in after)
