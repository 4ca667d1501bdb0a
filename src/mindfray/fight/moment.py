"""A fight at one revision, and what has changed for each viewer between two of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mindfray.core import System
from mindfray.core.errors import listed
from mindfray.fight.holding import could_hold, still_held
from mindfray.fight.language.story import SAY
from mindfray.fight.views import screen
from mindfray.fight.views.screen import Line, View
from mindfray.fight.views.viewer import GM, PUBLIC, Viewer, player_of
from mindfray.fight.views.visibility import Sight
from mindfray.referee.encounter import Answerer
from mindfray.referee.position import Position
from mindfray.store.records import Entry, Event, News
from mindfray.store.shelves import Listing


@dataclass(frozen=True)
class Moment:
    ask: Answerer
    last: Entry
    position: Position
    """After the last finished entry."""
    shown: Position
    """The same, with as much of a paused entry as has happened."""

    def sight(self, viewer: Viewer) -> Sight:
        return Sight(self.ask.encounter, self.shown, self.last.table, viewer)

    def is_behind_the_screen(self, viewer: Viewer) -> bool:
        """Whether what waits is a GM's command for someone hidden, such as their arrival."""
        question = self.last.question
        if viewer.is_gm or not question or self.last.kind != "gm":
            return False
        sight = self.sight(viewer)
        told = (event for event in self.last.events if event.text)
        is_secret = all(set(event.about) & set(sight.hidden) for event in told)
        return is_secret and not sight.knows_of(question.fighter)

    def as_seen_by(self, viewer: Viewer) -> "Moment":
        """What waits behind the screen has not begun, as far as this viewer can tell."""
        if not self.is_behind_the_screen(viewer):
            return self
        unbegun = self.last.but(question=None, events=())
        return Moment(self.ask, unbegun, self.position, self.position)

    def view(self, viewer: Viewer, log: Sequence[Entry], fight: str, revision: int) -> View:
        if self.is_behind_the_screen(viewer):
            seen = self.as_seen_by(viewer)
            return seen.view(viewer, [*log[:-1], seen.last], fight, revision)
        sight = self.sight(viewer)
        view = screen.view(self.ask, self.shown, log, sight, fight=fight, revision=revision)
        view = self._with_held_moves(view, sight)
        # The last foe may have dropped, but nothing is over until the question is answered.
        return view.but(over=False, winner=None) if self.last.question else view

    def _with_held_moves(self, view: View, sight: Sight) -> View:
        queue = still_held(self._system, self.position, self.last.table)
        moves = {each.fighter: each.command for each in queue}
        able = [n for n in could_hold(self._system, self.position, self.last) if n not in moves]
        # Without its narration, in which masking a name would confirm a guess at it.
        own = sight.masked(moves.get(sight.viewer.fighter or "", "").partition(f" {SAY} ")[0])
        view = view.but(
            held=sight.of_own_side(list(moves)), held_move=own, can_hold=sight.of_own_side(able)
        )
        due = [card.name for card in view.fighters if card.due and card.name not in view.held]
        return view.but(awaited=f"{listed(due, 'and')} to act.") if view.held and due else view

    @property
    def _system(self) -> System:
        return self.ask.encounter.system

    def listing(self) -> Listing:
        """Its line in the list of fights."""
        table = self.last.table
        status = screen.status(self.ask, self.shown, self.last, self.sight(GM))
        if table.camp:
            kept = sum(not each.overruled for each in table.camp.kept)
            status = f"{kept or 'No'} fight{'s' * (kept != 1)} kept."
        if table.camp or self.shown.stage != "ended":
            status = f"{screen.clock(self.ask, self.shown, table)}. {status}"
        names = ", ".join(fighter.name for fighter in self.position.fighters)
        return Listing(self.ask.encounter.heading, status, names)

    def side_of(self, viewer: Viewer) -> str | None:
        sides = {fighter.name: fighter.side for fighter in self.position.fighters}
        return sides.get(viewer.fighter or "")

    def prompt(self, viewer: Viewer) -> tuple[Any, ...]:
        """All that a viewer's next line may have been typed in view of."""
        question = self.as_seen_by(viewer).last.question
        if viewer.is_gm:
            return self.shown, question
        is_for_their_side = question and self.side_of(viewer) == self.side_of(
            player_of(question.fighter)
        )
        view = self.view(viewer, [self.last], "", 0)
        asked = question.but(story="") if question and is_for_their_side else None
        unheld = {"held": [], "held_move": "", "can_hold": []}
        awaited = view.awaited if view.waiting else view.status
        return view.but(log=[], awaited=awaited, **unheld), asked


@dataclass(frozen=True)
class Step:
    """What one command does. The two logs begin at the same entry."""

    before: Moment
    after: Moment
    old_log: Sequence[Entry]
    new_log: Sequence[Entry]

    def news(self, old: dict[str, News], revision: int) -> dict[str, News]:
        """Each viewer's news, given what it was until the command that makes this revision."""
        players = [player_of(fighter.name) for fighter in self.after.position.fighters]
        by_side: dict[Any, tuple[bool, bool]] = {}
        news = {}
        for viewer in (GM, PUBLIC, *players):
            # Allies see the same things.
            side = viewer.role, self.before.side_of(viewer), self.after.side_of(viewer)
            if side not in by_side:
                by_side[side] = self._effect_on(viewer)
            changed, moved_on = by_side[side]
            was = old.get(news_key(viewer), News(revision - 1, revision - 1))
            news[news_key(viewer)] = News(
                changed=revision if changed else was.changed,
                moved_on=revision if moved_on else was.moved_on,
            )
        return news

    def takes_something_back(self) -> bool:
        """Whether a line that the public could read no longer stands."""
        if self.new_log[: len(self.old_log)] == self.old_log:
            return False
        sight = self.before.sight(PUBLIC)
        old, new = (_events(log, sight) for log in (self.old_log, self.new_log))
        return new[: len(old)] != old

    def _effect_on(self, viewer: Viewer) -> tuple[bool, bool]:
        """Whether their view changes, and whether their prompt passes."""
        old = _lines(self.old_log, self.before.sight(viewer))
        new = _lines(self.new_log, self.after.sight(viewer))
        if _play(old) != _play(new) or self.before.prompt(viewer) != self.after.prompt(viewer):
            return True, True
        return viewer.is_gm or old != new, False


def news_key(viewer: Viewer) -> str:
    return f"{viewer.role} {viewer.fighter}" if viewer.fighter else viewer.role


def _lines(log: Sequence[Entry], sight: Sight) -> list[Line]:
    return [line for entry in screen.lines(log, sight) for line in entry]


def _events(log: Sequence[Entry], sight: Sight) -> list[Event]:
    current = [*(entry for entry in log[:-1] if not entry.question), *log[-1:]]
    seen = (event for entry in current for event in entry.events if sight.line(event))
    return [event for event in seen if event.kind != "clock"]


def _play(lines: list[Line]) -> list[Line]:
    """Without the GM's notes, or narration."""
    return [line for line in lines if line.kind not in ("gm", "story")]
