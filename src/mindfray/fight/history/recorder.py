"""The answerer for play. It rolls or takes typed dice, asks people, and writes the log."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from mindfray.core import Choice, Dice, Fighter, Role, limits
from mindfray.core.boosts import key_of
from mindfray.core.dice import within_limit
from mindfray.core.errors import IllegalMove, MalformedCommand
from mindfray.core.moves import Move, Slot
from mindfray.fight.history.presets import Presets
from mindfray.fight.history.rolls import Roll
from mindfray.fight.history.script import Paused, Script
from mindfray.fight.history.so_far import SoFar
from mindfray.fight.language.forms import (
    WAIT,
    as_ruled,
    read_answer,
    read_value,
    spell_value,
    suggestions,
    to_grant,
)
from mindfray.fight.language.words import number
from mindfray.referee.action import CalledOff, CutShort
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.notation import spell_answer
from mindfray.referee.position import Position
from mindfray.referee.wording import Said, say_answer, say_move, say_roll
from mindfray.store.records import Answer, Event, EventKind, Origin, Question, TableState
from mindfray.text import printable

T = TypeVar("T")
FORCE_IT = " End the line with ! to force it."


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
        self.presets = Presets(encounter.system, script)
        self.totals: list[str] = []
        self.rolls: list[Question] = []
        self.so_far = SoFar(encounter.system, position)
        self._under_way = False
        """Whether any roll or choice has been put."""
        self._corrections = list(script.corrections)
        self._answered = dict(table.answered)
        self._actor = self._target = self._subject = ""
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
        self._under_way = True
        self.rolls.append(question)
        answer = self._answer_roll(Roll(question, dice, what, self.seed))
        self.answers.append(answer)
        how = answer.text or {"faces": "typed", "total": "typed total"}.get(answer.origin, "rolled")
        told = say_roll(dice, answer.faces, answer.result, how)
        self.log("roll", detail=f"{what}, {told}", about=about)
        return answer.result

    def choose(self, choice: Choice[T], fighter: Fighter[Any], situation: Any) -> T:
        who = fighter.name
        if not choice.arises(self.quietly(), self.so_far.note(fighter), situation):
            return choice.blank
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
        self._under_way = True
        origin, answer = self._answer_choice(question, choice, fighter, situation, menu)
        if origin == "requested":
            origin, answer = "chosen", self._granted(question, choice, answer, menu[0])
        for reason in choice.objections(self.quietly(), fighter, situation, answer):
            self._object(reason)
        text = spell_answer(answer, choice.blank)
        self.answers.append(Answer(key=question.key, purpose=choice.word, origin=origin, text=text))
        if origin == "chosen" or answer != menu[0]:
            self._log_move("note", who, say_answer(choice, answer, fighter.sheet))
        return answer

    def option(
        self, who: str, slot: Slot, move: Move, whole: str, wanted: bool, key: str = ""
    ) -> Any:
        """The value of a move's option that was left open, or that a player wants from the GM.

        `whole` is the action or the answer that it is part of, in the game's words.
        """
        value = spell_value(slot, getattr(move, slot.name))
        is_a_request = slot.option.gm and (wanted or not self.script.giver.is_gm)
        name = slot.name.replace("_", " ")
        if not is_a_request:
            prompt = f"{who}'s {slot.name}. {slot.option.help}"
        elif wanted:
            amount = "" if value == "yes" else f" {value}"
            prompt = f"{who} asks for {name}{amount}, in “{whole}”."
        else:
            prompt = f"{who} asks you to rule on {name}, in “{whole}”."
        question = Question(
            key=key or self._key(who, slot.name),
            kind="option",
            purpose=slot.name,
            fighter=who,
            prompt=prompt,
            options=suggestions(slot, value),
            answerer=None if slot.option.gm else who,
            about=(who,),
            request=whole if is_a_request else "",
        )
        text = self._answer_option(question, value if wanted else "")
        self.answers.append(Answer(key=question.key, purpose=slot.name, origin="chosen", text=text))
        return read_value(slot, text)

    def _granted(self, question: Question, choice: Choice[Any], answer: Move, usual: Move) -> Move:
        """A player's answer to a choice, once the GM has ruled on what is the GM's to grant."""
        text = spell_answer(answer, choice.blank)
        self.answers.append(
            Answer(key=question.key, purpose=choice.word, origin="requested", text=text)
        )
        whole = str(say_answer(choice, answer, self.so_far.latest(question.fighter).sheet))
        sheet = self.so_far.latest(question.fighter).sheet
        for slot in to_grant(sheet, answer, choice.blank, usual):
            key = f"{question.key}/{slot.name}"
            value = self.option(question.fighter, slot, answer, whole, wanted=True, key=key)
            answer = as_ruled(answer, slot, value)
        return answer

    def _answer_option(self, question: Question, wanted: str) -> str:
        if (reply := self.script.reply_to(question.key)) is not None:
            return reply.removeprefix(f"{question.purpose} ") or wanted
        if question.key not in self.script.given:
            raise Paused(question)
        return self.script.given[question.key].text

    def _answer_roll(self, roll: Roll) -> Answer:
        script = self.script
        question = roll.question
        preset = self.presets.for_roll(roll, self._actor)
        if (reply := script.reply_to(question.key)) is not None:
            return roll.as_typed(reply)
        if question.key in script.given:
            return roll.as_before(script.given[question.key])
        if preset:
            return self._as_typed_ahead(roll, preset.text)
        if question.key in script.kept:
            return roll.as_before(script.kept[question.key])
        by_hand = question.fighter in self.table.typed and question.fighter not in self.table.auto
        if by_hand and not roll.is_foregone:
            raise Paused(question)
        return roll.rolled()

    def _as_typed_ahead(self, roll: Roll, text: str) -> Answer:
        question = roll.question
        if not self.script.may_type(question):
            raise Paused(question)
        try:
            return roll.as_typed(text)
        except MalformedCommand as error:
            if not self._may_ask_again():
                raise
            raise Paused(question.but(prompt=f"{error} Again: {question.prompt}")) from None

    def _may_ask_again(self) -> bool:
        """About something typed ahead that doesn't fit. Otherwise its line is refused."""
        return self.script.resumed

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
        preset = self.presets.standing(choice.word, who)
        response = self.script.response
        if response and response.key == key:
            answer = read_answer(response.text, choice.blank) if response.text else menu[0]
            asks = not response.by.is_gm and to_grant(fighter.sheet, answer, choice.blank, menu[0])
            return "requested" if asks else "chosen", answer
        earlier = self.script.given.get(key) or (None if preset else self.script.kept.get(key))
        if earlier and earlier.origin == "requested":
            return "requested", read_answer(earlier.text, choice.blank)

        def if_legal(answer: T) -> T:
            objections = choice.objections(self.quietly(), fighter, situation, answer)
            if not self.script.force and any(objections):
                raise Paused(question)
            return answer

        if earlier and earlier.origin == "chosen":
            return "chosen", if_legal(read_answer(earlier.text, choice.blank))
        if preset and preset.text != WAIT:
            answer = read_answer(preset.text, choice.blank)
            return "chosen", if_legal(answer) if self._may_ask_again() else answer
        if preset or (choice.gm and not {who, self._actor} <= set(self.table.auto)):
            raise Paused(question)
        if who in self.table.auto:
            return "tactic", if_legal(choice.by_tactic(self.quietly(), fighter, situation))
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
