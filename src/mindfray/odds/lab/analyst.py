"""Analysis of one fight as it goes on. What it has learnt of the rules serves each new position."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.lab.advise import Advice, Adviser
from mindfray.odds.lab.decision import Decision
from mindfray.odds.lab.preview import Preview, previews
from mindfray.odds.result import Odds
from mindfray.odds.solve import forecast
from mindfray.odds.workers import Progress
from mindfray.referee.action import Action
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

_ENCOUNTERS_KEPT, _DECISIONS_KEPT = 6, 4
_MOST_ROWS = 300_000


class Analyst:
    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self._advisers: dict[Hashable, Adviser]
        self._start_afresh()

    @classmethod
    def of(cls, encounter: Encounter) -> "Analyst":
        """The one that this thread has lately used for an equal encounter, or else a new one."""
        analyst = next((each for each in _kept.analysts if each.encounter == encounter), None)
        others = [each for each in _kept.analysts if each is not analyst]
        analyst = analyst or cls(encounter)
        analyst.encounter = encounter  # Equal ones can still have different lessons.
        _kept.analysts = [analyst, *others][:_ENCOUNTERS_KEPT]
        return analyst

    def odds(self, position: Position, progress: Progress | None = None, **method: Any) -> Odds:
        """As `forecast.odds`, with the same figures."""
        with self._working(progress) as report:
            kept = self._tables
            return forecast.odds(self.encounter, position, progress=report, kept=kept, **method)

    def previews(self, position: Position, actions: list[Action]) -> list[Preview]:
        with self._working():
            return previews(self.encounter, position, actions, self._counting_hits)

    def advise(
        self,
        about: Hashable,
        decision: Callable[[], Decision],
        *,
        exact: bool = False,
        seconds: float = 2.0,
        seed: int = 0,
        progress: Progress | None = None,
    ) -> Advice:
        """If it has been asked `about` this before, it adds to what it found then."""
        with self._working(progress) as report:
            key = (about, exact, seed)
            adviser = self._advisers.pop(key, None)
            if not adviser or adviser.is_out_of_date:
                adviser = Adviser(self.encounter, self._tables, decision(), seed)
            self._advisers = dict([*self._advisers.items(), (key, adviser)][-_DECISIONS_KEPT:])
            return adviser.advise(exact=exact, seconds=seconds, progress=report)

    @contextmanager
    def _working(self, progress: Progress | None = None) -> Iterator[Progress]:
        """Work on the tables, reporting to what this gives.

        Work that `progress` stops leaves them sound. Anything else, such as Ctrl-C, may not.
        """
        if self._tables.rows() + self._counting_hits.rows() > _MOST_ROWS:
            self._start_afresh()
        is_reporting = False

        def report(done: int, total: int) -> None:
            nonlocal is_reporting
            is_reporting = True
            if progress:
                progress(done, total)
            is_reporting = False

        try:
            yield report
        except BaseException:
            if not is_reporting:
                self._start_afresh()
            raise

    def _start_afresh(self) -> None:
        self._tables, self._counting_hits = StepTables(self.encounter), StepTables(self.encounter)
        self._advisers = {}


class _Kept(threading.local):
    def __init__(self) -> None:
        self.analysts: list[Analyst] = []


_kept = _Kept()
