"""Check a lesson on fresh fights, since too little practice can leave an expert below `smart`."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.fights import Fights
from mindfray.odds.expert.decisions import Entrant
from mindfray.odds.expert.judge import rewards
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.expert.loop import ExpertLoop
from mindfray.odds.expert.network import Matrix
from mindfray.odds.expert.player import Expert
from mindfray.odds.expert.sight import Sight

_MOST_ACTIONS = 500
_STRAGGLERS = 0.05


@dataclass(frozen=True)
class Exam:
    lesson: Lesson
    rivals: Sequence[Entrant]
    new_cast: Callable[[], Cast]
    fights: int
    tick: Callable[[], None]

    def failures(self, seats: Collection[int]) -> list[int]:
        """The seats of each side that does better as `smart`, by a standard error or more."""
        side_of = self.new_cast().side
        as_learnt, failed = self._marks(seats), []
        for side in sorted({side_of[seat] for seat in seats}):
            others = [seat for seat in seats if side_of[seat] != side]
            gains = (self._marks(others) - as_learnt)[:, side]
            if gains.mean() > gains.std() / len(gains) ** 0.5:
                failed += [seat for seat in seats if seat not in others]
        return failed

    def entrants(self, seats: Collection[int]) -> list[Entrant]:
        return [partial(Expert, self.lesson, seats), *self.rivals]

    def sit(self, loop: ExpertLoop) -> Fights:
        """The fights once all but the longest have ended. Each is its own origin."""
        running, ended = loop.start(self.fights), []
        running.origin = np.arange(self.fights)
        for _ in range(_MOST_ACTIONS):
            over = running.over()
            ended.append(running.take(np.flatnonzero(over)))
            running = running.take(np.flatnonzero(~over))
            if len(running) <= _STRAGGLERS * self.fights:
                break
            self.tick()
            loop.advance(running)
        return Fights.joined([*ended, running])

    def _marks(self, seats: Collection[int]) -> Matrix:
        """Indexed [fight, side], when these seats play as they have learnt to."""
        cast, lesson = self.new_cast(), self.lesson
        ends = self.sit(ExpertLoop(self.entrants(seats), cast))
        marks = rewards(cast, Sight(cast, lesson.of_fighters, lesson.of_situations), ends)
        return marks.take(ends.origin.argsort(), axis=0)
