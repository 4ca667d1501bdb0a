"""Step tables: every outcome of a step, listed the first time that it meets some arguments.

A step table is keyed on the step's small values, and on only those fields of its fighter that it
has been seen to read. Its outcomes hold only the fields that it wrote. So one row serves a great
many fighters.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, islice, repeat
from typing import Any

import numpy as np

from mindfray.core import Fighter
from mindfray.core.boosts import Asked
from mindfray.core.chance import Replay
from mindfray.core.errors import FaultySystem
from mindfray.odds.batch.arrays import Directory, Growing, Ints
from mindfray.odds.batch.keys import Keys
from mindfray.odds.batch.lottery import Lottery
from mindfray.odds.batch.meter import Meter
from mindfray.odds.batch.packing import (
    DAMAGE,
    HITS,
    Field,
    Layout,
    Packed,
    Reads,
    Roster,
    identity,
    unpacked,
    widened,
)
from mindfray.odds.batch.precedents import Precedents
from mindfray.referee.encounter import Encounter

Rule = Callable[..., Any]
Row = dict[tuple[int, int], float]
"""The chance of each outcome."""
_CERTAIN = (1.0,)
"""Exactly 1, so that it makes no difference whether a lone outcome's chance is multiplied in."""
_SMALL = 20
"""A table of so few rows does not repay the keeping of precedents."""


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
        self.encounter, self.dropped = encounter, frozenset(dropped)
        self.layout = Layout(encounter.system.fighter, dropped)
        self.meter = meter or Meter()
        self.replay = Replay[Any, Encounter](encounter)
        self.counts_hits = False
        self.values: list[Any] = []
        self._ids: dict[Hashable, int] = {}
        self._numbers = Growing()
        self._tables: dict[Hashable, StepTable] = {}
        self.asked: defaultdict[Rule, Asked] = defaultdict(Asked)

    def dropping(self, ledgers: Collection[str], meter: Meter) -> "StepTables":
        """Tables for further work, with as much of what these have learnt as still holds."""
        tables = self if self.dropped == set(ledgers) else StepTables(self.encounter, ledgers)
        tables.replay.memo, tables.meter = self.replay.memo, meter
        return tables

    def rows(self) -> int:
        """The rows of all its tables."""
        return sum(len(table.start) for table in self._tables.values())

    def intern(self, value: Any) -> int:
        """The id of a small value."""
        number = self._ids.get(id(value))  # Most values are the very object that was met before.
        if number is None:
            number = self._ids.setdefault(identity(value), len(self.values))
        if number == len(self.values):
            self.values.append(value)
            self._ids[id(value)] = number
        return number

    def numbers(self, ids: Ints) -> Ints:
        """The integers that these values are."""
        if len(self._numbers) < len(self.values):
            new = self.values[len(self._numbers) :]
            self._numbers.extend([each if isinstance(each, int) else 0 for each in new])
        return self._numbers.array.take(ids)

    def ranks(self, ids: Ints) -> Ints:
        """Numbers from 0 that sort, and tie, as these values do."""
        counts = np.bincount(ids)
        value = self.values.__getitem__
        lowest_first = sorted(np.flatnonzero(counts).tolist(), key=value)
        for rank, (_, tied) in enumerate(groupby(lowest_first, value)):
            counts[list(tied)] = rank
        return counts.take(ids)

    def table(self, rule: Rule, shape: tuple[Any, ...]) -> "StepTable":
        """`shape` has a Kind for each argument that is a column, and the value of any other."""
        table = self._tables.get((rule, shape))
        if table is None:
            table = self._tables[rule, shape] = StepTable(self, rule, shape)
        return table


