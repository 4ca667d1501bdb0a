"""An example of typed dice that fits the move in hand."""

from contextlib import suppress
from itertools import cycle
from typing import Any, TypeVar

from mindfray.core import Choice, Dice, Fighter, Role, Ticks
from mindfray.core.errors import MindfrayError
from mindfray.fight.language.sentence import Sentence, to_action
from mindfray.referee import loop
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.position import Position

T = TypeVar("T")


class _Found(Exception):
    def __init__(self, purpose: str, dice: Dice) -> None:
        self.purpose = purpose
        self.dice = dice


class _UntilARoll(Answerer):
    """Gives the usual answer to each choice, and stops at the first dice."""

    def choose(self, choice: Choice[T], fighter: Fighter[Any], situation: Any) -> T:
        return choice.menu(self, fighter, situation)[0]

    def roll(self, purpose: str, dice: Dice, by: Role | None = None) -> int:
        if dice.count <= 0:
            return dice.read(())
        raise _Found(purpose, dice)


def dice_hint(encounter: Encounter, position: Position, sentence: Sentence) -> str:
    try:
        with suppress(MindfrayError):  # A move that is half filled in may not be legal yet.
            _try_out(_UntilARoll(encounter), position, sentence)
    except _Found as roll:
        return _example(roll.purpose, roll.dice)
    return "Give a roll's name, then =, then its total or its faces."


def _try_out(ask: Answerer, position: Position, sentence: Sentence) -> None:
    """The move, and then the start of the next turn, which is when some systems roll."""
    if not sentence.actor:
        return
    moves = [clause.move for clause in sentence.clauses]
    action = to_action(position, sentence, sentence.actor, moves)
    after = loop.act(ask, position, action)
    clock = ask.encounter.system.clock
    if isinstance(clock, Ticks):
        clock.refresh(ask, after.fighters[action.actor])


def _example(purpose: str, dice: Dice) -> str:
    some_faces = cycle([face for face in (7, 3, 8, 2, 4, 1) if face <= dice.sides])
    faces: list[int] = []
    while len(faces) < dice.wanted(faces):
        faces.append(next(some_faces))
    typed = ",".join(map(str, faces)) if len(faces) > 1 else f"[{faces[0]}]"
    return f"Such as {purpose}={dice.read(faces)} for a total, or {purpose}={typed} for faces."
