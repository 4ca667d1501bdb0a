"""What the experts of a live fight decide, from whatever has been learnt by now.

Each decision is None if there is no lesson, or if the lesson is of no use. `smart` then decides.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from mindfray.core import Choice, Fighter, Sheet, When
from mindfray.referee import loop
from mindfray.referee.action import Action
from mindfray.referee.autopilot import Roller
from mindfray.referee.encounter import Answerer, Encounter, fighting_like
from mindfray.referee.position import Position
from mindfray.store.records import TableState

if TYPE_CHECKING:
    from mindfray.odds.expert.one_fight import OneFight

T = TypeVar("T")
_Cast = tuple[Sheet, ...]
Playbook = dict[str, list[str] | None]
"""By name, how each expert fights. It is None for one who has not learnt the fight yet."""


def expert_names(encounter: Encounter, position: Position) -> list[str]:
    return [each.name for each in position.fighters if encounter.system.is_expert(each.sheet)]


class Experts:
    def __init__(self, encounter: Encounter) -> None:
        # A saved fight forgets what it was varied from, and a new one must use the same lesson.
        self._encounter = replace(encounter, varied_from=None)
        self._is_expert = encounter.system.is_expert
        self._learnt: dict[_Cast, OneFight] = {}
        """The latest comes last."""

    def action(self, position: Position, seat: int) -> Action | None:
        with suppress(Exception):  # The GM can make states that no practice has met.
            if player := self._player(position, seat):
                return self._tried(position, player.action(position, seat))
        return None

    def yet_to_open(self, position: Position, table: TableState) -> Iterator[tuple[int, str]]:
        """Each expert on `auto` is asked once a scene. These are their seats and their tallies."""
        can_open = any(verb.when is When.OPENING for verb in self._encounter.system.verbs)
        for seat in position.standing if can_open and position.stage == "opening" else ():
            name = position.fighters[seat].name
            tally = f"{name}/opening of scene {table.scene}"
            is_to_be_asked = name in table.auto and tally not in table.answered
            if is_to_be_asked and self.has_learnt(position, seat):
                yield seat, tally

    def opening(self, position: Position, seat: int) -> Action | None:
        with suppress(Exception):
            player = self._player(position, seat)
            if player and (action := player.opening(position, seat)):
                return self._tried(position, action)
        return None

    def answer(
        self,
        ask: Answerer,
        position: Position,
        engaged: Sequence[Fighter[Any]],
        choice: Choice[T],
        fighter: Fighter[Any],
        situation: Any,
    ) -> T | None:
        with suppress(Exception):
            if player := self._player(position, position.seat(fighter.name)):
                answer = player.answer(ask, position, engaged, choice, fighter, situation)
                if not any(choice.objections(ask, fighter, situation, answer)):
                    return answer
        return None

    def has_learnt(self, position: Position, seat: int) -> bool:
        return self._player(position, seat) is not None

    def playbook(self, position: Position) -> Playbook:
        playbook: Playbook = dict.fromkeys(expert_names(self._encounter, position))
        for cast, player in self._players(position) if playbook else ():
            for sheet, sentences in zip(cast, player.lesson.playbook, strict=False):
                is_wanted = sheet.name in playbook and playbook[sheet.name] is None
                if is_wanted and self._is_expert(sheet):
                    playbook[sheet.name] = list(sentences)
        return playbook

    def _tried(self, position: Position, action: Action) -> Action:
        """It is played in private first, which raises if it is illegal."""
        loop.act(Roller(self._encounter, Random(0)), position, action)
        return action

    def _player(self, position: Position, seat: int) -> "OneFight | None":
        if self._is_expert(position.fighters[seat].sheet):
            for cast, player in self._players(position):
                if self._is_expert(cast[seat]):
                    return player
        return None

    def _players(self, position: Position) -> Iterator[tuple[_Cast, "OneFight"]]:
        """One for each lesson that would serve, the most apt first."""
        for cast in self._casts(tuple(each.sheet for each in position.fighters)):
            if cast not in self._learnt:
                self._look_up(cast, position)
            if cast in self._learnt:
                yield cast, self._learnt[cast]

    def _casts(self, now: _Cast) -> list[_Cast]:
        """The present cast, and then earlier sheets of the same fighters."""
        at_first = self._encounter.sheets
        with_present_tactics = tuple(map(fighting_like, at_first, now))
        casts = dict.fromkeys([now, *reversed(self._learnt), with_present_tactics, at_first])
        return [cast for cast in casts if _seating(cast) == _seating(now)]

    def _look_up(self, cast: _Cast, position: Position) -> None:
        from mindfray.odds.expert import lessons

        fighters = (each.but(sheet=cast[seat]) for seat, each in enumerate(position.fighters))
        with suppress(Exception):
            if lesson := lessons.known(self._encounter, position.but(fighters=tuple(fighters))):
                from mindfray.odds.expert.one_fight import OneFight

                self._learnt[cast] = OneFight(self._encounter, lesson)


def _seating(cast: _Cast) -> list[tuple[str, str]]:
    return [(sheet.name, sheet.side) for sheet in cast]
