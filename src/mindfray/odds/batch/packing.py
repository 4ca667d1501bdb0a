"""A fighter as an integer, and a stand-in that notes which of its fields a rule reads.

Each field owns some bits, and is given another whenever it takes more values than they can tell
apart. A new bit is 0 in every fighter packed so far, so those stay valid, and a field that never
varies costs nothing.

In an array, the integer is cut into words along the first axis. There are as many as it takes, and
an array that was made before the latest word was needed just lacks it.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import fields
from typing import Any

import numpy as np

from mindfray.core import Fighter
from mindfray.odds.batch.arrays import MULTIPLIERS, Ints, Mask, scrambled

WORD_BITS = 63
HITS, DAMAGE = "hits_taken", "damage_taken"
"""Two fields of our own, which a preview counts in."""

Packed = Ints
"""Fighters, indexed [word, ...]."""


class LedgerRead(Exception):
    """A rule read a ledger that was being dropped. The work must start again, keeping it."""

    def __init__(self, name: str) -> None:
        self.name = name


def identity(value: Any) -> Any:
    """A key that tells apart what Python calls equal, such as 1 and True, or two types of move."""
    if isinstance(value, tuple):
        return value, _types(value)
    return value, type(value)


def _types(values: tuple[Any, ...]) -> tuple[Any, ...]:
    kinds: list[Any] = [type(values)]
    for value in values:
        kinds.append(_types(value) if isinstance(value, tuple) else type(value))
    return tuple(kinds)


def ledgers(fighter: type[Fighter[Any]]) -> frozenset[str]:
    return frozenset(each.name for each in fields(fighter) if each.metadata.get("ledger"))


def widened(fighters: Packed, words: int) -> Packed:
    if len(fighters) >= words:
        return fighters
    more = np.zeros((words - len(fighters), *fighters.shape[1:]), np.int64)
    return np.concatenate([fighters, more])


def digest(fighters: Packed) -> Ints:
    """One number for each fighter. Words that are 0 make no difference to it."""
    key: Ints = fighters[0]
    for word in range(1, len(fighters)):
        key = key + scrambled(fighters[word] * MULTIPLIERS[word % len(MULTIPLIERS)])
    return key


def unpacked(fighters: Packed) -> list[int]:
    """Each fighter's whole integer."""
    integers: list[int] = fighters[0].tolist()
    for word in range(1, len(fighters)):
        pairs = zip(integers, fighters[word].tolist(), strict=True)
        integers = [low | high << WORD_BITS * word for low, high in pairs]
    return integers


class Roster:
    """Packed fighters in an array that is cheap to append to."""

    def __init__(self) -> None:
        self._store = np.zeros((1, 64), np.int64)
        self._used = 0

    def __len__(self) -> int:
        return self._used

    def extend(self, fighters: Packed) -> None:
        words, size = len(fighters), self._used + fighters.shape[1]
        if size > self._store.shape[1] or words > len(self._store):
            larger = np.zeros((max(words, len(self._store)), 2 * size), np.int64)
            larger[: len(self._store), : self._used] = self._store[:, : self._used]
            self._store = larger
        self._store[:words, self._used : size] = fighters
        self._used = size

    def take(self, places: Ints) -> Packed:
        return self._store.take(places, 1)


class Field:
    """One field's bits."""

    def __init__(self, layout: "Layout") -> None:
        self.mask = 0
        self.values: dict[int, Any] = {}
        self.by_id: dict[int, int] = {}
        """The codes of the very objects in `values`, which are most of those that rules write."""
        self._layout = layout
        self._bits: list[int] = []
        self._codes: dict[Hashable, int] = {}

    def encode(self, value: Any) -> int:
        key = value if type(value) in (int, str) else identity(value)
        code = self._codes.get(key)
        if code is None:
            number = len(self._codes)
            if number >> len(self._bits):
                self._bits.append(self._layout.spare_bit())
                self.mask |= self._bits[-1]
            code = sum(bit for place, bit in enumerate(self._bits) if number >> place & 1)
            self._codes[key] = self.by_id[id(value)] = code
            self.values[code] = value
        return code


