"""The two answerers that run an exchange on columns: one samples each roll, the other follows every result."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, NoReturn

import numpy as np

from mindfray.odds.batch.arrays import Floats, Ints, distinct, fingerprint, spread
from mindfray.odds.batch.step_tables import Kind, StepTable, StepTables
from mindfray.referee.encounter import Answerer


class Cells(NamedTuple):
    """An argument or a result, for each of many fights."""

    kind: Kind
    ids: Ints


class Outcomes(NamedTuple):
    """What a rule returned. Where it branched, `source` says which input each branch came from."""

    results: Sequence[Ints]
    source: Ints | None = None
    chance: Floats | None = None


class Column:
    """What an exchange holds in place of a value. Reading an attribute of it is a step."""

    __slots__ = ("_ask", "_branchings", "_ids", "_kind")

    def __init__(self, ask: "Batch", kind: Kind, ids: Ints) -> None:
        self._ask, self._kind, self._ids = ask, kind, ids
        self._branchings = len(ask.lineage)

    def __getattr__(self, name: str) -> Any:
        return self._ask.run(_attribute(name), self)

    def _refuse(self, *_: Any) -> NoReturn:
        raise TypeError("an exchange may only chain steps: move this test or sum into a step")

    __bool__ = __eq__ = __ne__ = __lt__ = __gt__ = __add__ = __sub__ = __iter__ = __call__ = _refuse


@cache
def _attribute(name: str) -> Callable[..., Any]:
    return lambda ask, value: getattr(value, name)


class Batch(Answerer):
    """Answers a step by looking it up. Subclasses say which of a row's outcomes are taken."""

    def __init__(self, tables: StepTables) -> None:
        super().__init__(tables.encounter)
        self.tables = tables
        self.lineage: list[Ints] = []
        """For each time that the columns have branched, the row that each new row came from."""

    def exchange(self, rule: Callable[..., Any], *arguments: Cells) -> Outcomes:
        """Run a function that chains steps."""
        self.lineage = []
        self._rows = len(arguments[0].ids)
        returned = rule(self, *(Column(self, *cells) for cells in arguments))
        return Outcomes(
            [self._ids(each) for each in (returned if type(returned) is tuple else (returned,))]
        )

    def step(self, rule: Callable[..., Any], *arguments: Any) -> Outcomes:
        """Run one step, on Cells and constants."""
        table, rows, fighters = self.look_up(rule, arguments)
        outcomes, source = self._take(table, rows)
        chance = None if source is None else table.chance.array.take(outcomes)
        if table.gives is Kind.VALUE:
            return Outcomes([table.result.array.take(outcomes)], source, chance)
        return Outcomes(
            [table.apply(outcomes, fighters if source is None else fighters[source])],
            source,
            chance,
        )

    def look_up(
        self, rule: Callable[..., Any], arguments: Sequence[Any]
    ) -> tuple[StepTable, Ints, Ints]:
        """A step's table, the row for each row, and the fighters among the arguments."""
        columns = [each.ids for each in arguments if type(each) is Cells]
        shape = tuple([each.kind if type(each) is Cells else each for each in arguments])
        table = self._table = self.tables.table(rule, shape)
        return (
            table,
            table.rows(columns),
            columns[0] if table.fighter_at is None else arguments[table.fighter_at].ids,
        )

    def run(self, rule: Callable[..., Any], *values: Any) -> Any:
        arguments = [
            Cells(each._kind, self._ids(each)) if type(each) is Column else each for each in values
        ]
        if not any(type(each) is Cells for each in arguments):
            rule, arguments = (
                _of_constants,
                [Cells(Kind.NUMBER, np.zeros(self._rows, np.int64)), rule, values],
            )
        outcomes = self.step(rule, *arguments)
        if outcomes.source is not None:
            self._branched(outcomes)
        return Column(self, self._table.gives, outcomes.results[0])

    def _ids(self, column: Column) -> Ints:
        for source in self.lineage[column._branchings :]:
            column._ids = column._ids.take(source)
        column._branchings = len(self.lineage)
        return column._ids

    def _take(self, table: StepTable, rows: Ints) -> tuple[Ints, Ints | None]:
        raise NotImplementedError

    def _branched(self, outcomes: Outcomes) -> None:
        raise NotImplementedError


def _of_constants(
    ask: Answerer, row: int, rule: Callable[..., Any], values: tuple[Any, ...]
) -> Any:
    return rule(ask, *values)


class Sampler(Batch):
    """Takes one outcome for each fight."""

    def __init__(self, tables: StepTables, generator: np.random.Generator) -> None:
        super().__init__(tables)
        self.generator = generator

    def _take(self, table: StepTable, rows: Ints) -> tuple[Ints, None]:
        if table.certain:
            return rows, None
        return table.sample(rows, self.generator.random(len(rows))), None


class Brancher(Batch):
    """Takes every outcome, with its probability."""

    def exchange(self, rule: Callable[..., Any], *arguments: Cells) -> Outcomes:
        # Work out each distinct set of arguments once, merge the branches that end alike, and share them out.
        firsts, group = distinct(fingerprint(cells.ids for cells in arguments))
        self._source, self._chance = np.arange(len(firsts)), np.ones(len(firsts))
        results = (
            super().exchange(rule, *(Cells(kind, ids[firsts]) for kind, ids in arguments)).results
        )
        if not self.lineage:
            return Outcomes([result[group] for result in results])
        kept, alike = distinct(fingerprint([self._source, *results]))
        order = np.argsort(self._source[kept], kind="stable")
        kept, chance = kept[order], np.bincount(alike, self._chance).astype(np.float64)[order]
        counts = np.bincount(self._source[kept])
        source, branch = self._spread((np.cumsum(counts) - counts)[group], counts[group])
        return Outcomes([result[kept][branch] for result in results], source, chance[branch])

    def _take(self, table: StepTable, rows: Ints) -> tuple[Ints, Ints | None]:
        if table.certain:
            return rows, None
        source, outcomes = self._spread(table.start.array.take(rows), table.count.array.take(rows))
        return outcomes, None if len(source) == len(rows) else source

    def _spread(self, starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
        self.tables.meter.hold(int(counts.sum()), len(self.encounter.sheets))
        return spread(starts, counts)

    def _branched(self, outcomes: Outcomes) -> None:
        assert outcomes.source is not None and outcomes.chance is not None
        self.lineage.append(outcomes.source)
        self._rows = len(outcomes.source)
        self._source = self._source[outcomes.source]
        self._chance = self._chance[outcomes.source] * outcomes.chance
