"""Array tools: hash maps that look up a whole column at once, and a list that grows."""

from collections.abc import Iterable, Sequence
from itertools import count, repeat
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

# NumPy takes an array of no dimensions as an operand more quickly than it takes a number.
MULTIPLIERS = tuple(map(np.array, np.random.default_rng(0).integers(-(2**63), 2**63, 16) | 1))
_SHIFTS = [np.array(by, np.uint64) for by in range(64)]
_SIGNED, _UNSIGNED = np.dtype(np.int64), np.dtype(np.uint64)
_LARGE_ARRAY = 30 * 2**20
_VACANT = -1
_FEW = 100
"""So few keys are quicker to go through in Python."""


def keep_freed_memory() -> None:
    """Freeing a large array makes glibc keep freed memory, and not fault in every column anew."""
    np.empty(_LARGE_ARRAY, np.uint8)


def top_bits(keys: Ints, bits: int) -> Ints:
    return (keys.view(_UNSIGNED) >> _SHIFTS[64 - bits]).view(_SIGNED)


def folded(keys: Ints) -> Ints:
    """The keys with their high bits mixed into the low ones. Those of 32 bits stay as they are."""
    mixed = top_bits(keys, 32)
    mixed ^= keys
    return mixed


def scrambled(keys: Ints) -> Ints:
    """The keys with all their bits mixed. 0 stays 0."""
    mixed = folded(keys)
    mixed *= MULTIPLIERS[1]
    return mixed


def fingerprint(columns: Iterable[NDArray[Any]]) -> Ints:
    """One well-mixed 64-bit key for each row of these columns."""
    first, *others = columns
    key: Ints = (first + MULTIPLIERS[2]) * MULTIPLIERS[0]
    for column in others:
        key = scrambled(key)
        key += column
        key *= MULTIPLIERS[0]
    return key


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """The first row of each distinct key, in order, and which of those every row is."""
    first, rows = _first_alike(keys), np.arange(len(keys))
    firsts = (first == rows).nonzero()[0]
    rows[firsts] = np.arange(len(firsts))
    return firsts, rows.take(first)


def _first_alike(keys: Ints) -> Ints:
    """For each row, the first that has its key. Hashing finds it sooner than sorting would."""
    if len(keys) < _FEW:
        seen: dict[int, int] = {}
        return np.array([seen.setdefault(key, row) for row, key in enumerate(keys.tolist())], int)
    keys, bits = keys * MULTIPLIERS[0], len(keys).bit_length() + 1
    slots, claims = top_bits(keys, bits), np.empty(1 << bits, np.int64)
    claims[slots[::-1].copy()] = np.arange(len(keys) - 1, -1, -1)  # The last to be written stays.
    first = claims.take(slots)
    astray = (keys.take(first) != keys).nonzero()[0]
    first[astray] = astray.take(_first_alike(keys.take(astray)))
    return first


