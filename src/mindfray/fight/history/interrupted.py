"""Run a saved entry again, to see exactly where its rules have got to."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from mindfray.core import Choice, Fighter
from mindfray.core.moves import Move
from mindfray.fight.experts.play import Experts
from mindfray.fight.history.pending import Pending
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.history.script import Paused, Script
from mindfray.fight.tactics import BestPlay
from mindfray.referee.action import Action
from mindfray.referee.encounter import Encounter
from mindfray.referee.interruption import Interruption
from mindfray.referee.position import Position
from mindfray.store.records import Entry, Origin, Question, TableState

T = TypeVar("T")
L = TypeVar("L", bound="Onlooker")


def is_a_fighters_choice(question: Question | None) -> bool:
    """Whether it is theirs, and not the GM's, with more than one ready answer."""
    if question is None or question.kind != "choice":
        return False
    return question.answerer is not None and len(question.options) > 1


def interruption(encounter: Encounter, position: Position, paused: Entry) -> Interruption | None:
    """None unless it waits on a choice in the middle of a move, or of an attack's arrival."""
    again = Again(Onlooker, encounter, position, paused.table)
    again.resume(paused)
    return again.onlooker.found


class Onlooker(Recorder):
    """Notes what each step and choice of the exchange under way has given."""

    found: Interruption | None = None
    _declared: tuple[Position, Action] | None = None
    _moves_begun = _nesting = 0
    _given: list[Any]

    def begin_action(self, position: Any, action: Any) -> None:
        self._declared, self._moves_begun = (position, action), 0

    def spotlight(self, actor: Fighter[Any] | None, target: Fighter[Any] | None = None) -> None:
        super().spotlight(actor, target)
        self._given = []

    def announce(self, move: Move) -> None:
        super().announce(move)
        self._moves_begun += 1

    def run(self, rule: Callable[..., T], *values: Any) -> T:
        return self._noted(partial(super().run, rule, *values))

    def choose(self, choice: Choice[T], fighter: Fighter[Any], situation: Any) -> T:
        return self._noted(partial(super().choose, choice, fighter, situation))

    def _noted(self, asking: Callable[[], T]) -> T:
        self._nesting += 1
        try:
            result = asking()
        finally:
            self._nesting -= 1
        if not self._nesting:
            self._given.append(result)
        return result

    def _answer_choice(
        self,
        question: Question,
        choice: Choice[T],
        fighter: Fighter[Any],
        situation: Any,
        menu: Sequence[T],
    ) -> tuple[Origin, T]:
        try:
            return super()._answer_choice(question, choice, fighter, situation, menu)
        except Paused:
            self.found = self._interruption(choice, fighter, menu)
            raise

    def _interruption(
        self, choice: Choice[Any], chooser: Fighter[Any], menu: Sequence[Any]
    ) -> Interruption | None:
        is_in_an_exchange = self._move is not None or self._target
        if not is_in_an_exchange or self._nesting != 1:
            return None
        shown = self.so_far.position()
        position, action = self._declared or (shown, None)
        for seat, fighter in enumerate(shown.fighters):
            position = position.put(seat, fighter)
        held = self._with_corrections([*self._spotlit, *self._given])
        fighters, so_far = held[: len(self._spotlit)], held[len(self._spotlit) :]
        made = self._moves_begun - 1
        return Interruption(position, action, made, fighters, so_far, choice, chooser, menu)

    def _with_corrections(self, held: list[Any]) -> list[Any]:
        """The last copy of each fighter gets whatever the GM has set since."""
        last = {each.name: place for place, each in enumerate(held) if isinstance(each, Fighter)}
        for name, place in last.items():
            held[place] = self.so_far.latest(name)
        return held


class Again(Pending, Generic[L]):
    """Runs a saved entry before an onlooker of some kind."""

    onlooker: L

    def __init__(
        self, kind: type[L], encounter: Encounter, position: Position, table: TableState
    ) -> None:
        seed = 0  # Every die that it needs has been rolled.
        super().__init__(encounter, seed, position, table, BestPlay(encounter), Experts(encounter))
        self._kind = kind

    def _answerer(self, script: Script) -> Recorder:
        self.onlooker = self._recorder(self._kind, script)
        return self.onlooker
