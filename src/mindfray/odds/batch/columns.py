"""The two answerers that run rules on columns: one samples each roll, one follows every result."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any, NamedTuple, NoReturn, cast

import numpy as np

from mindfray.core import Choice, Dice, Fighter, Role
from mindfray.core.errors import FaultySystem
from mindfray.odds.batch.arrays import Floats, Ints, distinct, fingerprint, spread
from mindfray.odds.batch.boosts import only, run_under
from mindfray.odds.batch.packing import digest
from mindfray.odds.batch.step_tables import Kind, Rule, StepTable, StepTables
from mindfray.referee.encounter import Answerer


class Cells(NamedTuple):
    """An argument or a result, for each of many fights. The last axis of `ids` is the fight."""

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
        raise FaultySystem("an exchange may only chain steps: move this test or sum into a step")

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __add__ = __sub__ = __mul__ = __floordiv__ = __truediv__ = __mod__ = __neg__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __index__ = __iter__ = __call__ = __hash__ = _refuse


@cache
def _attribute(name: str) -> Rule:
    return lambda ask, value: getattr(value, name)


class Batch(Answerer):
    """Answers a step by looking it up. Subclasses say which of a row's outcomes are taken."""

    def __init__(self, tables: StepTables) -> None:
        super().__init__(tables.encounter)
        self.tables = tables
        self.lineage: list[Ints] = []
        """For each time that the columns have branched, the row that each new row came from."""
        self._chooser: Callable[[Choice[Any], Any, Any], Any] | None = None

    def put_choices_to(self, chooser: Callable[[Choice[Any], Any, Any], Any]) -> None:
        """It answers in place of the tactics, and may tell each fight from the others."""
        self._chooser, self.has_people = chooser, True

    def choose(self, choice: Choice[Any], fighter: Fighter[Any], situation: Any) -> Any:
        return (self._chooser or super().choose)(choice, fighter, situation)

    def hand_dice_to(self, origins: Ints, cells: Ints, occasion: Hashable) -> None:
        """The loop says who rolls in the next steps: these cells, of fights with these origins."""

    def cells(self, value: Any) -> Cells:
        """What an exchange holds, be it a column or a constant."""
        if type(value) is Column:
            return Cells(value._kind, self._ids(value))
        return Cells(Kind.VALUE, np.full(self._rows, self.tables.intern(value)))

    def sources(self) -> Ints:
        """For each row of the exchange under way, the one of its arguments that it came from."""
        return np.arange(self._rows)

    def exchange(self, rule: Rule, *arguments: Cells) -> Outcomes:
        """Run a function that chains steps."""
        self.lineage = []
        self._rows = arguments[0].ids.shape[-1]
        returned = rule(self, *(Column(self, *cells) for cells in arguments))
        columns = returned if type(returned) is tuple else (returned,)
        return Outcomes([self._ids(each) for each in columns])

    def step(self, rule: Rule, *arguments: Any) -> Outcomes:
        """Run one step, on Cells and constants."""
        return self._outcomes(*self.look_up(rule, *arguments), arguments)

    def _outcomes(self, table: StepTable, rows: Ints, arguments: Sequence[Any]) -> Outcomes:
        outcomes, source = self._take(table, rows)
        chance = None if source is None else table.chance.array.take(outcomes)
        if table.gives is Kind.VALUE:
            return Outcomes([table.value.array.take(outcomes)], source, chance)
        fighters = arguments[table.fighters_at[0]].ids
        if source is not None:
            fighters = fighters.take(source, axis=1)
        return Outcomes([table.apply(outcomes, fighters)], source, chance)

    def certain(self, rule: Rule, *arguments: Any) -> Cells:
        """The values of a step that does not roll."""
        table, rows = self.look_up(rule, *arguments)
        if not table.certain:
            raise FaultySystem(f"{getattr(rule, '__name__', rule)} rolls dice, and must not")
        return Cells(Kind.VALUE, table.value.array.take(rows))

    def numbers(self, rule: Rule, *arguments: Any) -> Ints:
        """The same, for a step that gives an integer."""
        return self.tables.numbers(self.certain(rule, *arguments).ids)

    def tuples(self, numbers: Ints) -> Cells:
        """Each fight's numbers, indexed [number, row], as one value."""
        firsts, group = distinct(fingerprint(numbers))
        ids = [self.tables.intern(tuple(each)) for each in numbers[:, firsts].T.tolist()]
        return Cells(Kind.VALUE, np.array(ids).take(group))

    def look_up(self, rule: Rule, *arguments: Any) -> tuple[StepTable, Ints]:
        """A step's table, and its row for each fight."""
        columns = [each.ids for each in arguments if type(each) is Cells]
        shape = tuple([each.kind if type(each) is Cells else each for each in arguments])
        table = self._table = self.tables.table(rule, shape)
        return table, table.rows(columns)

    def run(self, rule: Rule, *values: Any) -> Any:
        arguments = [
            Cells(each._kind, self._ids(each)) if type(each) is Column else each for each in values
        ]
        if Cells not in map(type, arguments):
            every_row = Cells(Kind.NUMBER, np.zeros(self._rows, np.int64))
            rule, arguments = _of_constants, [every_row, rule, values]
        outcomes = (
            self.step(rule, *arguments) if self.boosts is None else self._boosted(rule, arguments)
        )
        if outcomes.source is not None:
            self._branched(outcomes)
        return Column(self, self._table.gives, outcomes.results[0])

    def roll(self, purpose: str, dice: Dice, by: Role | None = None) -> int:
        raise FaultySystem(f"the {purpose} roll is made outside a step: mark its function @step")

    def _boosted(self, rule: Rule, arguments: list[Any]) -> Outcomes:
        """Run a step under those of the boosts in force that it has been seen to ask about."""
        asked = self.tables.asked[rule]
        in_force = Cells(Kind.VALUE, self._ids(cast(Column, self.boosts)))
        while True:
            keys = frozenset(asked.keys)
            relevant = self.certain(only, in_force, keys) if keys else ()
            boosted = [relevant, asked, rule, *arguments]
            table, rows = self.look_up(run_under, *boosted)
            if keys == asked.keys:
                return self._outcomes(table, rows, boosted)

    def _ids(self, column: Column) -> Ints:
        for source in self.lineage[column._branchings :]:
            column._ids = column._ids.take(source, axis=-1)
        column._branchings = len(self.lineage)
        return column._ids

    def _take(self, table: StepTable, rows: Ints) -> tuple[Ints, Ints | None]:
        raise NotImplementedError

    def _branched(self, outcomes: Outcomes) -> None:
        raise NotImplementedError


