"""The lessons that the live odds are waiting for. Each is learnt once, and serves every move."""

import asyncio
from collections.abc import Callable, Sequence

from mindfray.fight.experts.coach import Coach
from mindfray.fight.experts.learner import Learner
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

_FIRST_LOOK = 2.0
"""A page that is open for less time than this starts no learning."""
_LAST_LOOK = 30.0
"""Learning goes on for this long after the last page closes, so that a reload loses nothing."""


class LiveLessons:
    def __init__(self, learner: Callable[[], Learner]) -> None:
        self._learner = learner
        self._coaches: list[tuple[Encounter, Coach]] = []
        self._giving_up: asyncio.TimerHandle | None = None

    @property
    def being_learnt(self) -> int:
        return sum(coach.is_learning for _, coach in self._coaches)

    @property
    def trouble(self) -> str:
        return next((coach.trouble for _, coach in self._coaches if coach.trouble), "")

    async def follow(self, wanted: Sequence[tuple[Encounter, Position]]) -> None:
        """Learn these in order, and no others."""
        if not self._coaches:
            await asyncio.sleep(_FIRST_LOOK)
        coaches = [(encounter, self._take_coach(encounter)) for encounter, _ in wanted]
        self._stop_all()
        self._coaches = coaches
        for (_, coach), (encounter, position) in zip(coaches, wanted, strict=True):
            coach.follow(encounter, position)

    def keep_on(self) -> None:
        if self._giving_up:
            self._giving_up.cancel()

    def give_up_soon(self) -> None:
        self.keep_on()
        if self.being_learnt:
            self._giving_up = asyncio.get_running_loop().call_later(_LAST_LOOK, self._stop_all)

    def _take_coach(self, encounter: Encounter) -> Coach:
        for place, (own, _) in enumerate(self._coaches):
            if own == encounter:
                return self._coaches.pop(place)[1]
        return Coach(self._learner, is_urgent=False)

    def _stop_all(self) -> None:
        for _, coach in self._coaches:
            coach.stop()
        self._coaches = []
