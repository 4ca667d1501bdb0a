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
from mindfray.fight.experts.learner import Learner
from mindfray.fight.fight import Fight
from mindfray.odds.lab import good_play
from mindfray.odds.lab.advise import Advice
from mindfray.odds.lab.preview import Preview, previews
from mindfray.odds.result import GoodPlay, Odds
from mindfray.odds.solve.forecast import USUAL_FIGHTS
from mindfray.referee import autopilot, loop
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer
from mindfray.referee.position import Position
from mindfray.store.fights import Store
from mindfray.web import live_jobs
from mindfray.web.analysis_queue import AnalysisQueue
from mindfray.web.live_lessons import LiveLessons

SWING_FIGHTS = 1_000
"""Simulated for each point of the swing that nobody was watching when it happened."""
_SWING_POINTS = 32
_POSITIONS_KEPT = 200
_FIGHTERS_ADVISED = 4
_PAUSE = 0.3
"""When moves come faster than this, nobody is reading the advice."""
_REFINEMENTS = ((None, 4.0), (20_000, 8.0), (50_000, 16.0))
"""Each round's fights for the odds, where None tries for exact ones, and its seconds of advice."""
_LOOK_EVERY = 0.5


@dataclass
class Figures:
    """What has been worked out so far about one position."""

    previews: dict[str, Preview] = field(default_factory=dict)
    """By command."""
    previewed: set[str] = field(default_factory=set)
    odds: Odds | None = None
    trouble: str = ""
    """Why there are no odds."""
    stand_in: str = ""
    """A note, if these figures are from before the fight's own experts had learnt it."""
    good_play: dict[str, GoodPlay | None] = field(default_factory=dict)
    """By who plays well. None is one that can't be worked out."""
    advice: dict[str, Advice | None] = field(default_factory=dict)
    """By fighter, or by the paused entry whose choice it is about."""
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
        learner: Callable[[], Learner],
        changed: Callable[[], None],
    ) -> None:
        self._fight = fight
        self._store = store
        self._quick = quick
        self._slow = slow
        self._lessons = LiveLessons(learner)
        self._changed = changed
        self._figures: dict[Position, Figures] = {}
        self._past: list[Position] = []
        self._task: asyncio.Task[None] | None = None
        self._subject: api.Snapshot | None = None
        self._is_large = False
        """Whether the last try for exact odds failed."""

    @property
    def now(self) -> Figures:
        return self._about(self._fight.position)

    @property
    def answer(self) -> Advice | None:
        """Advice on the choice that is waiting."""
        now = api.Snapshot.of(self._fight)
        advice = self.now.advice.get(now.choice.model_dump_json()) if now.choice else None
        return advice if advice and advice.question else None

    @property
    def good_play_note(self) -> str:
        """Why some of good play's figures are missing, if any are."""
        cases = good_play.cases(self._fight.encounter, self._fight.position)
        if all(case.who in self.now.good_play for case in cases):
            return ""
        if trouble := self._lessons.trouble:
            return f"Good play could not be learnt. {trouble}"
        return "Learning good play…" if self._lessons.being_learnt else "Working out good play…"

    @property
    def swing(self) -> list[dict[str, float] | None]:
        """Each side's chance at even steps through the log. None is still being worked out."""
        behind = self._past[-1:] != [self._fight.position] and self._fight.position.stage != "ended"
        return [*(self._about(position).win for position in self._past), *[None] * behind]

    def follow(self) -> None:
        """Work on the fight as it is now, and drop any other work."""
        self._lessons.keep_on()
        if (now := api.Snapshot.of(self._fight)) != self._subject:
            self._drop_work()
            self._subject = now
            self._task = asyncio.create_task(self._work(now))

    def forget(self) -> None:
        """The rules have changed, so no figure still holds."""
        self._figures.clear()

    def stop(self) -> None:
        self._drop_work()
        self._lessons.give_up_soon()

    def _drop_work(self) -> None:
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

    async def _work(self, now: api.Snapshot) -> None:
        """The most wanted figures come first, and a move drops whatever is left."""
        position, figures = now.position, self._about(now.position)
        is_over = position.decided or position.stage == "ended"
        async with asyncio.TaskGroup() as side_by_side:
            side_by_side.create_task(self._preview(now, figures, _due(now)))
            if not (figures.odds or is_over):
                await self._find_odds(now, figures, USUAL_FIGHTS if self._is_large else None)
            self._past = self._sample()
            self._changed()
        await asyncio.sleep(_PAUSE)
        await self._advise(now, figures)
        if not is_over:
            await self._use_lessons(now, figures)
        await self._fill_swing()
        if not is_over:
            await self._while_the_gm_thinks(now, figures)

    async def _while_the_gm_thinks(self, now: api.Snapshot, figures: Figures) -> None:
        """Refine the figures, and take up each lesson as it is learnt."""
        cases = good_play.cases(now.encounter, now.position)
        taught = [(each.encounter, each.position) for each in cases]
        await self._lessons.follow([(now.encounter, now.position), *taught])
        rounds, to_come = list(_REFINEMENTS), -1
        while rounds or to_come:
            if to_come != self._lessons.being_learnt or await self._is_stale(now, figures):
                to_come = self._lessons.being_learnt
                await self._use_lessons(now, figures)
                await self._fill_swing()
            elif rounds and not (figures.stand_in and to_come):
                await self._refine(now, figures, *rounds.pop(0))
            else:
                await asyncio.sleep(_LOOK_EVERY)

    async def _find_odds(self, now: api.Snapshot, figures: Figures, fights: int | None) -> None:
        run = self._slow.run_in_spare_time if figures.odds else self._slow.run
        try:
            odds, figures.stand_in = await run(live_jobs.odds, now, fights)
        except MindfrayError as error:
            figures.trouble = "" if figures.odds else str(error)
        else:
            figures.odds, figures.win = odds, odds.win
            self._is_large = odds.method != "exact"
        self._changed()

    async def _refine(
        self, now: api.Snapshot, figures: Figures, fights: int | None, seconds: float
    ) -> None:
        matters = _matters(now)
        for key, name in matters.items():
            if (advice := figures.advice.get(key)) and not advice.settled:
                with suppress(MindfrayError):
                    figures.advice[key] = await self._slow.run_in_spare_time(
                        api.advise, now, name, seconds=seconds / len(matters)
                    )
                    self._changed()
        fights_so_far = figures.odds and figures.odds.fights
        if fights_so_far and fights_so_far <= (fights or USUAL_FIGHTS):
            await self._find_odds(now, figures, fights)

    async def _is_stale(self, now: api.Snapshot, figures: Figures) -> bool:
        """Whether `smart` stands in for experts who have learnt since, whoever taught them."""
        with suppress(MindfrayError):
            return bool(figures.stand_in) and await self._slow.run(live_jobs.has_learnt, now)
        return False

    async def _use_lessons(self, now: api.Snapshot, figures: Figures) -> None:
        if await self._is_stale(now, figures):
            await self._replace_stand_ins(now, figures)
        for case in good_play.cases(now.encounter, now.position):
            if case.who not in figures.good_play:
                try:
                    if found := await self._slow.run_in_spare_time(live_jobs.good_play, case):
                        figures.good_play[case.who] = found
                except MindfrayError:
                    figures.good_play[case.who] = None
                self._changed()

    async def _replace_stand_ins(self, now: api.Snapshot, figures: Figures) -> None:
        others = (each for each in self._figures.values() if each is not figures)
        for stale in (each for each in others if each.stand_in):
            stale.odds, stale.win, stale.stand_in, stale.advice = None, None, "", {}
        figures.advice, figures.stand_in = {}, ""
        await self._find_odds(now, figures, None)
        await self._advise(now, figures)

    async def _preview(self, now: api.Snapshot, figures: Figures, due: Sequence[str]) -> None:
        for name in (name for name in due if name not in figures.previewed):
            with suppress(MindfrayError):
                found = await self._quick.run(api.preview, now, name)
                figures.previews |= {each.command: each for each in found}
            figures.previewed.add(name)
            self._changed()

    async def _advise(self, now: api.Snapshot, figures: Figures) -> None:
        for key, name in _matters(now).items():
            if key not in figures.advice:
                try:
                    figures.advice[key] = await self._slow.run(api.advise, now, name)
                except MindfrayError:
                    figures.advice[key] = None
                self._changed()

    async def _fill_swing(self) -> None:
        for position in reversed(self._past):
            figures = self._about(position)
            if not figures.win:
                with suppress(MindfrayError):
                    then = api.Snapshot(self._fight.encounter, position)
                    odds, note = await self._slow.run_in_spare_time(
                        live_jobs.odds, then, SWING_FIGHTS
                    )
                    figures.win, figures.stand_in = odds.win, note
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


def _due(now: api.Snapshot) -> list[str]:
    seats = [] if now.before_action else loop.ready(Answerer(now.encounter), now.position)
    return [now.position.fighters[seat].name for seat in seats[:_FIGHTERS_ADVISED]]


def _matters(now: api.Snapshot) -> dict[str, str | None]:
    """Whom to ask for advice about, by its key in `Figures.advice`."""
    if now.choice:
        return {now.choice.model_dump_json(): None}
    return {name: name for name in _due(now)}
