"""Several of one fighter, numbered."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from mindfray.core import limits
from mindfray.core.errors import BadInput
from mindfray.files.spelling import number
from mindfray.files.text import shown

KEYS = ("count", "copies")
_NUMBERED = re.compile(r"(.+) (\d{1,6})")


def how_many(given: Any) -> int:
    count = None if isinstance(given, bool) else number(str(given))
    if not (isinstance(count, int) and 1 <= count <= limits.FIGHTERS):
        raise BadInput(
            f"count should be a whole number from 1 to {limits.FIGHTERS}, not '{shown(given)}'."
        )
    return count


def copies(table: Mapping[str, Any], count: int, taken: Iterable[str] = ()) -> list[dict[str, Any]]:
    """Wolf 1, Wolf 2 and so on, counting on from any Wolf among the names that are `taken`."""
    kind, _ = _parts(str(table.get("name", "")))
    others = (place for stem, place in map(_parts, taken) if stem.casefold() == kind.casefold())
    first = max(others, default=0) + 1
    names = {key: _parts(str(table[key]))[0] for key in ("name", "public_name") if table.get(key)}
    return [
        {**table, **{key: f"{stem} {place}" for key, stem in names.items()}}
        for place in range(first, first + count)
    ]


def _parts(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)
