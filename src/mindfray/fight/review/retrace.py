"""Run a finished entry again, to find its decisions, its tallies and the GM's part in it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from mindfray.core import Choice, Dice, Fighter, Role, Ticks
from mindfray.core.errors import MindfrayError
from mindfray.core.moves import Move
from mindfray.fight.faults import containing_faults
from mindfray.fight.history.interrupted import Again, Onlooker
from mindfray.fight.history.log import REROLLED
from mindfray.fight.language.forms import read_answer
from mindfray.odds.lab.review.made import AnswerMade, Made, MoveMade
from mindfray.referee.action import Action, is_a_blow, takes_turn
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position
from mindfray.store.records import Entry, Event, Origin, Question, TableState

T = TypeVar("T")


class Fact(NamedTuple):
    """One thing for a fighter's tally."""

    fighter: str
    kind: Literal["attack", "hit", "spent", "roll"]
    about: tuple[str, ...]
    """Whose numbers its amount gives away."""
    amount: int = 0
    key: str = ""
    """The track that was spent, or the purpose of the roll."""
    expected: float = 0


@dataclass
class Trace:
    made: list[Made] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    doers: list[str] = field(default_factory=list)
    """Those who acted, or whose attacks arrived."""
    overrides: list[Event] = field(default_factory=list)
    """Where the GM changed what came of it."""


def retrace(
    encounter: Encounter, before: Position, table: TableState, entry: Entry, after: Position
) -> Trace | None:
    """None if today's rules would not have played it as it was played."""
    counts = {}
    for answer in reversed(entry.answers):  # A reroll had skipped the dice that it replaced.
        tally, _, number = answer.key.rpartition("/")
        if number.isdecimal():
            counts[tally] = int(number) - 1
    again = Again(_Tracer, encounter, before, table.but(answered=counts))
    with suppress(MindfrayError), containing_faults():
        again.resume(entry)
        if not again.paused and again.position == after:
            return again.onlooker.finished(entry)
    return None


class _Tracer(Onlooker):
    def __init__(self, encounter: Encounter, seed: int, position: Position, *rest: Any) -> None:
        super().__init__(encounter, seed, position, *rest)
        self._trace, self._before = Trace(), position
        self._when_hit: Fighter[Any] | None = None
        self._is_landing = self._is_forced = False

    def finished(self, entry: Entry) -> Trace:
        self._note_spending()
        trace = self._trace
        trace.overrides += [event for each in entry.corrections for event in each.events]
        trace.overrides += [event for event in entry.events[:1] if event.secret == REROLLED]
        if self._is_forced or entry.corrections:
            trace.made.clear()
        return trace

    def begin_action(self, position: Position, action: Action) -> None:
        super().begin_action(position, action)
        system, trace = self.encounter.system, self._trace
        trace.doers.append(self._actor)
        is_a_fiat = any(system.verb(move).gm for move in action.moves)
        if is_a_fiat and not takes_turn(system, action.moves):
            told = f"{self._actor}: {system.verb(action.moves[0]).word}, by the GM's leave."
            trace.overrides.append(Event(kind="gm", detail=told, about=(self._actor,)))
        elif len(trace.doers) == 1:
            trace.made.append(MoveMade(self._before, position, action))

    def spotlight(self, actor: Fighter[Any] | None, target: Fighter[Any] | None = None) -> None:
        self._note_spending()
        super().spotlight(actor, target)
        self._when_hit, self._is_landing = None, False
        if target and not self._declared:
            self._trace.doers.append(self._actor)

    def announce(self, move: Move) -> None:
        super().announce(move)
        if is_a_blow(self.encounter.system, move) and not self._spotlit[-1].out:
            self._trace.facts.append(Fact(self._actor, "attack", self._engaged))

    def run(self, rule: Callable[..., T], *values: Any) -> T:
        clock = self.encounter.rules.clock
        self._is_landing |= isinstance(clock, Ticks) and rule is clock.land
        return super().run(rule, *values)

    def hit(self, damage: int) -> None:
        if self._target:
            self._when_hit = self._when_hit or self.so_far.latest(self._target)
            self._trace.facts.append(Fact(self._actor, "hit", self._engaged, damage))

    def roll(self, purpose: str, dice: Dice, by: Role | None = None) -> int:
        result, about = super().roll(purpose, dice, by), self._about(by)
        if dice.count > 0:
            expected = sum(_counted(dice, each) * chance for each, chance in dice.chances().items())
            rolled = _counted(dice, result)
            self._trace.facts.append(Fact(about[0], "roll", about, rolled, purpose, expected))
        return result

    def total(
        self, name: str, terms: Mapping[str, int], least: int | None = None, of: Role | None = None
    ) -> int:
        answers = len(self.answers)
        value = super().total(name, terms, least, of)
        if len(self.answers) > answers:
            self._trace.overrides.append(self.events[-1])
        return value

    def _object(self, reason: str) -> None:
        super()._object(reason)
        self._is_forced = True
        self._trace.overrides.append(self.events[-1])

    def _answer_choice(
        self,
        question: Question,
        choice: Choice[T],
        fighter: Fighter[Any],
        situation: Any,
        menu: Sequence[T],
    ) -> tuple[Origin, T]:
        """As it was saved, whatever a tactic would say today."""
        saved = self.script.given.get(question.key)
        answer: T = read_answer(saved.text, choice.blank) if saved else menu[0]
        if choice.gm and answer != menu[0]:
            told = f"The GM ruled on {choice.label or choice.word} for {fighter.name}."
            self._trace.overrides.append(Event(kind="gm", detail=told, about=(fighter.name,)))
        elif not choice.gm and (stopped := self._interruption(choice, fighter, menu)):
            self._trace.made.append(AnswerMade(self._before, stopped, situation, answer))
        return "chosen", answer

    @property
    def _engaged(self) -> tuple[str, ...]:
        return tuple(each.name for each in self._spotlit)

    def _note_spending(self) -> None:
        """What has left the actor's tracks, and an attack's target's before it was hit."""
        is_attacked = self._move is None or is_a_blow(self.encounter.system, self._move)
        spenders = [] if self._is_landing else self._spotlit[: 2 if is_attacked else 1]
        for was in spenders:
            now = self._when_hit if was.name == self._target else None
            left = self._tracks(now or self.so_far.latest(was.name))
            for track, had in self._tracks(was).items():
                if (spent := had - left.get(track, had)) > 0:
                    self._trace.facts.append(Fact(was.name, "spent", (was.name,), spent, track))

    def _tracks(self, fighter: Fighter[Any]) -> dict[str, int]:
        tracks = self.encounter.system.status(self.quietly(), fighter).tracks
        return {track.name: track.left for track in tracks}


def _counted(dice: Dice, result: int) -> int:
    """A result that is a word, such as a botch, counts for nothing."""
    return 0 if result in dice.words.values() else result
