"""The ways in which one roll gets its result: typed, kept from before, or rolled."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from mindfray.core import Dice
from mindfray.fight.history.script import Paused
from mindfray.fight.language.forms import WAIT, read_roll
from mindfray.store.records import Answer, Origin, Question

ROLL_FOR_ME = ("roll", "r", "")


@dataclass(frozen=True)
class Roll:
    question: Question
    dice: Dice
    name: str
    """Such as "Ara's attack roll"."""
    seed: int

    @property
    def is_foregone(self) -> bool:
        return len(self.dice.chances()) == 1

    def rolled(self) -> Answer:
        return self._of_faces("rolled", self._faces())

    def as_typed(self, text: str) -> Answer:
        if text == WAIT:
            raise Paused(self.question)
        if text.casefold() in ROLL_FOR_ME:
            return self.rolled()
        typed = read_roll(text, self.dice, self.name)
        if isinstance(typed, int):
            return self.of_result("total", typed)
        return self._of_faces("faces", typed)

    def as_before(self, earlier: Answer) -> Answer:
        """Faces are kept, and any more that it now takes are rolled. A total must still fit."""
        if earlier.text == WAIT:
            raise Paused(self.question)
        if earlier.origin == "total":
            if earlier.dice != str(self.dice) or earlier.result not in self.dice.chances():
                raise Paused(self.question)
            return earlier
        if earlier.sides != self.dice.sides:
            if earlier.origin == "faces":
                raise Paused(self.question)
            return self.rolled()
        answer = self._of_faces(earlier.origin, self._faces(earlier.faces))
        added = len(answer.faces) - len(earlier.faces)
        if earlier.origin == "faces" and added > 0:
            return answer.but(text=f"typed, and {added} more rolled")
        return answer.but(text=earlier.text)

    def of_result(self, origin: Origin, result: int) -> Answer:
        return Answer(
            key=self.question.key,
            purpose=self.question.purpose,
            origin=origin,
            dice=str(self.dice),
            sides=self.dice.sides,
            result=result,
        )

    def _of_faces(self, origin: Origin, faces: Sequence[int]) -> Answer:
        return self.of_result(origin, self.dice.read(faces)).but(faces=tuple(faces))

    def _faces(self, kept: Sequence[int] = ()) -> list[int]:
        stream = Random(f"{self.seed}/{self.question.key}")
        faces: list[int] = []
        while len(faces) < self.dice.wanted(faces):
            fresh = 1 + int(stream.random() * self.dice.sides)
            faces.append(kept[len(faces)] if len(faces) < len(kept) else fresh)
        return faces
