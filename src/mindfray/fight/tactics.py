"""The tactics that need more than a system's own rules: best play, and a user's Python."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mindfray.core import Fighter, When
from mindfray.core.errors import IllegalMove, MindfrayError, TooLarge
from mindfray.core.system import OPTIMAL
from mindfray.fight.language.parse import Context, read_sentence
from mindfray.fight.language.sentence import to_action
from mindfray.fight.language.words import clean
from mindfray.referee import autopilot
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.notation import spell_action
from mindfray.referee.position import Position
from mindfray.referee.targeting import names_out_of_reach
from mindfray.store.records import TableState

if TYPE_CHECKING:
    from mindfray.odds.solve.best_play import Game


class BestPlay:
    """The `optimal` tactic in play. It gives None for other tactics, or too large a fight."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._game: Game | None = None
        self._too_large: set[tuple[int, ...]] = set()

    def __call__(self, position: Position, seat: int) -> Action | None:
        if position.fighters[seat].sheet.tactic != OPTIMAL:
            return None
        if tuple(position.standing) in self._too_large:
            return None
        from mindfray.odds.solve.best_play import solve
        from mindfray.odds.solve.budget import GAME

        try:
            action = self._game.best_action(position, seat) if self._game else None
            if not action:
                self._game = solve(self._encounter, position, GAME)
                action = self._game.best_action(position, seat)
        except TooLarge:
            self._too_large.add(tuple(position.standing))
            return None
        return action


@dataclass(frozen=True)
class Turn:
    """What a tactic written in Python is given."""

    _encounter: Encounter
    _position: Position
    _seat: int

    @property
    def me(self) -> Fighter[Any]:
        return self._position.fighters[self._seat]

    @property
    def foes(self) -> list[Fighter[Any]]:
        """The enemies still standing."""
        return [self._position.fighters[seat] for seat in self._position.foes(self._seat)]

    @property
    def fighters(self) -> list[Fighter[Any]]:
        return list(self._position.fighters)

    @property
    def time(self) -> int:
        return self._position.time

    @property
    def moves(self) -> list[str]:
        """Some sensible commands. The first is what `smart` would do."""
        menu = autopilot.menu(Answerer(self._encounter), self._position, self._seat)
        return [spell_action(self._encounter.system, self._position, action) for action in menu]


PythonTactic = Callable[[Turn], str]


@dataclass(frozen=True)
class PythonPilot:
    """Turns the commands that a user's function returns into actions."""

    encounter: Encounter
    tactic: PythonTactic

    def __call__(self, position: Position, seat: int) -> Action:
        names = [fighter.name for fighter in position.fighters]
        name = names[seat]
        beyond = names_out_of_reach(Answerer(self.encounter), position)
        system = self.encounter.system
        context = Context(system, position, TableState(), names, [name], out_of_reach=beyond)
        line = self.tactic(Turn(self.encounter, position, seat))
        try:
            if not isinstance(line, str):
                raise IllegalMove("A tactic must return a command.")
            sentence = read_sentence(context, clean(line))
            takes_a_turn = any(clause.verb.when is When.TURN for clause in sentence.clauses)
            if sentence.actor != name or not takes_a_turn:
                raise IllegalMove(f"It must take {name}'s turn.")
            if sentence.force or any(clause.presets or clause.waits for clause in sentence.clauses):
                raise IllegalMove("A tactic can't force a move, type dice or wait for an answer.")
        except MindfrayError as error:
            raise IllegalMove(f"{name}'s tactic returned {line!r}. {error}") from None
        return to_action(position, sentence, name, [clause.move for clause in sentence.clauses])