class StepTable(Lottery):
    """One step, with a row for each set of arguments.

    A step may read a second fighter, as the check of a move does, if it returns neither.
    """

    def __init__(self, tables: StepTables, rule: Rule, shape: tuple[Any, ...]) -> None:
        super().__init__()
        self._tables, self._rule, self._shape = tables, rule, shape
        self.fighters_at = [place for place, each in enumerate(shape) if each is Kind.FIGHTER]
        if len(self.fighters_at) > len(tables.layout.watchers):
            raise self._too_many_fighters()
        kinds = [each for each in shape if type(each) is Kind]
        self._keys = Keys(tables.layout, [kind is Kind.FIGHTER for kind in kinds])
        self._index = Directory()
        self._by_id = Growing() if kinds == [Kind.VALUE] else None
        """For a step of one value, which needs no hashing: the row for each id, or -1."""
        self._precedents: Precedents[Row] = Precedents()
        self.gives = Kind.VALUE
        self.value = Growing()
        """Each outcome's id if the step gives a value, or else its number in `_patterns`."""
        self._patterns: dict[tuple[Field, ...], int] = {}
        """Each set of fields that an outcome writes."""
        self._written, self._kept = Roster(), Roster()
        """For each outcome: the bits that it sets, and a mask of those that it leaves alone."""
        self._kept_as_of = -1

    @property
    def tells_fighters_apart(self) -> bool:
        """Whether any field that the step has read has yet had two values."""
        return any(self._keys.masks())

    def rows(self, columns: Sequence[Ints]) -> Ints:
        """The row for each set of arguments, listing those not met before."""
        if self._by_id is not None:
            if len(self._by_id.array) < (values := len(self._tables.values)):
                self._by_id.extend(np.full(values, -1))
            rows: Ints = self._by_id.array.take(columns[0])
            if not len(rows) or rows[rows.argmin()] >= 0:
                return rows
        keys = self._keys.of(columns)
        rows, new = self._index.number(keys)
        if len(new):
            masks = self._keys.masks()
            arguments = [column.take(new, axis=-1) for column in columns]
            self._learn(arguments)
            if masks != self._keys.masks():
                # They read new fields, so they may not stand for their groups. Older rows did not.
                self._index.add(self._keys.of(arguments))
                return self.rows(columns)
            self._index.add(keys[new])
        if self._by_id is not None:
            self._by_id.array[columns[0]] = rows
        return rows

    def apply(self, outcomes: Ints, fighters: Packed) -> Packed:
        """The fighters as these outcomes leave them."""
        if len(self._patterns) == 1 and () in self._patterns:
            return fighters
        layout = self._tables.layout
        if self._kept_as_of != layout.bits_used:
            self._kept_as_of, self._kept = layout.bits_used, Roster()
        if len(self._kept) < len(self.value):
            self._note_what_is_kept()
        kept, written = self._kept.take(outcomes), self._written.take(outcomes)
        if layout.words > 1:
            fighters, written = widened(fighters, layout.words), widened(written, layout.words)
        kept &= fighters
        kept |= written
        return kept

    def _note_what_is_kept(self) -> None:
        masks = [sum([field.mask for field in each]) for each in self._patterns]
        patterns = self.value.array[len(self._kept) :]
        self._kept.extend((~self._tables.layout.array(masks)).take(patterns, axis=1))

    def _learn(self, columns: Sequence[Ints]) -> None:
        counts = []
        outcomes: list[tuple[int, int]] = []
        chances: list[float] = []
        is_large = self.fighters_at and len(self.start) + columns[0].shape[-1] > _SMALL
        rows = self._by_precedent if is_large and self._precedents.pay else self._by_running
        for row in rows(columns):
            counts.append(len(row))
            outcomes += row
            chances += row.values() if len(row) > 1 else _CERTAIN
        values, bits = zip(*outcomes, strict=True)
        self.add_rows(counts, chances)
        self.value.extend(values)
        if self.gives is Kind.FIGHTER:
            self._written.extend(self._tables.layout.array(bits))

    def _by_running(self, columns: Sequence[Ints]) -> Iterator[Row]:
        return map(self._outcomes, self._spelt_out(columns, self._keys.reads))

    def _by_precedent(self, columns: Sequence[Ints]) -> Iterator[Row]:
        """Each row's outcomes. The rule is run only if no earlier run could tell the difference."""
        reads: Reads = {}
        ids = [column.tolist() for column in columns if column.ndim == 1]
        each_rows_ids = zip(*ids, strict=True) if ids else repeat(())
        for arguments, values in zip(self._spelt_out(columns, reads), each_rows_ids, strict=False):
            row = self._precedents.find(values)
            if row is None:
                reads.clear()
                row = self._outcomes(arguments)
                self._keys.reads.update(reads)
                self._precedents.add(values, reads, row)
            yield row

    def _spelt_out(self, columns: Sequence[Ints], reads: Reads) -> Iterator[Sequence[Any]]:
        """The step's arguments for each row of these columns. Its fighters note their `reads`."""
        values, rows, remaining = self._tables.values, columns[0].shape[-1], iter(columns)
        arguments: list[Iterable[Any]] = []
        watchers = iter(self._tables.layout.watchers)
        for each in self._shape:
            if each is Kind.FIGHTER:
                arguments.append(next(watchers).watch(unpacked(next(remaining)), reads))
            elif each is Kind.VALUE:
                arguments.append([values[number] for number in next(remaining).tolist()])
            elif each is Kind.NUMBER:
                arguments.append(next(remaining).tolist())
            else:
                arguments.append([each] * rows)
        return zip(*arguments, strict=True)

    def _outcomes(self, arguments: Sequence[Any]) -> Row:
        """Run the step over every roll. An outcome is a value's id, or a pattern and its bits."""
        tables = self._tables
        outcomes: Row = {}
        paths, most_paths = 0, tables.meter.enough_to_refuse
        for result, chance in islice(tables.replay.paths(self._rule, *arguments), most_paths):
            is_fighter = isinstance(result, Fighter)
            outcome = self._changes(result) if is_fighter else (tables.intern(result), 0)
            outcomes[outcome] = outcomes.get(outcome, 0.0) + chance
            paths += 1
        tables.meter.spend_rules(paths)
        return outcomes

    def _changes(self, fighter: Fighter[Any]) -> tuple[int, int]:
        tables = self._tables
        if len(self.fighters_at) > 1:
            raise self._too_many_fighters()
        self.gives = Kind.FIGHTER
        if tables.counts_hits and (hits := tables.replay.damage):
            fighter = fighter.plus(**{HITS: len(hits), DAMAGE: sum(hits)})
        written, bits = tables.layout.changes(fighter)
        return self._patterns.setdefault(written, len(self._patterns)), bits

    def _too_many_fighters(self) -> FaultySystem:
        return FaultySystem(f"the step {self._rule.__name__} takes more than one fighter")
