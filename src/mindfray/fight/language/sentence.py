"""A line of play once it has been understood, and the one way to spell it."""

from dataclasses import dataclass, field

from mindfray.core import System, Verb
from mindfray.core.moves import Move
from mindfray.fight.language.story import with_story
from mindfray.referee.action import Action
from mindfray.referee.notation import quoted, spell_name, spell_options
from mindfray.referee.position import Position
from mindfray.referee.wording import label_action


@dataclass(frozen=True, eq=False)
class Preset:
    """An answer typed ahead: a roll, a choice, or a total that the GM overrides."""

    purpose: str
    text: str
    fighter: str | None = None

    def spell(self, system: System) -> str:
        whose = f"{spell_name(system, self.fighter)}." if self.fighter else ""
        plain = self.text and not set(self.text) & set(' "=+!')
        return f"{whose}{self.purpose}={self.text if plain else quoted(self.text)}"


@dataclass
class Clause:
    """One move, perhaps repeated or made on several foes."""

    verb: Verb
    move: Move
    targets: list[str] = field(default_factory=list)
    times: int = 1
    waits: list[str] = field(default_factory=list)
    """Options whose values are to be asked for."""
    presets: list[Preset] = field(default_factory=list)

    def spell(self, system: System) -> str:
        return " ".join(
            [
                self.verb.word,
                *(spell_name(system, name) for name in self.targets),
                *spell_options(self.move, self.verb.move),
                *(f"{name} ?" for name in self.waits),
                *([f"x{self.times}"] if self.times > 1 else []),
                *(preset.spell(system) for preset in self.presets),
            ]
        )


@dataclass
class Sentence:
    """An action. With no actor, it is for all who can in a group, or else on the players' side."""

    actor: str | None
    clauses: list[Clause]
    force: bool = False
    group: str | None = None
    """A side, or "all"."""
    story: str = ""

    def spell(self, system: System) -> str:
        subject = self.actor or self.group
        who = f"{spell_name(system, subject)} " if subject else ""
        moves = " + ".join(clause.spell(system) for clause in self.clauses)
        return with_story(who + moves + " !" * self.force, self.story)


def to_action(position: Position, sentence: Sentence, actor: str, moves: list[Move]) -> Action:
    """Each clause's move, as many times and on as many targets as the clause says."""
    spelt_out = [
        (move, target)
        for clause, move in zip(sentence.clauses, moves, strict=True)
        for target in seats_aimed_at(position, sentence, actor, clause)
    ]
    return Action(
        position.seat(actor),
        tuple(move for move, _ in spelt_out),
        tuple(seat for _, seat in spelt_out),
    )


def say_sentence(system: System, position: Position, sentence: Sentence, actor: str) -> str:
    """In the game's words, for people to read."""
    moves = [clause.move for clause in sentence.clauses]
    return label_action(system, position, to_action(position, sentence, actor, moves))


def seats_aimed_at(
    position: Position, sentence: Sentence, actor: str, clause: Clause
) -> list[int | None]:
    once: list[int | None]
    if clause.verb.spares_none and not sentence.force:
        once = [*position.foes(position.seat(actor))]
    else:
        once = [position.seat(name) for name in clause.targets]
    return (once or [None]) * clause.times
