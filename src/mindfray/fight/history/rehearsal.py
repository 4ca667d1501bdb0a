"""Try an entry out with made-up answers, to learn what must be refused before anyone is asked.

Nothing of a rehearsal is kept, so it uses up none of the fight's dice.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, TypeVar

from mindfray.core import Choice, Fighter
from mindfray.core.errors import IllegalMove, MalformedCommand, MindfrayError, TooLarge
from mindfray.fight.history.recorder import Recorder
from mindfray.fight.history.rolls import Roll
from mindfray.fight.history.script import Paused, Response, Script
from mindfray.fight.language.forms import WAIT
from mindfray.fight.views.viewer import GM
from mindfray.referee.position import Position
from mindfray.store.records import Answer, Origin, Question

T = TypeVar("T")
TAKES = 32
"""Enough to come upon a roll that needs a hit and a failed defence, with no fear of missing it."""


class Rehearsal(Recorder):
    """Makes up whatever a person would be asked."""

    luck: Random
    guessed = False
    """Whether anything has been made up, so that another take might go differently."""
    took_dice = False
    """Whether any dice that were typed ahead have fitted their roll."""

    def _answer_roll(self, roll: Roll) -> Answer:
        try:
            return super()._answer_roll(roll)
        except Paused:
            return self._any_result(roll)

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
            return "default", self._guess(menu)

    def _answer_option(self, question: Question, wanted: str) -> str:
        try:
            return super()._answer_option(question, wanted)
        except Paused:
            return wanted or self._guess(question.options)

    def _as_typed_ahead(self, roll: Roll, text: str) -> Answer:
        answer = super()._as_typed_ahead(roll, text)
        self.took_dice = True
        return answer

    def _may_ask_again(self) -> bool:
        return self.guessed or super()._may_ask_again()

    def _any_result(self, roll: Roll) -> Answer:
        """The best and the worst come up often, so that even a long shot lands."""
        results = list(roll.dice.chances())
        result = self._guess([min(results), max(results), self.luck.choice(results)])
        return roll.of_result("total", result)

    def _guess(self, among: Sequence[T]) -> T:
        self.guessed = True
        return self.luck.choice(among)


class OtherLuck(Rehearsal):
    """Takes each die that was typed ahead as its roll comes up, but has it fall anyhow."""

    def _answer_roll(self, roll: Roll) -> Answer:
        self.presets.for_roll(roll, self._actor)
        return self._any_result(roll)

    def _answer_choice(
        self,
        question: Question,
        choice: Choice[T],
        fighter: Fighter[Any],
        situation: Any,
        menu: Sequence[T],
    ) -> tuple[Origin, T]:
        preset = self.presets.standing(choice.word, fighter.name)
        if preset and preset.text != WAIT:
            return super()._answer_choice(question, choice, fighter, situation, menu)
        return "default", self._guess(menu)


class _Take(NamedTuple):
    error: MindfrayError | None
    telling: bool
    """Whether it shows if the typed dice fit. After a guess, those that don't are excused."""


@dataclass(frozen=True)
class Stage:
    """One entry, ready to be run any number of times."""

    script: Script
    play: Callable[[Recorder], Position]
    cast: Callable[[type[Rehearsal], Script], Rehearsal]

    def vetted(self, question: Question, answers: Sequence[Answer]) -> Question:
        """The question with only options that will be accepted. With none, the line is refused."""
        if self.script.resumed and question.kind != "option":
            return question
        script = replace(self.script, given={answer.key: answer for answer in answers})
        paused = replace(self, script=script)
        takes = {option: paused._best_take(question, option) for option in question.options}
        errors = [take.error for take in takes.values() if take.error]
        verdicts = [take.error for take in takes.values() if take.telling]
        dice_never_fit = verdicts and all(isinstance(each, MalformedCommand) for each in verdicts)
        if errors and (len(errors) == len(takes) or dice_never_fit):
            as_asked = paused._best_take(question, None).error if question.request else None
            raise as_asked or errors[-1]
        if question.kind != "option":
            return question
        # Dice that don't fit an option will be asked for again, so they don't rule it out.
        legal = (each for each, take in takes.items() if not isinstance(take.error, IllegalMove))
        return question.but(options=tuple(legal))

    def within_reach(self, places: set[int], rolls: list[Question]) -> set[int]:
        """Which of the script's presets the entry would use if the dice fell some other way.

        The rolls that it meets on the way are added to `rolls`.
        """
        reached: set[int] = set()
        for take in range(TAKES):
            ask = self._understudy(OtherLuck, take, self.script.response)
            with suppress(MindfrayError if self.script.resumed else IllegalMove, TooLarge):
                self.play(ask)
            reached |= places - ask.presets.unused()
            rolls += ask.rolls
            if reached == places or not ask.guessed:
                break
        return reached

    def _best_take(self, question: Question, option: str | None) -> _Take:
        """With no option, a request is granted as it was made."""
        response = None
        if option is not None and question.kind != "roll":
            response = Response(question.key, option, GM)
        for take in range(TAKES):
            ask = self._understudy(Rehearsal, take, response)
            try:
                self.play(ask)
            except MindfrayError as error:
                failed = _Take(error, telling=not ask.guessed)
                if not ask.guessed:
                    break
            else:
                return _Take(None, telling=ask.took_dice or not ask.guessed)
        return failed

    def _understudy(self, kind: type[Rehearsal], take: int, response: Response | None) -> Rehearsal:
        script = replace(self.script, response=response, presets=list(self.script.presets))
        ask = self.cast(kind, script)
        ask.luck = Random(take)
        return ask