class Layout:
    """How one system's fighters are packed, leaving out the `dropped` ledgers."""

    def __init__(self, fighter: type[Fighter[Any]], dropped: Collection[str]) -> None:
        self.bits_used, self.words = 0, 1
        names = [each.name for each in fields(fighter) if each.name not in dropped]
        self.fields = {name: Field(self) for name in (*names, HITS, DAMAGE)}
        self._out = self.fields["out"]
        self._out.encode("")  # So a fighter stands while all of these bits are 0.
        self.watchers = [Watcher(fighter, self.fields, dropped) for _ in ("actor", "target")]

    def spare_bit(self) -> int:
        self.words = 1 + self.bits_used // WORD_BITS
        self.bits_used += 1
        return 1 << (self.bits_used - 1)

    def pack(self, fighter: Fighter[Any]) -> int:
        return sum(field.encode(getattr(fighter, name, 0)) for name, field in self.fields.items())

    def array(self, integers: Sequence[int]) -> Packed:
        """Whole integers, cut into words."""
        if self.words == 1:
            return np.array([integers], np.int64)
        shifts = range(0, WORD_BITS * self.words, WORD_BITS)
        whole_word = (1 << WORD_BITS) - 1
        return np.array([[each >> by & whole_word for each in integers] for by in shifts], np.int64)

    def are_out(self, fighters: Packed) -> Mask:
        if len(fighters) == 1:
            out: Mask = (fighters[0] & (self._out.mask % (1 << WORD_BITS))) != 0
            return out
        masks = self.array([self._out.mask])[: len(fighters)]
        return np.logical_or.reduce(fighters & masks, axis=0)  # type: ignore[no-any-return]

    def changes(self, stand_in: Any) -> tuple[tuple[Field, ...], int]:
        """The fields that a rule wrote, and their new bits."""
        written, bits = [], 0
        for name, value in stand_in.__dict__.items():
            if field := self.fields.get(name):
                written.append(field)
                code = field.by_id.get(id(value))
                bits |= field.encode(value) if code is None else code
        return tuple(written), bits


class Watcher:
    """Hands out a stand-in for one packed fighter at a time.

    What a rule writes goes into the stand-in's own dictionary, where it shadows the descriptors.
    """

    def __init__(
        self, fighter: type[Fighter[Any]], packed: dict[str, Field], dropped: Collection[str]
    ) -> None:
        self.fighter = 0
        self.reads: Reads = {}

        def but(stand_in: Any, **changes: Any) -> Any:
            changed: Any = object.__new__(self._stand_in)
            changed.__dict__.update(stand_in.__dict__, **changes)
            return changed

        def plus(stand_in: Any, **amounts: int) -> Any:
            changed = but(stand_in)
            for name, amount in amounts.items():
                if amount and name not in dropped:
                    changed.__dict__[name] = getattr(stand_in, name) + amount
            return changed

        members = {
            **{name: Read(self, field) for name, field in packed.items()},
            **{name: _Dropped(name) for name in dropped},
            "but": but,
            "plus": plus,
        }
        self._stand_in = type(fighter.__name__, (fighter,), members)

    def watch(self, fighters: Iterable[int], reads: "Reads") -> Iterator[Any]:
        """A stand-in for each fighter in turn, which adds each field that is read to `reads`."""
        self.reads = reads
        for fighter in fighters:
            self.fighter = fighter
            yield object.__new__(self._stand_in)


class Read:
    """One field of a watcher's stand-ins."""

    __slots__ = ("field", "watcher")

    def __init__(self, watcher: Watcher, field: Field) -> None:
        self.watcher, self.field = watcher, field

    def __get__(self, stand_in: Any, owner: type) -> Any:
        watcher, field = self.watcher, self.field
        watcher.reads[self] = None
        return field.values[watcher.fighter & field.mask]


Reads = dict[Read, None]
"""A set, in the order that they were made."""


class _Dropped:
    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, stand_in: Any, owner: type) -> Any:
        raise LedgerRead(self._name)
