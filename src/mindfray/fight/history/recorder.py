"""The answerer for play. It rolls or takes typed dice, asks people, and writes the log."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, TypeVar

from mindfray.core import Choice, Dice, Fighter, Role, limits
from mindfray.core.dice import within_limit
from mindfray.core.errors import IllegalMove, MalformedCommand
from mindfray.core.moves import Move, Slot
from mindfray.fight.history.so_far import SoFar
from mindfray.fight.language.forms import WAIT, read_answer, read_roll, read_value, suggestions
from mindfray.fight.language.parse import ANY_ROLL
from mindfray.fight.language.sentence import Preset
from mindfray.fight.language.words import number
from mindfray.fight.views.viewer import Viewer
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.notation import spell_answer
from mindfray.referee.position import Position
from mindfray.referee.wording import Said, say_answer, say_move, say_roll
from mindfray.store.records import (
    Answer,
    Correction,
    Event,
    EventKind,
    Origin,
    Question,
    TableState,
)
from mindfray.text import printable

T = TypeVar("T")
ROLL_FOR_ME = ("roll", "r", "")
FORCE_IT = " End the line with ! to force it."


class Paused(Exception):
    """A question has no answer yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass
class Script:
    """Who gave an entry, and the answers that are known before it runs, in order of precedence."""

    giver: Viewer
    reply: tuple[str, str] | None = None
    """The key of the question that paused it, and what has just been typed for that."""
    given: Mapping[str, Answer] = field(default_factory=dict)
    """Its answers from before it paused."""
    presets: list[Preset] = field(default_factory=list)
    kept: Mapping[str, Answer] = field(default_factory=dict)
    """Answers from entries that were undone."""
    may_type: Callable[[Question], bool] = lambda question: False
    knows_of: Callable[[str], bool] = lambda name: True
    force: bool = False
    corrections: Sequence[Correction] = ()


