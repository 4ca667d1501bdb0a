"""A fight's resolved sheets, each saved once however many entries it is in.

In memory, a position has each fighter's resolved `sheet`, and lists the keys that were `written`.
As it is saved, `sheet` is only what was written, and `resolved` lists the keys of the whole sheets.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from pydantic_core import to_json

from mindfray.core.errors import BadInput
from mindfray.store.records import Entry


@dataclass(frozen=True)
class SheetBook:
    by_key: dict[str, dict[str, Any]] = field(default_factory=dict)

    @staticmethod
    def key(sheet_as_json: bytes) -> str:
        return blake2b(sheet_as_json, digest_size=8).hexdigest()

    @staticmethod
    def keys_in(entries: Iterable[dict[str, Any]]) -> set[str]:
        return {key for entry in entries for key in entry["position"].get("resolved", ())}

    def taken_from(self, entry: Entry) -> Entry:
        """The entry as it is saved. Its sheets go into the book."""
        position = dict(entry.position)
        fighters, keys = [], []
        for fighter, written in zip(position["fighters"], position.pop("written"), strict=True):
            sheet = fighter["sheet"]
            keys.append(self.key(to_json(sheet)))
            self.by_key[keys[-1]] = sheet
            fighters.append(fighter | {"sheet": {key: sheet[key] for key in written}})
        position |= {"fighters": fighters, "resolved": keys}
        return entry.model_copy(update={"position": position})

    def put_into(self, saved: dict[str, Any]) -> dict[str, Any]:
        """A saved position with its sheets whole."""
        position = dict(saved)
        fighters = []
        for fighter, key in zip(saved["fighters"], position.pop("resolved"), strict=True):
            if key not in self.by_key:
                raise BadInput(f"The sheet {key!r} is missing.")
            fighters.append(fighter | {"sheet": self.by_key[key] | fighter["sheet"]})
        written = [list(fighter["sheet"]) for fighter in saved["fighters"]]
        return position | {"fighters": fighters, "written": written}
