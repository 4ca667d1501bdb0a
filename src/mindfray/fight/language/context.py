"""What a line is read against, and whether the fight still takes turns."""

from collections.abc import Sequence
from dataclasses import dataclass

from mindfray.core import System, Verb, When
from mindfray.core.errors import (
    IllegalMove,
    listed,
)
from mindfray.referee.position import Position
from mindfray.store.records import TableState


@dataclass(frozen=True)
class Context:
    """What a line is read against."""

    system: System
    position: Position
    table: TableState
    names: Sequence[str]
    """The fighters that the speaker knows of."""
    likely_actors: Sequence[str]
    other_words: Sequence[str] = ()
    """Commands, for suggestions."""
    by_gm: bool = True
    out_of_reach: Sequence[str] = ()
    """Those who are taken for a target only if they are named, or there is nobody else."""

    def foes(self, name: str) -> list[str]:
        return self._known(self.position.foes(self.position.seat(name)))

    def allies(self, name: str) -> list[str]:
        return self._known(self.position.allies(self.position.seat(name)))

    def _known(self, seats: list[int]) -> list[str]:
        names = (self.position.fighters[seat].name for seat in seats)
        return [name for name in names if name in self.names]

    @property
    def verbs(self) -> dict[str, Verb]:
        return {
            word: verb
            for verb in reversed(self.system.verbs)
            for word in (verb.word, *verb.aliases)
        }


def check_not_over(system: System, position: Position, *, by_gm: bool = True) -> None:
    """Refuse a turn once the fight is over, and say what can be done instead."""
    if not (position.decided or position.stage == "ended"):
        return
    if len(position.sides) == 1:
        raise IllegalMove(f"There is nobody to fight.{between_scenes(system) * by_gm}")
    if not by_gm:
        raise IllegalMove("This fight is over. Ask the GM for a rest or for the next scene.")
    raise IllegalMove(
        f"This fight is over. Type 'scene' to begin another, or 'undo'.{between_scenes(system)}"
    )


def between_scenes(system: System) -> str:
    words = [f"'{verb.word}'" for verb in system.verbs if verb.when is When.AFTER]
    return f" Between scenes you can type {listed(words)}." if words else ""
