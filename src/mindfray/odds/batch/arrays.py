"""Array tools: a hash map that looks up a whole column at once, and a list that grows."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

MULTIPLIERS = tuple(np.random.default_rng(0).integers(-(2**63), 2**63, 16) | 1)
_HALF = np.uint64(32)
_VACANT = -1


def fingerprint(columns: Iterable[NDArray[Any]]) -> Ints:
    """One well-mixed 64-bit key for each row of these columns."""
    first, *others = columns
    key: Ints = (first + MULTIPLIERS[2]) * MULTIPLIERS[0]
    for column in others:
        key ^= (key.view(np.uint64) >> _HALF).view(np.int64)
        key *= MULTIPLIERS[1]
        key += column
        key *= MULTIPLIERS[0]
    return key


def scrambled(keys: Ints) -> Ints:
    """The keys with their high bits mixed into the low ones. 0 stays 0."""
    mixed: Ints = (keys ^ (keys.view(np.uint64) >> _HALF).view(np.int64)) * MULTIPLIERS[1]
    return mixed


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """One row for each distinct key, and which of those every row is. np.unique is slower."""
    order = keys.argsort()
    ordered = keys[order]
    opens = np.empty(len(keys), bool)
    opens[:1], opens[1:] = True, ordered[1:] != ordered[:-1]
    group = np.empty_like(order)
    group[order] = opens.cumsum() - 1
    return order[opens], group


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
        slots = self._home(keys)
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
        self._shift = np.uint64(64 - bits)
        self._keys = np.full(1 << bits, _VACANT)
        self._numbers = self._keys.copy()
        self._place(self._added.array, np.arange(len(self)))

    def _home(self, keys: Ints) -> Ints:
        return (keys.view(np.uint64) >> self._shift).view(np.int64)

    def _place(self, keys: Ints, numbers: Ints) -> None:
        slots = self._home(keys)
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


def alias_table(chances: list[float]) -> tuple[list[float], list[int]]:
    """Vose's construction: slot i gives outcome i below its cut, and its alias above."""
    cuts = [chance * len(chances) for chance in chances]
    aliases = list(range(len(chances)))
    short = [slot for slot, cut in enumerate(cuts) if cut < 1]
    tall = [slot for slot, cut in enumerate(cuts) if cut >= 1]
    while short and tall:
        slot, donor = short.pop(), tall[-1]
        aliases[slot] = donor
        cuts[donor] -= 1 - cuts[slot]
        if cuts[donor] < 1:
            short.append(tall.pop())
    return cuts, aliases
