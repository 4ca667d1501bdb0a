"""The half of play's answerer that follows the loop, keeps the fighters and writes the log."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from mindfray.core import Fighter, Role, limits
from mindfray.core.boosts import key_of
from mindfray.core.errors import IllegalMove, MalformedCommand
from mindfray.core.moves import Move
from mindfray.fight.history.presets import Presets
from mindfray.fight.history.script import Script
from mindfray.fight.history.so_far import SoFar
from mindfray.fight.language.words import number
from mindfray.referee.action import CalledOff, CutShort
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position
from mindfray.referee.wording import Said, say_move
from mindfray.store.records import Answer, Event, EventKind, Question, TableState
from mindfray.text import printable

T = TypeVar("T")
FORCE_IT = " End the line with ! to force it."


class Scribe(Answerer):
    """Writes one entry. `Recorder` adds the answers to its questions."""

    def __init__(
        self,
        encounter: Encounter,
        seed: int,
        position: Position,
        table: TableState,
        script: Script,
        memo: dict[Any, Any],
    ) -> None:
        super().__init__(encounter, memo)
        self.seed = seed
        self.table = table
        self.script = script
        self.events: list[Event] = []
        self.answers: list[Answer] = []
        self.presets = Presets(encounter.system, script)
        self.totals: list[str] = []
        self.rolls: list[Question] = []
        self.so_far = SoFar(encounter.system, position)
        self._under_way = False
        """Whether any roll or choice has been put."""
        self._corrections = list(script.corrections)
        self._answered = dict(table.answered)
        self._told = dict(table.told)
        self._actor = self._target = self._subject = ""
        self._spotlit: list[Fighter[Any]] = []
        """Those two, as the move found them."""
        self._announced: tuple[str, str] | None = None
        self._move: Move | None = None
        """The one that is being made."""
        self._before_moving: dict[str, Fighter[Any]] = {}

    def finished_table(self) -> TableState:
        return self.table.but(answered=self._answered)

    def corrected(self, position: Position) -> Position:
        """The position that the entry leaves. A correction counts even if its question is gone."""
        position = self.so_far.corrected(position)
        for fighter in position.fighters:
            self.so_far.note(fighter)
        while self._corrections:
            self._correct(self._corrections[0].at)
        return self.so_far.corrected(position)

    def _correct(self, key: str) -> None:
        for correction in [
            each for each in self._corrections if f"{each.at}/".startswith(f"{key}/")
        ]:
            self._corrections.remove(correction)
            self.so_far.correct(correction)
            self.events += correction.events

    def _stop_for_the_fallen(self) -> None:
        """A move, or an attack that is landing, ends when the GM sets either fighter out."""
        if self._move is None and not self._target:
            return
        names = list(filter(None, (self._actor, self._target)))
        if any(map(self.so_far.is_dropped, names)):
            self.log("note", "It goes no further.", about=names)
            raise CutShort([self.so_far.hand_back(name) for name in names])

    # What the loop tells us.

    def spotlight(self, actor: Fighter[Any] | None, target: Fighter[Any] | None = None) -> None:
        self._actor = actor.name if actor else ""
        self._target = target.name if target else ""
        self._move = None
        self._spotlit = [self.so_far.note(each) for each in (actor, target) if each]

    def run(self, rule: Callable[..., T], *values: Any) -> T:
        outer = self._subject
        self._subject = next((value.name for value in values if isinstance(value, Fighter)), outer)
        try:
            return self.so_far.through(partial(rule, self), values)
        finally:
            self._subject = outer

    def announce(self, move: Move) -> None:
        self.presets.next_move()
        verb = self.encounter.system.verb(move)
        # A move on every foe has one heading, or the headings would count the hidden ones.
        if not (verb.spares_none and self._announced == (self._actor, verb.word)):
            target = "" if verb.spares_none else self._target
            sheet = self.so_far.latest(self._actor).sheet
            self._log_move("move", self._actor, say_move(verb, move, sheet, target))
        self._announced = (self._actor, verb.word)
        self._move = move
        self._before_moving.setdefault(self._actor, self.so_far.latest(self._actor))
        self._stop_for_the_fallen()

    def _log_move(self, kind: EventKind, who: str, said: Said) -> None:
        self.log(kind, f"{who}: {said.deed}", said.aside, about=[who])

    def chime(self, time: int) -> None:
        self.so_far.time = time
        self.log("clock", f"{self.encounter.system.clock.unit.capitalize()} {time}")

    def whose_turn(self, due: Sequence[str]) -> str:
        known = [name for name in due if self.script.knows_of(name)]
        return "Wait for the GM." if due and not known else super().whose_turn(known)

    def protest(self, reason: str) -> None:
        if self.script.resumed and self._under_way and not self.script.force:
            # The dice have made a later move illegal. To refuse would be to refuse those dice.
            told = "That can no longer be done, so it is wasted."
            self.log("note", told, secret=reason, about=[self._actor])
            raise CalledOff(reason)
        if self._comes_of_an_earlier_move(reason):
            reason += " That comes of an earlier move in this same line."
        self._object(reason)

    def _comes_of_an_earlier_move(self, objection: str) -> bool:
        """Whether the move would have been free of it, with its maker as the action found them."""
        if self._move is None:
            return False
        targets = [self.so_far.latest(self._target)] if self._target else []
        objections = self.encounter.system.verb(self._move).objections

        def holds_for(actor: Fighter[Any]) -> bool:
            return objection in objections(self.quietly(), actor, *targets, self._move)

        now = self.so_far.latest(self._actor)
        return holds_for(now) and not holds_for(self._before_moving[self._actor])

    def _object(self, reason: str) -> None:
        if not self.script.force:
            way_out = FORCE_IT if self.script.giver.is_gm else ""
            raise IllegalMove(reason + way_out)
        self.log("gm", "Forced by the GM.", secret=reason, about=[self._actor])

    # Notes.

    def log(
        self,
        kind: EventKind,
        text: str = "",
        detail: str = "",
        secret: str = "",
        about: Iterable[str] = (),
    ) -> None:
        parts = {"text": printable(text), "detail": printable(detail), "secret": printable(secret)}
        self.events.append(Event(kind=kind, about=tuple(filter(None, about)), **parts))

    def tell(self, story: Event) -> None:
        self.events.append(story)
        if story.quote:
            self._told[story.about[0]] = story.quote

    def _tell_with(self, key: str) -> None:
        if story := self.script.stories.get(key):
            self.tell(story)

    def say(self, text: str) -> None:
        self.log("note", text, about=[self._subject or self._target or self._actor])

    def detail(self, text: str, of: Role | None = None) -> None:
        self.log("note", detail=text, about=self._about(of))

    def secret(self, text: str) -> None:
        self.log("note", secret=text, about=self._about(None))

    def total(
        self, name: str, terms: Mapping[str, int], least: int | None = None, of: Role | None = None
    ) -> int:
        value = super().total(name, terms, least)
        terms = self.with_boosts(name, terms)
        about = self._about(of)
        text = f"{name} {_arithmetic(terms)}"
        if value != sum(terms.values()):
            text += f", raised to {value}"
        purpose = key_of(name)
        self.totals.append(purpose)
        if preset := self.presets.standing(purpose, about[0]):
            typed = number(preset.text)
            if typed is None or abs(typed) > limits.OVERRIDE:
                raise MalformedCommand(
                    f"{purpose} is overridden with a whole number up to {limits.OVERRIDE:,}."
                )
            value = typed if least is None else max(least, typed)
            text += f"; the GM makes it {value}"
            key = f"{about[0]}/{purpose}"
            self.answers.append(Answer(key=key, purpose=purpose, origin="override", result=value))
        self.log("total", detail=text, about=about)
        return value

    def _about(self, role: Role | None) -> tuple[str, ...]:
        """Whose numbers are at stake. The first of them is the one who rolls."""
        if role is not None:
            return (self._target if role is Role.TARGET and self._target else self._actor,)
        return (self._subject,) if self._subject else (self._actor, *filter(None, [self._target]))

    def _key(self, who: str, purpose: str) -> str:
        """Come to the next question, and to whatever the GM corrected while it was open."""
        tally = f"{who}/{purpose}"
        self._answered[tally] = self._answered.get(tally, 0) + 1
        key = f"{tally}/{self._answered[tally]}"
        self._correct(key)
        self._tell_with(key)
        self._stop_for_the_fallen()
        return key


def _arithmetic(terms: Mapping[str, int]) -> str:
    """'5 - 2 acted - 1 Manipulation = 2'."""
    parts: list[str] = []
    for label, value in terms.items():
        if not parts:
            parts.append(f"{value} {label}".rstrip())
        elif value:
            sign = "-" if value < 0 else "+"
            parts.append(f"{sign} {abs(value)} {label}".rstrip())
    return " ".join(parts) + (f" = {sum(terms.values())}" if len(parts) > 1 else "")
