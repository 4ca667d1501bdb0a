"""Say moves in the game's own words, as each system declares them. notation.py has what to type.

Only people read these, so analysis never runs them in a step.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from mindfray.core import Choice, Dice, Sheet, System, Verb, When
from mindfray.core.moves import Move, Slot, slots
from mindfray.referee.action import Action
from mindfray.referee.position import Position
from mindfray.text import capitalised, ordinal


class Said(NamedTuple):
    """A move or an answer. Anyone can see what is done, but what is put into it is private."""

    deed: str
    particulars: list[str]

    @property
    def aside(self) -> str:
        return f"({'; '.join(self.particulars)})" if self.particulars else ""

    def __str__(self) -> str:
        return capitalised(f"{self.deed} {self.aside}".strip())


def say_move(verb: Verb, move: Move, sheet: Sheet, target: str = "") -> Said:
    """'direct attack on Regent', with 'First Excellency: +7 dice, 7 motes'."""
    deed = verb.label or verb.word
    if target:
        deed += f" on {target}" if verb.label else f" {target}"
    deed = (", " if target else " ").join([deed, *_bare(move, sheet)])
    return Said(deed, _particulars(move, verb.move, sheet))


def say_answer(choice: Choice, answer: Move, sheet: Sheet) -> Said:
    """'dodge', or 'defence' where the choice is only of what to add."""
    bare = _bare(answer, sheet)
    particulars = _particulars(answer, choice.blank, sheet)
    if choice.label and bare:
        return Said(" ".join(bare), particulars)
    deed = " ".join([choice.label or choice.word, *bare])
    return Said(deed, particulars if bare else particulars or ["nothing"])


def label_answer(choice: Choice, answer: Move, sheet: Sheet) -> str:
    """The same for a button, under a prompt that has said what is being chosen."""
    phrases = [*_bare(answer, sheet), *_particulars(answer, choice.blank, sheet)]
    return capitalised("; ".join(phrases) or "nothing")


def say_option(slot: Slot, move: Move, sheet: Sheet) -> str:
    """How one option of a move is set: 'Level 2 stunt'."""
    says = slot.option.says
    value = getattr(move, slot.name)
    if callable(says):
        return says(sheet, move)
    if slot.kind == "flag":
        phrase = says or slot.label
        return phrase if value else f"not: {phrase}"
    if says:
        return says.format(_named(value).title() if slot.kind == "word" else value)
    if slot.kind == "word":
        value = _named(value)
    return str(value) if slot.option.bare else f"{slot.label}: {value}"


def say_moves(system: System, moves: Sequence[Move], sheet: Sheet) -> Said:
    """A whole action, without its targets: 'ritual + deep attack', with their particulars."""
    verbs = [system.verb(move) for move in moves]
    said = [say_move(verb, move, sheet) for verb, move in zip(verbs, moves, strict=True)]
    runs = ((deed, len(list(run))) for deed, run in groupby(each.deed for each in said))
    deed = " + ".join(f"{deed} ×{times}" if times > 1 else deed for deed, times in runs)

    timed = [each for each, verb in zip(said, verbs, strict=True) if verb.when is When.TURN]
    patterns = [verb.together for verb in verbs if verb.together]
    together = [patterns[0].format(len(timed))] if patterns and len(timed) > 1 else []
    return Said(deed, [*together, *_by_place(timed), *_of_free_moves(said, verbs)])


def label_action(system: System, position: Position, action: Action) -> str:
    """'Direct attack → Regent (First Excellency: +7 dice, 7 motes)'."""
    moves = list(action.moves)
    names = [position.fighters[seat].name for seat in action.targets if seat is not None]
    if system.verb(moves[0]).spares_none:
        moves, names = moves[:1], []
    words = say_moves(system, moves, position.fighters[action.actor].sheet)
    aimed = f" → {', '.join(dict.fromkeys(names))}" if names else ""
    return str(words._replace(deed=words.deed + aimed))


def say_roll(dice: Dice, faces: Sequence[int], result: int, how: str) -> str:
    """'3d6 [4 3 6] = 13 (rolled)'. A lone die that is its own result is not said twice."""
    shown = " ".join(map(str, faces))
    described = dice.describe(result)
    text = f"{dice} [{shown}]" if faces else str(dice)
    if described != shown:
        text += f" = {described}"
    explanation = dice.explain(faces) if faces else ""
    return ". ".join(filter(None, (f"{text} ({how})", explanation)))


def _by_place(moves: list[Said]) -> list[str]:
    """Each particular once, with the moves that have it unless they all do."""
    places: dict[str, list[str]] = {}
    for place, move in enumerate(moves, 1):
        for phrase in move.particulars:
            places.setdefault(phrase, []).append(ordinal(place))
    return [
        phrase if len(where) == len(moves) else f"{', '.join(where)}: {phrase}"
        for phrase, where in places.items()
    ]


def _of_free_moves(said: list[Said], verbs: list[Verb]) -> list[str]:
    free = (each for each, verb in zip(said, verbs, strict=True) if verb.when is not When.TURN)
    return [phrase for each in free for phrase in each.particulars]


def _bare(move: Move, sheet: Sheet) -> list[str]:
    bare = (slot for slot in slots(move).values() if slot.option.bare and getattr(move, slot.name))
    return [say_option(slot, move, sheet) for slot in bare]


def _particulars(move: Move, blank: Move, sheet: Sheet) -> list[str]:
    phrases = (
        say_option(slot, move, sheet)
        for name, slot in slots(move).items()
        if not slot.option.bare
        if slot.option.always or getattr(move, name) != getattr(blank, name)
    )
    return [phrase for phrase in phrases if phrase]


def _named(word: str) -> str:
    return word.replace("_", " ")
