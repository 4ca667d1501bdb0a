"""The answerer for play. It rolls or takes typed dice, and asks people."""

from collections.abc import Sequence
from typing import Any, TypeVar

from mindfray.core import Choice, Dice, Fighter, Role
from mindfray.core.dice import within_limit
from mindfray.core.errors import MalformedCommand
from mindfray.core.moves import Move, Slot, to_grant
from mindfray.fight.experts.play import Experts
from mindfray.fight.history.rolls import Roll
from mindfray.fight.history.scribe import Scribe
from mindfray.fight.history.script import Paused
from mindfray.fight.language.forms import (
    WAIT,
    as_ruled,
    read_answer,
    read_value,
    spell_value,
    suggestions,
)
from mindfray.referee.notation import spell_answer
from mindfray.referee.wording import say_answer, say_roll
from mindfray.store.records import Answer, Origin, Question

T = TypeVar("T")


class Recorder(Scribe):
    """Runs one entry."""

    has_people = True
    experts: Experts | None = None
    """A rehearsal does without them."""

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

    def throw(self, who: str, dice: Dice) -> Answer:
        """A free roll. Whoever has real dice has no need of it, so it never waits for them."""
        key = self._key(who, "throw")
        question = Question(key=key, kind="roll", purpose="throw", fighter=who, prompt="")
        self.answers.append(Roll(question, within_limit(dice), "", self.seed).rolled())
        return self.answers[-1]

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
        if answer != menu[0] or (origin == "chosen" and not choice.discreet):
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
        self._tell_with(key)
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
            story=self._told.get(who, "") if is_a_request else "",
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
            return "tactic", if_legal(self._by_tactic(choice, fighter, situation, earlier))
        if len(menu) > 1 and (
            who in self.table.asked or choice.pressing(self.quietly(), fighter, situation)
        ):
            raise Paused(question)
        return "default", menu[0]

    def _by_tactic(
        self, choice: Choice[T], fighter: Fighter[Any], situation: Any, earlier: Answer | None
    ) -> T:
        """An expert's earlier answer stands while it is legal, whatever has been learnt since."""
        ask = self.quietly()
        if self.encounter.system.is_expert(fighter.sheet) and not choice.gm:
            if earlier and earlier.origin == "tactic":
                answer: T = read_answer(earlier.text, choice.blank)
                if not any(choice.objections(ask, fighter, situation, answer)):
                    return answer
            if self.experts and (self._move is not None or self._target):
                now = self.so_far.position()
                learnt = self.experts.answer(ask, now, self._spotlit, choice, fighter, situation)
                if learnt is not None:
                    return learnt
        return choice.by_tactic(ask, fighter, situation)
