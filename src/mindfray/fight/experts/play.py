"""What the experts of a live fight decide, from whatever has been learnt by now.

Each decision is None if there is no lesson, or if the lesson is of no use. `smart` then decides.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from mindfray.core import Choice, Fighter, Sheet
from mindfray.referee import loop
from mindfray.referee.action import Action
from mindfray.referee.autopilot import Roller
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position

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
        self._learnt: dict[_Cast, OneFight] = {}
        """The latest comes last."""

    def action(self, position: Position, seat: int) -> Action | None:
        with suppress(Exception):  # The GM can make states that no practice has met.
            if player := self._player(position, seat):
                return self._tried(position, player.action(position, seat))
        return None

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
        """`engaged` is the actor and any target as the move found them, which practice shows."""
        with suppress(Exception):
            for each in engaged:
                position = position.put(position.seat(each.name), each)
            attack = position.seat(engaged[0].name), position.seat(engaged[-1].name)
            usual = choice.by_tactic(ask, fighter, situation)
            menu = [
                usual,
                *(each for each in choice.menu(ask, fighter, situation) if each != usual),
            ]
            if len(menu) > 1 and (player := self._player(position, position.seat(fighter.name))):
                answer = player.answer(position, attack, choice, fighter, situation, menu)
                if not any(choice.objections(ask, fighter, situation, answer)):
                    return answer
        return None

    def has_learnt(self, position: Position, seat: int) -> bool:
        return self._player(position, seat) is not None

    def playbook(self, position: Position) -> Playbook:
        def page(seat: int) -> list[str] | None:
            player = self._player(position, seat)
            return list(player.lesson.playbook[seat]) if player else None

        return {name: page(position.seat(name)) for name in expert_names(self._encounter, position)}

    def _tried(self, position: Position, action: Action) -> Action:
        """It is played in private first, which raises if it is illegal."""
        loop.act(Roller(self._encounter, Random(0)), position, action)
        return action

    def _player(self, position: Position, seat: int) -> "OneFight | None":
        is_expert = self._encounter.system.is_expert
        if not is_expert(position.fighters[seat].sheet):
            return None
        for cast in self._casts(tuple(each.sheet for each in position.fighters)):
            if is_expert(cast[seat]) and (player := self._having_learnt(cast, position)):
                return player
        return None

    def _casts(self, now: _Cast) -> Iterator[_Cast]:
        """The present cast, and then earlier sheets of the same fighters, whose lessons will do."""
        yield now
        at_first = self._encounter.sheets
        if _seating(at_first) == _seating(now):
            earlier = [*reversed(self._learnt), tuple(map(_fighting_like, at_first, now)), at_first]
        else:
            earlier = [*reversed(self._learnt)]
        yield from (cast for cast in dict.fromkeys(earlier) if _seating(cast) == _seating(now))

    def _having_learnt(self, cast: _Cast, position: Position) -> "OneFight | None":
        if cast not in self._learnt:
            from mindfray.odds.expert import lessons
            from mindfray.odds.expert.one_fight import OneFight

            fighters = (each.but(sheet=cast[seat]) for seat, each in enumerate(position.fighters))
            with suppress(Exception):
                if lesson := lessons.known(self._encounter, position.but(fighters=tuple(fighters))):
                    self._learnt[cast] = OneFight(self._encounter, lesson)
        return self._learnt.get(cast)


def _seating(cast: _Cast) -> list[tuple[str, str]]:
    return [(sheet.name, sheet.side) for sheet in cast]


def _fighting_like(old: Sheet, new: Sheet) -> Sheet:
    return old.model_copy(update={"tactic": new.tactic, "targeting": new.targeting})
