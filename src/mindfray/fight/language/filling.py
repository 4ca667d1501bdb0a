"""Fill in what a line leaves out: whoever is due, their last method, their last target."""

from dataclasses import dataclass, field
from typing import Any

from mindfray.core import Aim, Invoke, Verb, When, limits
from mindfray.core.errors import (
    AmbiguousCommand,
    IllegalMove,
    MalformedCommand,
    listed,
)
from mindfray.core.moves import Move, slots
from mindfray.core.powers.moves import USING
from mindfray.fight.language.context import Context, between_scenes, check_not_over
from mindfray.fight.language.forms import (
    WAIT,
    combined,
)
from mindfray.fight.language.powers import fitting_verb
from mindfray.fight.language.sentence import Clause, Preset, Sentence


@dataclass
class TypedClause:
    """A clause as typed."""

    verb: Verb | None = None
    targets: list[str] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)
    times: int = 1
    presets: list[Preset] = field(default_factory=list)
    said: set[str] = field(default_factory=set)
    """The options typed so far. An amendment begins afresh, so that it replaces them."""

    def add_option(self, blank: Move, name: str, value: Any) -> None:
        if name in self.said:
            value = combined(slots(blank)[name], self.options[name], value)
        self.options[name] = value
        self.said.add(name)


@dataclass
class TypedSentence:
    """An action as typed. Whatever it leaves out is empty."""

    actor: str | None = None
    group: str | None = None
    clauses: list[TypedClause] = field(default_factory=lambda: [TypedClause()])
    force: bool = False


def filled_in(context: Context, line: TypedSentence) -> Sentence:
    return _Filler(context, line).sentence()


def usual_verb(context: Context, line: TypedSentence) -> Verb:
    """The line's last attack, or else its actor's, or else the system's first verb."""
    earlier = [typed.verb for typed in line.clauses if typed.verb and is_an_attack(typed.verb)]
    actor = line.actor or next(iter(context.likely_actors), "")
    remembered = context.verbs.get(context.table.last_verb.get(actor, ""))
    return earlier[-1] if earlier else remembered or context.system.verbs[0]


def is_an_attack(verb: Verb) -> bool:
    """Whether a line that names no verb could mean this one."""
    return verb.aim is Aim.FOE and not is_power(verb)


def is_power(verb: Verb) -> bool:
    return isinstance(verb.move, Invoke)


class _Filler:
    def __init__(self, context: Context, line: TypedSentence) -> None:
        self.context = context
        self.system = context.system
        self.line = line

    def sentence(self) -> Sentence:
        everybody = all(typed.verb and typed.verb.when is When.AFTER for typed in self.line.clauses)
        if self.line.group and not everybody:
            hint = between_scenes(self.system) if self.context.by_gm else ""
            raise MalformedCommand(f"Only a move between scenes can be made by a whole side.{hint}")
        if not everybody:
            self.line.actor = self._actor()
        clauses: list[Clause] = []
        for typed in self.line.clauses:
            clauses.append(self._complete(typed, clauses))
        moves = sum(clause.times for clause in clauses)
        if moves > limits.MOVES_IN_AN_ACTION:
            raise MalformedCommand(
                f"An action can hold {limits.MOVES_IN_AN_ACTION} moves, not {moves:,}."
            )
        return Sentence(self.line.actor, clauses, self.line.force, self.line.group)

    def _actor(self) -> str:
        likely = self.context.likely_actors
        targets = self.line.clauses[0].targets
        if self.line.actor is None and not likely:
            self._check_not_over()
            raise IllegalMove("Nobody is due to act. Begin with a fighter's name, or type 'help'.")
        opposed = (name for name in likely if targets and targets[0] in self.context.foes(name))
        return self.line.actor or next(opposed, likely[0])

    def _check_not_over(self) -> None:
        check_not_over(self.system, self.context.position, by_gm=self.context.by_gm)

    def _complete(self, typed: TypedClause, earlier: list[Clause]) -> Clause:
        attacks = [clause for clause in earlier if is_an_attack(clause.verb)]
        verb = typed.verb or (attacks[-1].verb if attacks else usual_verb(self.context, self.line))
        if is_power(verb) and self.line.actor:
            verb = self._power_verb(verb, typed, self.line.actor)
        for name, value in typed.options.items():
            slot = slots(verb.move).get(name)
            if slot is None or (slot.words and value not in (WAIT, *slot.words)):
                raise MalformedCommand(f"{verb.word} takes no {name}{f' {value}' if slot else ''}.")
        values = {name: value for name, value in typed.options.items() if value != WAIT}
        waits = [name for name in typed.options if name not in values]
        targets = self._targets(verb, typed.targets, attacks[-1].targets if attacks else [])
        move = verb.move._replace(**values)
        return Clause(verb, move, targets, typed.times, waits, typed.presets)

    def _power_verb(self, verb: Verb, typed: TypedClause, name: str) -> Verb:
        position = self.context.position
        actor = position.fighters[position.seat(name)]
        if typed.targets == [name] and verb.aim is not Aim.FOE:
            typed.targets = []
            return self.system.verb(Invoke("self"))
        sides = [position.fighters[position.seat(each)].side for each in typed.targets]
        on_an_ally = sides[0] == actor.side if sides else None
        return fitting_verb(self.system, verb, actor, typed.options.get(USING, ""), on_an_ally)

    def _targets(self, verb: Verb, named: list[str], earlier: list[str]) -> list[str]:
        if verb.aim is Aim.SELF or self.line.actor is None:
            if named:
                raise MalformedCommand(
                    f"{verb.word} takes no target. To say who does it, put the name first."
                )
            return []
        if self.line.actor in named:
            raise IllegalMove(f"{self.line.actor} can't be their own target.")
        if verb.aim is not Aim.FOES and len(named) > 1:
            raise MalformedCommand(
                f"{verb.word} takes one target. Join moves on different targets with +."
            )
        if verb.aim is Aim.ALLY:
            return named or [self._only_ally(self.line.actor)]
        foes = self.context.foes(self.line.actor)
        last = self.context.table.last_target.get(self.line.actor)
        if not (named or foes):
            self._check_not_over()
            raise IllegalMove(f"{self.line.actor} sees no foe to attack.")
        if named or verb.aim is Aim.FOES:
            return list(dict.fromkeys(named)) or foes
        foes = [foe for foe in foes if foe not in self.context.out_of_reach] or foes
        if not (earlier or last in foes or len(foes) == 1):
            raise AmbiguousCommand(f"Whom does {self.line.actor} attack: {listed(foes)}?")
        return earlier or [last if last and last in foes else foes[0]]

    def _only_ally(self, actor: str) -> str:
        allies = self.context.allies(actor)
        if not allies:
            raise IllegalMove(f"{actor} sees no ally to help.")
        if len(allies) > 1:
            raise AmbiguousCommand(f"Whom does {actor} help: {listed(allies)}?")
        return allies[0]