def spread(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Lay ranges end to end. Returns the range that each item came from, and the items."""
    source = np.arange(len(counts)).repeat(counts)
    return source, np.arange(len(source)) + (starts - counts.cumsum() + counts)[source]


class Growing:
    """An array that is cheap to append to."""

    def __init__(self, dtype: DTypeLike = np.int64) -> None:
        self._store = np.empty(64, dtype)
        self.array: NDArray[Any] = self._store[:0]

    def __len__(self) -> int:
        return len(self.array)

    def extend(self, items: Sequence[Any] | NDArray[Any]) -> None:
        used = len(self.array)
        size = used + len(items)
        if size > len(self._store):
            self._store = np.empty(2 * size, self._store.dtype)
            self._store[:used] = self.array
        self._store[used:size] = items
        self.array = self._store[:size]


class Index:
    """Numbers well-mixed keys 0, 1, 2... in the order that they are added. Open addressing."""

    def __init__(self) -> None:
        self._added = Growing()
        self._keys = self._numbers = self._added.array

    def __len__(self) -> int:
        return len(self._added)

    def find(self, keys: Ints) -> tuple[Ints, Ints]:
        """Each key's number, and the rows whose keys are missing."""
        if not len(self._keys):
            return np.full(len(keys), _VACANT), np.arange(len(keys))
        slots = top_bits(keys, self._bits)
        numbers = self._numbers.take(slots)
        astray = (self._keys.take(slots) != keys).nonzero()[0]
        if not len(astray):
            return numbers, astray
        probing, slots = astray, slots[astray]
        while len(probing):
            occupied = numbers[probing] != _VACANT
            probing, slots = probing[occupied], (slots[occupied] + 1) & (len(self._keys) - 1)
            numbers[probing] = self._numbers[slots]
            wrong = self._keys[slots] != keys[probing]
            probing, slots = probing[wrong], slots[wrong]
        return numbers, astray[numbers[astray] == _VACANT]

    def number(self, keys: Ints) -> tuple[Ints, Ints]:
        """Each key's number once `keys[new]` is added, and `new`: a row for each missing key."""
        numbers, missing = self.find(keys)
        if not len(missing):
            return numbers, missing
        firsts, group = distinct(keys[missing])
        numbers[missing] = len(self) + group
        return numbers, missing[firsts]

    def add(self, keys: Ints) -> None:
        """Add keys that are distinct and new."""
        first = len(self)
        self._added.extend(keys)
        # Small maps are kept very sparse, so that most look-ups never need a second probe.
        room = len(self) * (32 if len(self) < 2048 else 3)
        if room > len(self._keys):
            self._resize(max(10, room.bit_length()))
        else:
            self._place(keys, np.arange(first, len(self)))

    def _resize(self, bits: int) -> None:
        self._bits = bits
        self._keys = np.full(1 << bits, _VACANT)
        self._numbers = self._keys.copy()
        self._place(self._added.array, np.arange(len(self)))

    def _place(self, keys: Ints, numbers: Ints) -> None:
        slots = top_bits(keys, self._bits)
        while len(keys):
            free = self._numbers[slots] == _VACANT
            self._numbers[slots[free]] = numbers[free]
            won = self._numbers[slots] == numbers
            self._keys[slots[won]] = keys[won]
            keys, numbers, slots = (
                keys[~won],
                numbers[~won],
                (slots[~won] + 1) & (len(self._keys) - 1),
            )


class Directory:
    """An Index for keys that come few at a time, and are then looked up again and again.

    Each slot holds the first key to fall in it, and a dictionary finds the few that were too late.
    """

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        self._keys = Growing()
        self._bits = 0

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, keys: Ints) -> tuple[Ints, Ints]:
        """Each key's number once `keys[new]` is added, and `new`: a row for each missing key."""
        if not self._numbers:
            firsts, group = distinct(keys)
            return group, firsts
        numbers = self._slots.take(top_bits(keys, self._bits))
        astray = (self._keys.array.take(numbers) != keys).nonzero()[0]
        if not len(astray):
            return numbers, astray
        strays = keys.take(astray)
        if len(strays) < _FEW:
            numbers[astray], new = self._one_by_one(strays)
            return numbers, astray.take(new) if new else astray[:0]
        firsts, group = distinct(strays)
        found, new = self._one_by_one(strays.take(firsts))
        numbers[astray] = np.take(found, group)
        return numbers, astray.take(firsts.take(new))

    def add(self, keys: Ints) -> None:
        """Add keys that are distinct and new."""
        first = len(self)
        self._numbers.update(zip(keys.tolist(), count(first)))
        self._keys.extend(keys)
        room = len(self) * (32 if len(self) < 2048 else 8)
        if room > 1 << self._bits:
            first, self._bits = 0, max(10, room.bit_length())
            self._slots = np.full(1 << self._bits, _VACANT)
        latest_first = np.arange(len(self) - 1, first - 1, -1)
        slots = top_bits(self._keys.array.take(latest_first), self._bits)
        free = self._slots.take(slots) == _VACANT
        self._slots[slots[free]] = latest_first[free]

    def _one_by_one(self, keys: Ints) -> tuple[list[int], list[int]]:
        known, listed = self._numbers, keys.tolist()
        numbers = list(map(known.get, listed, repeat(_VACANT)))
        new: list[int] = []
        if _VACANT in numbers:
            unmet: dict[int, int] = {}
            for row, key in enumerate(listed):
                if numbers[row] == _VACANT:
                    if key not in unmet:
                        unmet[key] = len(known) + len(new)
                        new.append(row)
                    numbers[row] = unmet[key]
        return numbers, new
