"""The live figures on the GM's screen.

Each is filed under its position, so none can be shown for another.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from mindfray import api
from mindfray.core.errors import IllegalMove, MindfrayError
from mindfray.fight.fight import Fight
from mindfray.odds.lab.advise import Advice
from mindfray.odds.lab.preview import Preview, previews
from mindfray.odds.result import Odds
from mindfray.referee import autopilot, loop
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer
from mindfray.referee.position import Position
from mindfray.store.fights import Store
from mindfray.web.analysis_queue import AnalysisQueue

SWING_FIGHTS = 1_000
"""Simulated for each point of the swing that nobody was watching when it happened."""
_SWING_POINTS = 32
_POSITIONS_KEPT = 200
_FIGHTERS_ADVISED = 4
_PAUSE = 0.3
"""When moves come faster than this, nobody is reading the odds."""


@dataclass
class Figures:
    """What has been worked out so far about one position."""

    previews: dict[str, Preview] = field(default_factory=dict)
    """By command."""
    previewed: set[str] = field(default_factory=set)
    odds: Odds | None = None
    trouble: str = ""
    """Why there are no odds."""
    advice: dict[str, Advice | None] = field(default_factory=dict)
    """By fighter."""
    win: dict[str, float] | None = None
    """From the odds, or else from a smaller simulation."""


def weigh(now: api.Snapshot, action: Action) -> Preview | None:
    """The figures for an action that need not be on the menu, unless it is illegal."""
    try:
        loop.act(autopilot.Roller(now.encounter, Random(0)), now.position, action)
    except IllegalMove:
        return None
    return previews(now.encounter, now.position, [action])[0]


class LiveOdds:
    def __init__(
        self,
        fight: Fight,
        store: Store,
        quick: AnalysisQueue,
        slow: AnalysisQueue,
        changed: Callable[[], None],
    ) -> None:
        self._fight = fight
        self._store = store
        self._quick = quick
        self._slow = slow
        self._changed = changed
        self._figures: dict[Position, Figures] = {}
        self._past: list[Position] = []
        self._task: asyncio.Task[None] | None = None
        self._subject: tuple[Position, bool] | None = None

    @property
    def now(self) -> Figures:
        return self._about(self._fight.position)

    @property
    def swing(self) -> list[dict[str, float] | None]:
        """Each side's chance at even steps through the log. None is still being worked out."""
        behind = self._past[-1:] != [self._fight.position] and self._fight.position.stage != "ended"
        return [*(self._about(position).win for position in self._past), *[None] * behind]

    def follow(self) -> None:
        """Work on the fight as it is now, and drop any other work."""
        subject = (self._fight.position, self._fight.question is not None)
        if subject != self._subject:
            self.stop()
            self._subject = subject
            self._task = asyncio.create_task(self._work(*subject))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._subject = None

    def _about(self, position: Position) -> Figures:
        figures = self._figures[position] = self._figures.pop(position, Figures())
        if len(self._figures) > _POSITIONS_KEPT:
            del self._figures[next(iter(self._figures))]
        if position.as_fought.decided:
            figures.win = {side: float(side == position.winner) for side in position.sides}
        return figures

    async def _work(self, position: Position, paused: bool) -> None:
        now = api.Snapshot(self._fight.encounter, position)
        figures = self._about(position)
        seats = [] if paused else loop.ready(Answerer(now.encounter), position)
        due = [position.fighters[seat].name for seat in seats[:_FIGHTERS_ADVISED]]
        await self._preview(now, figures, due)
        await asyncio.sleep(_PAUSE)
        if not (figures.odds or position.decided or position.stage == "ended"):
            try:
                figures.odds = await self._slow.run(api.odds, now)
                figures.win = figures.odds.win
            except MindfrayError as error:
                figures.trouble = str(error)
        self._past = self._sample()
        self._changed()
        await self._advise(now, figures, due)
        await self._fill_swing()

    async def _preview(self, now: api.Snapshot, figures: Figures, due: Sequence[str]) -> None:
        for name in (name for name in due if name not in figures.previewed):
            with suppress(MindfrayError):
                found = await self._quick.run(api.preview, now, name)
                figures.previews |= {each.command: each for each in found}
            figures.previewed.add(name)
            self._changed()

    async def _advise(self, now: api.Snapshot, figures: Figures, due: Sequence[str]) -> None:
        for name in (name for name in due if name not in figures.advice):
            try:
                figures.advice[name] = await self._slow.run(api.advise, now, name)
            except MindfrayError:
                figures.advice[name] = None
            self._changed()

    async def _fill_swing(self) -> None:
        for position in reversed(self._past):
            figures = self._about(position)
            if not figures.win:
                with suppress(MindfrayError):
                    then = api.Snapshot(self._fight.encounter, position)
                    figures.win = (await self._slow.run(api.odds, then, simulate=SWING_FIGHTS)).win
                    self._changed()

    def _sample(self) -> list[Position]:
        """The stride doubles as the log grows, so that most points stay where they were."""
        fight = self._fight
        with self._store.transaction():
            length = self._store.find(fight.id).length
            stride = 1 << (length // _SWING_POINTS).bit_length()
            numbers = [*range(0, length - 1, stride), length - 1]
            entries = [self._store.entries(fight.id, number, number + 1)[0] for number in numbers]
        positions = (
            Position.from_data(fight.encounter.system, entry.position) for entry in entries
        )
        return [each for each in positions if each.as_fought.decided or each.stage != "ended"]
