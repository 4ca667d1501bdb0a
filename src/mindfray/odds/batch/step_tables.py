"""Step tables: every outcome of a step, listed the first time that it meets each set of arguments.

A table is keyed on the step's small values and on only those fields of its fighter that it has been seen to
read. Its outcomes hold only the fields that it wrote. So one row serves a great many fighters.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import Any

import numpy as np

from mindfray.core import Fighter
from mindfray.core.chance import Replay
from mindfray.odds.batch.arrays import MULTIPLIERS, Floats, Growing, Index, Ints
from mindfray.odds.batch.meter import Meter
from mindfray.odds.batch.packing import DAMAGE, HITS, Field, Layout, identity
from mindfray.referee.encounter import Encounter


class Kind(Enum):
    """What the integers of a column stand for."""

    FIGHTER = auto()
    VALUE = auto()
    NUMBER = auto()

    __hash__ = object.__hash__  # Enum's own is written in Python, and every look-up hashes a few.


class StepTables:
    """All that has been learnt about one encounter's rules."""

    def __init__(
        self, encounter: Encounter, dropped: Collection[str] = (), meter: Meter | None = None
    ) -> None:
        self.encounter = encounter
        self.layout = Layout(encounter.system.fighter, dropped)
        self.meter = meter or Meter()
        self.replay = Replay[Any, Encounter](encounter)
        self.counts_hits = False
        self.values: list[Any] = []
        self._ids: dict[Hashable, int] = {}
        self._numbers = Growing()
        self._tables: dict[Hashable, StepTable] = {}

    def intern(self, value: Any) -> int:
        number = self._ids.setdefault(identity(value), len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number

    def numbers(self, ids: Ints) -> Ints:
        """The integers that these values are."""
        if len(self._numbers) < len(self.values):
            self._numbers.extend(
                [v if isinstance(v, int) else 0 for v in self.values[len(self._numbers) :]]
            )
        return self._numbers.array.take(ids)

    def table(self, rule: Callable[..., Any], shape: tuple[Any, ...]) -> "StepTable":
        """`shape` gives a Kind for each argument that is a column, and the value of each that is not."""
        table = self._tables.get((rule, shape))
        if table is None:
            if shape.count(Kind.FIGHTER) > 1:
                raise TypeError(f"the step {rule.__name__} takes more than one fighter")
            table = self._tables[rule, shape] = StepTable(self, rule, shape)
        return table


class StepTable:
    """One step. Row r's outcomes are the `count[r]` that begin at `start[r]`."""

    def __init__(
        self, tables: StepTables, rule: Callable[..., Any], shape: tuple[Any, ...]
    ) -> None:
        self._tables, self._rule, self._shape = tables, rule, shape
        self._kinds = [each for each in shape if isinstance(each, Kind)]
        self.fighter_at = shape.index(Kind.FIGHTER) if Kind.FIGHTER in shape else None
        self._index = Index()
        self._read: set[Field] = set()
        self._patterns: dict[tuple[Field, ...], int] = {}
        self._mask, self._mask_for, self._kept_for = 0, (0, 0), (0, 0)
        self.gives = Kind.VALUE
        self.start, self.count = Growing(), Growing()
        self.result, self._pattern = Growing(), Growing()
        self.chance = Growing(np.float64)
        self._cut, self._alias = Growing(np.float64), Growing()
        self._rows_aliased = 0

    @property
    def certain(self) -> bool:
        """Whether each row so far has one outcome, which then has the row's own number."""
        return len(self.result.array) == len(self.start.array)

    def rows(self, columns: Sequence[Ints]) -> Ints:
        """The row for each set of arguments, listing those not met before."""
        while True:
            keys = self._keys(columns)
            rows, new = self._index.number(keys)
            if not len(new):
                return rows
            mask, arguments = self._mask, [column[new] for column in columns]
            self._learn(arguments)
            if self._read_mask() == mask:
                self._index.add(keys[new])
                return rows
            # They read new fields, so may not stand for their groups. Older rows did not, and stay right as keyed.
            self._index.add(self._keys(arguments))

    def apply(self, outcomes: Ints, fighters: Ints) -> Ints:
        """The fighters as these outcomes leave them."""
        if self._kept_for != (now := (self._tables.layout.bits_used, len(self._patterns))):
            self._kept_for = now
            self._kept = np.array(
                [~sum([field.mask for field in each]) for each in self._patterns], np.int64
            )
        kept = (
            self._kept[0]
            if len(self._kept) == 1
            else self._kept.take(self._pattern.array.take(outcomes))
        )
        changed: Ints = (fighters & kept) | self.result.array.take(outcomes)
        return changed

    def sample(self, rows: Ints, uniform: Floats) -> Ints:
        """One outcome of each row, by Walker's alias method."""
        for row in range(self._rows_aliased, len(self.start)):
            first = int(self.start.array[row])
            cuts, aliases = _aliases(
                self.chance.array[first : first + self.count.array[row]].tolist()
            )
            self._cut.extend([place + cut for place, cut in enumerate(cuts)])
            self._alias.extend([first + alias for alias in aliases])
        self._rows_aliased = len(self.start)
        point = uniform * self.count.array.take(rows)
        outcomes = self.start.array.take(rows) + point.astype(np.int64)
        taken: Ints = np.where(
            point < self._cut.array.take(outcomes), outcomes, self._alias.array.take(outcomes)
        )
        return taken

    def _read_mask(self) -> int:
        """The bits of the fields read. Fields gain bits as they meet new values, so this can grow at any time."""
        if self._mask_for != (now := (self._tables.layout.bits_used, len(self._read))):
            self._mask_for, self._mask = now, sum([field.mask for field in self._read])
        return self._mask

    def _keys(self, columns: Sequence[Ints]) -> Ints:
        mask = self._read_mask()
        keys: Any = None
        for kind, column, multiplier in zip(self._kinds, columns, MULTIPLIERS, strict=False):
            term = ((column & mask) if kind is Kind.FIGHTER else column) * multiplier
            keys = term if keys is None else np.add(keys, term, out=term)
        return keys  # type: ignore[no-any-return]

    def _learn(self, columns: Sequence[Ints]) -> None:
        cells, values, size = (
            (column.tolist() for column in columns),
            self._tables.values,
            len(columns[0]),
        )
        arguments = [
            [each] * size
            if not isinstance(each, Kind)
            else [values[cell] for cell in next(cells)]
            if each is Kind.VALUE
            else next(cells)
            for each in self._shape
        ]
        listed = [self._outcomes(list(row)) for row in zip(*arguments, strict=True)]
        counts = [len(outcomes) for outcomes in listed]
        self.start.extend(list(accumulate(counts[:-1], initial=len(self.result))))
        self.count.extend(counts)
        self.result.extend([result for outcomes in listed for result, _ in outcomes])
        self._pattern.extend([pattern for outcomes in listed for _, pattern in outcomes])
        self.chance.extend([chance for outcomes in listed for chance in outcomes.values()])

    def _outcomes(self, arguments: list[Any]) -> dict[tuple[int, int], float]:
        """Run the step over every roll. Each outcome is a value's id or a fighter's new bits, and a pattern."""
        tables = self._tables
        if self.fighter_at is not None:
            arguments[self.fighter_at] = tables.layout.watch(arguments[self.fighter_at], self._read)
        outcomes: dict[tuple[int, int], float] = {}
        for result, chance in tables.replay.paths(self._rule, *arguments):
            tables.meter.spend_rule()
            if isinstance(result, Fighter):
                self.gives = Kind.FIGHTER
                if tables.counts_hits and (hits := tables.replay.damage):
                    result = result.plus(**{HITS: len(hits), DAMAGE: sum(hits)})
                written, bits = tables.layout.changes(result)
                outcome = bits, self._patterns.setdefault(written, len(self._patterns))
            else:
                outcome = tables.intern(result), 0
            outcomes[outcome] = outcomes.get(outcome, 0.0) + chance
        return outcomes


def _aliases(chances: list[float]) -> tuple[list[float], list[int]]:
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
