"""How the lab finds the many odds that one question takes."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from mindfray.odds.result import Odds
from mindfray.odds.solve.forecast import check_method, odds
from mindfray.odds.workers import Progress, each_result
from mindfray.referee.encounter import Encounter


@dataclass(frozen=True)
class Method:
    """How each of the odds is found, and by whom."""

    exact: bool = False
    simulate: int | None = None
    seed: int = 0
    executor: Executor | None = None
    progress: Progress | None = None

    def each(self, encounters: Sequence[Encounter]) -> Iterator[Odds]:
        check_method(self.exact, self.simulate, self.seed)
        work = partial(odds, exact=self.exact, simulate=self.simulate, seed=self.seed)
        return each_result(work, encounters, self.executor)

    def report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)

    def all(self, encounters: Sequence[Encounter]) -> list[Odds]:
        found: list[Odds] = []
        self.report(0, len(encounters))
        for each in self.each(encounters):
            found.append(each)
            self.report(len(found), len(encounters))
        return found