class Recorder(Answerer):
    """Runs one entry."""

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
        self.used: set[Preset] = set()
        self.totals: list[str] = []
        self.upcoming: list[Sequence[Preset]] = []
        """The presets of each move still to be announced."""
        self.so_far = SoFar(encounter.system, position)
        self._corrections = list(script.corrections)
        self._presets: Sequence[Preset] = script.presets
        self._answered = dict(table.answered)
        self._actor = self._target = self._subject = ""
        self._announced: tuple[str, str] | None = None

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
        for correction in [each for each in self._corrections if each.at == key]:
            self._corrections.remove(correction)
            self.so_far.correct(correction)
            self.events += correction.events

    # What the loop tells us.

    def spotlight(self, actor: Fighter[Any] | None, target: Fighter[Any] | None = None) -> None:
        self._actor = actor.name if actor else ""
        self._target = target.name if target else ""
        for fighter in filter(None, (actor, target)):
            self.so_far.note(fighter)

    def run(self, rule: Callable[..., T], *values: Any) -> T:
        outer = self._subject
        self._subject = next((value.name for value in values if isinstance(value, Fighter)), outer)
        try:
            return self.so_far.through(partial(rule, self), values)
        finally:
            self._subject = outer

    def announce(self, move: Move) -> None:
        if self.upcoming:
            named = [preset for preset in self.script.presets if preset.fighter]
            self._presets = list(dict.fromkeys([*self.upcoming.pop(0), *named]))
        verb = self.encounter.system.verb(move)
        # A move on every foe has one heading, or the headings would count the hidden ones.
        if not (verb.spares_none and self._announced == (self._actor, verb.word)):
            target = "" if verb.spares_none else self._target
            sheet = self.so_far.latest(self._actor).sheet
            self._log_move("move", self._actor, say_move(verb, move, sheet, target))
        self._announced = (self._actor, verb.word)

    def _log_move(self, kind: EventKind, who: str, said: Said) -> None:
        self.log(kind, f"{who}: {said.deed}", said.aside, about=[who])

    def chime(self, time: int) -> None:
        self.so_far.time = time
        self.log("clock", f"{self.encounter.system.clock.unit.capitalize()} {time}")

    def whose_turn(self, due: Sequence[str]) -> str:
        known = [name for name in due if self.script.knows_of(name)]
        return "Wait for the GM." if due and not known else super().whose_turn(known)

    def protest(self, reason: str) -> None:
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

    def say(self, text: str) -> None:
        self.log("note", text, about=[self._subject or self._target or self._actor])

    def detail(self, text: str, of: Role | None = None) -> None:
        self.log("note", detail=text, about=self._about(of))

    def secret(self, text: str) -> None:
        self.log("note", secret=text, about=self._about(None))

    # Questions.

    def total(
        self, name: str, terms: Mapping[str, int], least: int | None = None, of: Role | None = None
    ) -> int:
        value = super().total(name, terms, least)
        about = self._about(of)
        text = f"{name} {_arithmetic(terms)}"
        if value != sum(terms.values()):
            text += f", raised to {value}"
        purpose = "_".join(name.casefold().replace("-", " ").split())
        self.totals.append(purpose)
        if preset := self._standing_preset(purpose, about[0]):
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

    def roll(self, purpose: str, dice: Dice, by: Role | None = None) -> int:
        about = self._about(by)
        if within_limit(dice).count <= 0:
            return dice.read(())
        who = about[0]
        name = dice.label or f"{purpose.replace('_', ' ')} roll"
        what = f"{who}'s {name}"
        question = Question(
            key=self._key(who, purpose),
            kind="roll",
            purpose=purpose,
            fighter=who,
            prompt=f"{what}: {dice}",
            options=("roll",),
            answerer=who,
            about=about,
        )
        answer = self._answer_roll(question, dice, what)
        self.answers.append(answer)
        how = answer.text or {"faces": "typed", "total": "typed total"}.get(answer.origin, "rolled")
        told = say_roll(dice, answer.faces, answer.result, how)
        self.log("roll", detail=f"{what}, {told}", about=about)
        return answer.result

    def choose(self, choice: Choice[T], fighter: Fighter[Any], situation: Any) -> T:
        who = fighter.name
        self.so_far.note(fighter)
        key = self._key(who, choice.word)
        fighter = self.so_far.latest(who)
        menu = choice.menu(self.quietly(), fighter, situation)
        question = Question(
            key=key,
            kind="choice",
            purpose=choice.word,
            fighter=who,
            prompt=f"{who}: {choice.prompt}",
            options=tuple(spell_answer(each, choice.blank) for each in menu),
            answerer=None if choice.gm else who,
            about=(who,),
        )
        origin, answer = self._answer_choice(question, choice, fighter, situation, menu)
        for reason in choice.objections(self.quietly(), fighter, situation, answer):
            self.protest(reason)
        text = spell_answer(answer, choice.blank)
        self.answers.append(Answer(key=question.key, purpose=choice.word, origin=origin, text=text))
        if origin == "chosen" or answer != menu[0]:
            self._log_move("note", who, say_answer(choice, answer, fighter.sheet))
        return answer

    def option(self, who: str, slot: Slot, wanted: str = "") -> Any:
        """The value of an option that was left open, or that a player wants from the GM."""
        key = self._key(who, slot.name)
        earlier = self.script.given.get(key)
        text = self._reply(key)
        if text is None and earlier is None:
            asking = f"{who} asks for {wanted}" if wanted else f"{who}'s {slot.name}"
            raise Paused(
                Question(
                    key=key,
                    kind="option",
                    purpose=slot.name,
                    fighter=who,
                    prompt=f"{asking}. {slot.option.help}",
                    options=suggestions(slot),
                    answerer=None if slot.option.gm else who,
                    about=(who,),
                )
            )
        if text is None:
            assert earlier
            text = earlier.text
        else:
            text = text.removeprefix(f"{slot.name} ")
        self.answers.append(Answer(key=key, purpose=slot.name, origin="chosen", text=text))
        return read_value(slot, text)

    def _answer_roll(self, question: Question, dice: Dice, what: str) -> Answer:
        key = question.key
        who = question.fighter
        typable = len(dice.chances()) > 1 and self.script.may_type(question)
        preset = self._next_preset(question.purpose, who) if typable else None
        text = self._reply(key)
        earlier = self.script.given.get(key)
        if text is None and earlier is None:
            text = preset.text if preset else None
            earlier = None if preset else self.script.kept.get(key)
        if text == WAIT:
            raise Paused(question)
        stream = Random(f"{self.seed}/{key}")
        known = {"key": key, "purpose": question.purpose, "dice": str(dice), "sides": dice.sides}
        if text is not None and text.casefold() not in ROLL_FOR_ME:
            typed = read_roll(text, dice, what)
            if isinstance(typed, int):
                return Answer.model_validate({**known, "origin": "total", "result": typed})
            return Answer.model_validate(
                {**known, "origin": "faces", "faces": typed, "result": dice.read(typed)}
            )
        if text is None and earlier and earlier.origin == "total":
            if earlier.dice != str(dice) or earlier.result not in dice.chances():
                raise Paused(question)
            return earlier
        kept = earlier.faces if text is None and earlier and earlier.sides == dice.sides else ()
        by_hand = who in self.table.typed and who not in self.table.auto and len(dice.chances()) > 1
        if text is None and not kept and by_hand:
            raise Paused(question)
        faces: list[int] = []
        while len(faces) < dice.wanted(faces):
            fresh = 1 + int(stream.random() * dice.sides)
            faces.append(kept[len(faces)] if len(faces) < len(kept) else fresh)
        origin = earlier.origin if kept and earlier else "rolled"
        added = f"typed, and {len(faces) - len(kept)} more rolled" if len(faces) > len(kept) else ""
        note = (added or earlier.text) if origin == "faces" and earlier else ""
        return Answer.model_validate(
            {**known, "origin": origin, "faces": faces, "result": dice.read(faces), "text": note}
        )

    def _answer_choice(
        self,
        question: Question,
        choice: Choice[T],
        fighter: Fighter[Any],
        situation: Any,
        menu: Sequence[T],
    ) -> tuple[Origin, T]:
        who = fighter.name
        key = question.key
        preset = self._standing_preset(choice.word, who)
        if (reply := self._reply(key)) is not None:
            return "chosen", read_answer(reply, choice.blank) if reply else menu[0]
        earlier = self.script.given.get(key) or (None if preset else self.script.kept.get(key))
        if earlier and earlier.origin == "chosen":
            answer = read_answer(earlier.text, choice.blank)
            if self.script.force:
                return "chosen", answer
            if not any(choice.objections(self.quietly(), fighter, situation, answer)):
                return "chosen", answer
            raise Paused(question)
        if preset and preset.text != WAIT:
            return "chosen", read_answer(preset.text, choice.blank)
        if preset or (choice.gm and not {who, self._actor} <= set(self.table.auto)):
            raise Paused(question)
        if who in self.table.auto:
            return "tactic", choice.by_tactic(self.quietly(), fighter, situation)
        if len(menu) > 1 and (
            who in self.table.asked or choice.pressing(self.quietly(), fighter, situation)
        ):
            raise Paused(question)
        return "default", menu[0]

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
        return key

    def _reply(self, key: str) -> str | None:
        return self.script.reply[1] if self.script.reply and self.script.reply[0] == key else None

    def _fitting(self, purposes: Sequence[str], who: str) -> list[Preset]:
        return [
            each
            for each in self._presets
            if each.purpose in purposes and each.fighter in (None, who)
        ]

    def _next_preset(self, purpose: str, who: str) -> Preset | None:
        """A typed roll is used once."""
        fitting = self._fitting([purpose], who)
        if who == self._actor:
            fitting += self._fitting([ANY_ROLL], who)
        preset = next((each for each in fitting if each not in self.used), None)
        if preset:
            self.used.add(preset)
        return preset

    def _standing_preset(self, purpose: str, who: str) -> Preset | None:
        """A choice or an override serves every repeat of its move. The last one typed counts."""
        fitting = self._fitting([purpose], who)
        self.used.update(fitting)
        return fitting[-1] if fitting else None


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
