"""How the lab finds the many odds that one question takes."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from mindfray.odds.expert import lessons
from mindfray.odds.result import Odds
from mindfray.odds.solve.forecast import check_method, odds
from mindfray.odds.workers import Progress, each_result, part_of
from mindfray.referee.encounter import Encounter


@dataclass(frozen=True)
class Method:
    """How each of the odds is found, and by whom."""

    exact: bool = False
    simulate: int | None = None
    seed: int = 0
    executor: Executor | None = None
    progress: Progress | None = None

    def all(self, encounters: Sequence[Encounter], before: int = 0, after: int = 0) -> list[Odds]:
        """`before` and `after` count the question's other odds, for its progress."""
        check_method(self.exact, self.simulate, self.seed)
        total = before + len(encounters) + after

        def learn(number: int) -> Encounter:
            part = part_of(self.progress, (before + number) / total, (before + number + 1) / total)
            lessons.learn(encounters[number], seed=self.seed, progress=part)
            return encounters[number]

        self._report(before, total)
        # A lesson that is learnt here shows progress. Workers all build on the first one's.
        here = 1 if self.executor else len(encounters)
        ready = (learn(number) if number < here else each for number, each in enumerate(encounters))
        work = partial(odds, exact=self.exact, simulate=self.simulate, seed=self.seed)
        found: list[Odds] = []
        for each in each_result(work, ready, self.executor):
            found.append(each)
            self._report(before + len(found), total)
        return found

    def _report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)
