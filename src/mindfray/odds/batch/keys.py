"""The key of a step table's row: a sum of its values, and of its fighters' fields that were read.

Each term has a multiplier of its own. Bits that are 0 add nothing, so a key stays what it was when
a field gains a bit, or the step is seen to read a field that this row did not.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from mindfray.odds.batch.arrays import Ints, folded
from mindfray.odds.batch.packing import Layout, Reads


class _Word(NamedTuple):
    """The bits that count in one word of one fighter."""

    column: int
    word: int
    mask: Ints
    needs_folding: bool
    """Otherwise its highest bits, and another word's, could cancel out."""
    multiplier: Ints


class Keys:
    """For one step, of whose columns some are fighters and the rest values."""

    def __init__(self, layout: Layout, are_fighters: Sequence[bool]) -> None:
        self.reads: Reads = {}
        self._layout = layout
        self._fighters = [column for column, is_one in enumerate(are_fighters) if is_one]
        self._values = [
            (column, _multiplier(column, 0))
            for column, is_a_fighter in enumerate(are_fighters)
            if not is_a_fighter
        ]
        self._masks = [0] * len(self._fighters)
        self._words: list[_Word] = []
        self._as_of = (-1, -1)

    def masks(self) -> list[int]:
        """Each fighter's bits that count. Fields gain bits, so these can grow at any time."""
        now = (self._layout.bits_used, len(self.reads))
        if now != self._as_of:
            self._as_of = now
            masks = [
                sum([read.field.mask for read in self.reads if read.watcher is watcher])
                for watcher in self._layout.watchers[: len(self._fighters)]
            ]
            if masks != self._masks:
                self._masks, self._words = masks, self._cut_into_words(masks)
        return self._masks

    def of(self, columns: Sequence[Ints]) -> Ints:
        self.masks()
        keys: Ints | None = None
        for column, word, mask, needs_folding, multiplier in self._words:
            if word < len(fighters := columns[column]):
                term = folded(fighters[word] & mask) if needs_folding else fighters[word] & mask
                term *= multiplier
                keys = term if keys is None else np.add(keys, term, term)
        for column, multiplier in self._values:
            term = columns[column] * multiplier
            keys = term if keys is None else np.add(keys, term, term)
        return np.zeros(columns[0].shape[-1], np.int64) if keys is None else keys

    def _cut_into_words(self, masks: list[int]) -> list[_Word]:
        words = []
        for word, each_fighters in enumerate(self._layout.array(masks).tolist()):
            for column, mask in zip(self._fighters, each_fighters, strict=True):
                is_first = (column, word) == (self._fighters[0], 0)
                needs_folding = mask >= 1 << 32 and not is_first
                if mask:
                    multiplier = _multiplier(column, word)
                    words.append(_Word(column, word, np.array(mask), needs_folding, multiplier))
        return words


@cache
def _multiplier(column: int, word: int) -> Ints:
    return np.array(np.random.default_rng([column, word]).integers(-(2**63), 2**63) | 1)
