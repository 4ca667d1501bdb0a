"""Write moves as the lines that play accepts. fight/language/ reads them back."""

import re
from collections.abc import Collection
from functools import cache
from itertools import groupby

from mindfray.core.moves import Move, Slot, slots
from mindfray.core.system import System
from mindfray.referee.action import Action
from mindfray.referee.position import Position

_BARE = re.compile(r"(?!x\d+$)[^\W\d][\w'’-]*", re.IGNORECASE)


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def spell_text(text: str) -> str:
    return text if _BARE.fullmatch(text) else quoted(text)


def spell_name(system: System, name: str) -> str:
    """A fighter's name, in quotes if it could be taken for anything else."""
    return quoted(name) if name.casefold() in keywords(system) else spell_text(name)


def spell_options(move: Move, blank: Move, leaving_out: Collection[str] = ()) -> list[str]:
    """Each option in which a move differs from its blank."""
    return [
        _spell_option(slot, getattr(move, name))
        for name, slot in slots(move).items()
        if getattr(move, name) != getattr(blank, name) and name not in leaving_out
    ]


def spell_answer(answer: Move, blank: Move) -> str:
    """The answer to a choice. One that is all defaults is spelt by its bare word, or as "none"."""
    bare = [name for name, slot in slots(answer).items() if slot.option.bare]
    words = [getattr(answer, name) for name in bare if getattr(answer, name)]
    return " ".join([*words, *spell_options(answer, blank, bare)]) or "none"


def spell_action(system: System, position: Position, action: Action) -> str:
    clauses = []
    for move, target in zip(action.moves, action.targets, strict=True):
        verb = system.verb(move)
        if verb.spares_none and target != action.targets[action.moves.index(move)]:
            continue  # Said once, it is made on every foe.
        name = [] if target is None else [spell_name(system, position.fighters[target].name)]
        clauses.append(" ".join([verb.word, *name, *spell_options(move, verb.move)]))
    counted = ((clause, len(list(run))) for clause, run in groupby(clauses))
    line = " + ".join(clause if times == 1 else f"{clause} x{times}" for clause, times in counted)
    return f"{spell_name(system, position.fighters[action.actor].name)} {line}"


def _spell_option(slot: Slot, value: object) -> str:
    if slot.kind == "flag":
        return slot.name if value else f"{slot.name}=no"
    return f"{slot.name} {value if slot.kind == 'number' else spell_text(str(value))}"


@cache
def keywords(system: System) -> frozenset[str]:
    """Every word that the system gives a meaning."""
    words = {"roll", *system.rolls, *(choice.word for choice in system.choices)}
    for verb in system.verbs:
        words |= {verb.word, *verb.aliases}
    for form in (
        *(verb.move for verb in system.verbs),
        *(choice.blank for choice in system.choices),
    ):
        for slot in slots(form).values():
            words |= {slot.name, *slot.words}
    return frozenset(words)