def _of_constants(ask: Answerer, row: int, rule: Rule, values: tuple[Any, ...]) -> Any:
    return rule(ask, *values)


class Sampler(Batch):
    """Takes one outcome for each fight."""

    def __init__(self, tables: StepTables, generator: np.random.Generator) -> None:
        super().__init__(tables)
        self.generator = generator

    def _take(self, table: StepTable, rows: Ints) -> tuple[Ints, None]:
        if table.certain:
            return rows, None
        # Whether dice are drawn must not depend on what other rows the table has met.
        if table.count.array[rows[0]] == 1 and table.count.array.take(rows).max() == 1:
            return table.start.array.take(rows), None
        return table.sample(rows, self.generator.random(len(rows))), None


class Brancher(Batch):
    """Takes every outcome, with its probability."""

    def exchange(self, rule: Rule, *arguments: Cells) -> Outcomes:
        """Each distinct set of arguments is worked out once, and its branches are shared out."""
        keys = _keys([cells.ids for cells in arguments])
        firsts, group = distinct(np.arange(len(keys)) if self._chooser else keys)
        self._source, self._chance = np.arange(len(firsts)), np.ones(len(firsts))
        once = (Cells(kind, ids.take(firsts, axis=-1)) for kind, ids in arguments)
        results = super().exchange(rule, *once).results
        if not self.lineage:
            return Outcomes([result.take(group, axis=-1) for result in results])

        kept, alike = distinct(_keys([self._source, *results]))
        by_source = np.argsort(self._source[kept], kind="stable")
        kept = kept[by_source]
        chance = np.bincount(alike, self._chance).astype(np.float64)[by_source]
        counts = np.bincount(self._source[kept])
        source, branch = self._spread((np.cumsum(counts) - counts)[group], counts[group])
        kept = kept.take(branch)
        return Outcomes([result.take(kept, axis=-1) for result in results], source, chance[branch])

    def sources(self) -> Ints:
        return self._source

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


def _keys(columns: Sequence[Ints]) -> Ints:
    return fingerprint([each if each.ndim == 1 else digest(each) for each in columns])
