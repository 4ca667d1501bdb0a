"""Read an action: `[Name] verb [Target] [options] [x3] [answers] [+ verb ...] [!]`.

Whatever is left out is filled in: whoever is due, their last method, their last target.
"""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from mindfray.core import Aim, Invoke, Sheet, System, Verb, When, limits
from mindfray.core.errors import (
    AmbiguousCommand,
    IllegalMove,
    MalformedCommand,
    did_you_mean,
    listed,
)
from mindfray.core.moves import Move, slots
from mindfray.core.powers.moves import USING, powers_field
from mindfray.fight.language.forms import (
    WAIT,
    combined,
    option_words,
    read_answer,
    respelt,
    take_answer,
    take_option,
)
from mindfray.fight.language.powers import fitting_verb, is_the_systems_own, take_powers
from mindfray.fight.language.sentence import Clause, Preset, Sentence
from mindfray.fight.language.words import Words, names_like, only
from mindfray.referee.notation import spell_answer
from mindfray.referee.position import Position
from mindfray.store.records import TableState

ANY_ROLL = "roll"
_TIMES = re.compile(r"[x×](\d{1,6})|(\d{1,6})[x×]")
_FACES = re.compile(r"\[.*\]|[+-]?[\d,]+")


@dataclass(frozen=True)
class Context:
    """What a line is read against."""

    system: System
    position: Position
    table: TableState
    names: Sequence[str]
    """The fighters that the speaker knows of."""
    likely_actors: Sequence[str]
    other_words: Sequence[str] = ()
    """Commands, for suggestions."""
    by_gm: bool = True
    out_of_reach: Sequence[str] = ()
    """Those who are taken for a target only if they are named, or there is nobody else."""

    def foes(self, name: str) -> list[str]:
        return self._known(self.position.foes(self.position.seat(name)))

    def allies(self, name: str) -> list[str]:
        return self._known(self.position.allies(self.position.seat(name)))

    def _known(self, seats: list[int]) -> list[str]:
        names = (self.position.fighters[seat].name for seat in seats)
        return [name for name in names if name in self.names]

    @property
    def verbs(self) -> dict[str, Verb]:
        return {
            word: verb
            for verb in reversed(self.system.verbs)
            for word in (verb.word, *verb.aliases)
        }


@dataclass
class _TypedClause:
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


def read_sentence(context: Context, line: str, amendment: str = "") -> Sentence:
    """An action. An amendment continues its last clause, and may replace the verb or the target."""
    return _Reader(context).sentence(line, amendment)


def check_not_over(system: System, position: Position, *, by_gm: bool = True) -> None:
    """Refuse a turn once the fight is over, and say what can be done instead."""
    if not (position.decided or position.stage == "ended"):
        return
    if not by_gm:
        raise IllegalMove("This fight is over. Ask the GM for a rest or for the next scene.")
    raise IllegalMove(
        f"This fight is over. Type 'scene' to begin another, or 'undo'.{_between_scenes(system)}"
    )


def _between_scenes(system: System) -> str:
    words = [f"'{verb.word}'" for verb in system.verbs if verb.when is When.AFTER]
    return f" Between scenes you can type {listed(words)}." if words else ""


def take_preset(context: Context, words: Words) -> Preset | None:
    """Take `purpose=answer` or `Name.purpose=answer`, if that comes next."""
    whose, dot, purpose = words.peek().text.rpartition(".")
    if words.peek().quoted and words.peek(1).key.startswith(".") and words.peek(2).key == "=":
        whose, dot, purpose = words.take().text, ".", words.peek().text[1:]
    elif words.peek().quoted or words.peek(1).key != "=":
        return None
    words.take()
    words.take()
    return _preset(context, words, purpose.casefold(), _named(context, whose) if dot else None)


def take_presets(context: Context, words: Words) -> list[Preset]:
    """Take the rest of a line, which must be all presets."""
    presets = []
    while preset := take_preset(context, words):
        presets.append(preset)
    words.finish()
    return presets


def _named(context: Context, text: str) -> str:
    if (name := only(text, names_like(text, context.names))) is None:
        raise MalformedCommand(
            f"Nobody here is called '{text}'.{did_you_mean(text, context.names)}"
        )
    return name


def _preset(context: Context, words: Words, purpose: str, fighter: str | None) -> Preset:
    if not re.fullmatch(r"\w+", purpose):
        raise MalformedCommand("An answer is typed as purpose=value, such as damage=3.")
    choice = next((each for each in context.system.choices if each.word == purpose), None)
    if choice and words.peek().key != WAIT:
        blank = choice.blank
        is_quoted = words.peek().quoted
        answer = read_answer(words.take().text, blank) if is_quoted else take_answer(words, blank)
        return Preset(purpose, spell_answer(answer, blank), fighter)
    parts = [words.take(f"an answer for {purpose}").text]
    while _FACES.fullmatch(parts[0]) and _FACES.fullmatch(words.peek().key):
        parts.append(words.take().text)
    return Preset(purpose, re.sub(r"[\s,]+", ",", " ".join(parts)), fighter)


class _Reader:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.system = context.system
        self.verbs = context.verbs
        self.short_verbs = {word: verb for word, verb in self.verbs.items() if not _is_power(verb)}
        """Those that may be cut short. The powers' would take abbreviations from a system's own."""
        self.answer_words = {ANY_ROLL, *self.system.rolls}
        self.answer_words |= {choice.word for choice in self.system.choices}
        self.actor: str | None = None
        self.group: str | None = None
        self.typed_clauses = [_TypedClause()]
        self.force = False

    def sentence(self, line: str, amendment: str) -> Sentence:
        words = Words(line)
        self.group = self._take_group(words)
        if not self.group:
            self._take_actor(words)
        self._take_all(words, amending=False)
        self._take_all(Words(amendment), amending=True)
        everybody = all(
            typed.verb and typed.verb.when is When.AFTER for typed in self.typed_clauses
        )
        if self.group and not everybody:
            hint = _between_scenes(self.system) if self.context.by_gm else ""
            raise MalformedCommand(f"Only a move between scenes can be made by a whole side.{hint}")
        if not everybody:
            self.actor = self._actor()
        clauses: list[Clause] = []
        for typed in self.typed_clauses:
            clauses.append(self._complete(typed, clauses))
        moves = sum(clause.times for clause in clauses)
        if moves > limits.MOVES_IN_AN_ACTION:
            raise MalformedCommand(
                f"An action can hold {limits.MOVES_IN_AN_ACTION} moves, not {moves:,}."
            )
        return Sentence(self.actor, clauses, self.force, self.group)

    def _take_group(self, words: Words) -> str | None:
        """A side or "all", if a verb comes next. A fighter of the same name comes first."""
        context = self.context
        fighters = (each for each in context.position.fighters if each.name in context.names)
        groups = dict.fromkeys([*(each.side for each in fighters), "all"])
        ahead = copy(words)
        group = ahead.whole_name(list(groups))
        is_a_name = copy(words).whole_name(context.names)
        if not group or is_a_name or ahead.peek().key not in self.verbs:
            return None
        return words.whole_name([group])

    def _take_actor(self, words: Words) -> None:
        """A leading name is always the actor's.

        A word that also begins a verb is a name only if that fighter is due.
        """
        context = self.context
        first, second = words.peek(), words.peek(1)
        if second.key == "=" or second.key.startswith("."):
            return
        if first.key not in self.verbs or first.text in context.names:
            self.actor = words.whole_name(context.names)
        if self.actor is None and first.key not in self._keywords(self._usual_verb()):
            begins_verb = any(word.startswith(first.key) for word in self.short_verbs)
            names = context.likely_actors if begins_verb and not first.quoted else context.names
            self.actor = words.name(names, context.likely_actors)

    def _take_all(self, words: Words, amending: bool) -> None:
        old_targets = self.typed_clauses[-1].targets if amending else None
        self.typed_clauses[-1].said.clear()
        while words:
            typed = self.typed_clauses[-1]
            if words.skip("+"):
                self.typed_clauses.append(_TypedClause())
            elif words.skip("!"):
                self.force = True
            elif times := _TIMES.fullmatch(words.peek().key):
                if typed.times > 1 and not amending:
                    raise MalformedCommand("Say only once how many times a move is made.")
                typed.times = max(1, int(times[1] or times[2]))
                words.take()
            elif not (
                self._take_powers(words, typed) or self._take_keyword(words, typed, amending)
            ):
                self._take_loosely(words, typed, replacing=typed.targets is old_targets)

    def _take_powers(self, words: Words, typed: _TypedClause) -> bool:
        """After `using`. A verb that is only for powers needs no such word."""
        verb = typed.verb or self._usual_verb()
        field = powers_field(verb.move)
        if not field:
            return False
        ahead = copy(words)
        if ahead.skip(USING) or ahead.skip(field):
            ahead.skip("=")
        elif not _is_power(verb) or copy(words).whole_name(self.context.names):
            return False
        elif USING in typed.said:
            return words.skip("on")
        names = take_powers(ahead, self._sheets_of_actors())
        if names is None:
            return False
        taken = words.rest()[: len(words.rest()) - len(ahead.rest())]
        if is_the_systems_own(verb, taken):
            return False
        for _ in taken:
            words.take()
        typed.add_option(verb.move, field, names)
        return True

    def _sheets_of_actors(self) -> list[Sheet]:
        """A player's line is read against their own sheet alone."""
        context = self.context
        names = [self.actor] if self.actor and context.by_gm else context.likely_actors
        return [each.sheet for each in context.position.fighters if each.name in names]

    def _take_keyword(self, words: Words, typed: _TypedClause, amending: bool) -> bool:
        key = words.peek().key
        assigned = words.peek(1).key == "="
        blank = (typed.verb or self._usual_verb()).move
        is_option = respelt(key, option_words(blank)) in option_words(blank)
        if key in self.verbs and not assigned and (not typed.verb or (amending and not is_option)):
            typed.verb = self.verbs[words.take().key]
        elif option := take_option(words, blank, abbreviate=False):
            typed.add_option(blank, *option)
        elif preset := take_preset(self.context, words):
            typed.presets.append(preset)
        elif key in self.answer_words:
            typed.presets.append(_preset(self.context, words, words.take().key, None))
        else:
            return False
        return True

    def _take_loosely(self, words: Words, typed: _TypedClause, replacing: bool) -> None:
        """A name, or the start of a name, a verb or an option, in that order."""
        context = self.context
        word = words.peek()
        verb = typed.verb or self._usual_verb()
        actors = [self.actor] if self.actor else context.likely_actors
        open_to = context.allies if verb.aim is Aim.ALLY else context.foes
        likely = sorted({name for actor in actors for name in open_to(actor)})
        open_to_targets = replacing or not typed.targets or verb.aim is Aim.FOES
        name = words.whole_name(context.names)
        if name is None and open_to_targets and not (typed.verb and verb.aim is Aim.SELF):
            name = words.name(context.names if typed.verb else likely, likely)
        if name is not None:
            typed.targets = [name] if replacing else [*typed.targets, name]
        elif not typed.verb and (found := self._abbreviated_verb(word.key)):
            typed.verb = found
            words.take()
        elif option := take_option(words, verb.move, abbreviate=True):
            typed.add_option(verb.move, *option)
        elif _is_power(verb) and USING not in typed.said:
            typed.add_option(verb.move, USING, words.take().text)
        else:
            first = self.actor is None and typed == _TypedClause()
            known = [*context.names, *self._keywords(verb), *(context.other_words if first else ())]
            ask_for = f"help {verb.word}" if typed.verb else "help"
            hint = did_you_mean(word.text, known) or f" Type '{ask_for}'."
            if word.key in self.verbs:
                hint = " Join two moves with +."
            raise MalformedCommand(f"'{word.text}' is not a name, a move or an option here.{hint}")

    def _abbreviated_verb(self, key: str) -> Verb | None:
        meant = {
            verb.word: word
            for word, verb in sorted(self.short_verbs.items())
            if key and word.startswith(key)
        }
        found = only(key, sorted(meant.values()))
        return self.verbs[found] if found else None

    def _keywords(self, verb: Verb) -> set[str]:
        return {*self.verbs, *option_words(verb.move), *self.answer_words, "+", "!"}

    def _usual_verb(self) -> Verb:
        earlier = [
            typed.verb for typed in self.typed_clauses if typed.verb and is_an_attack(typed.verb)
        ]
        actor = self.actor or next(iter(self.context.likely_actors), "")
        remembered = self.verbs.get(self.context.table.last_verb.get(actor, ""))
        return earlier[-1] if earlier else remembered or self.system.verbs[0]

    def _actor(self) -> str:
        likely = self.context.likely_actors
        targets = self.typed_clauses[0].targets
        if self.actor is None and not likely:
            self._check_not_over()
            raise IllegalMove("Nobody is due to act. Begin with a fighter's name, or type 'help'.")
        opposed = (name for name in likely if targets and targets[0] in self.context.foes(name))
        return self.actor or next(opposed, likely[0])

    def _check_not_over(self) -> None:
        check_not_over(self.system, self.context.position, by_gm=self.context.by_gm)

    def _complete(self, typed: _TypedClause, earlier: list[Clause]) -> Clause:
        attacks = [clause for clause in earlier if is_an_attack(clause.verb)]
        verb = typed.verb or (attacks[-1].verb if attacks else self._usual_verb())
        if _is_power(verb) and self.actor:
            verb = self._power_verb(verb, typed, self.actor)
        for name, value in typed.options.items():
            slot = slots(verb.move).get(name)
            if slot is None or (slot.words and value not in (WAIT, *slot.words)):
                raise MalformedCommand(f"{verb.word} takes no {name}{f' {value}' if slot else ''}.")
        values = {name: value for name, value in typed.options.items() if value != WAIT}
        waits = [name for name in typed.options if name not in values]
        targets = self._targets(verb, typed.targets, attacks[-1].targets if attacks else [])
        move = verb.move._replace(**values)
        return Clause(verb, move, targets, typed.times, waits, typed.presets)

    def _power_verb(self, verb: Verb, typed: _TypedClause, name: str) -> Verb:
        position = self.context.position
        actor = position.fighters[position.seat(name)]
        if typed.targets == [name] and verb.aim is not Aim.FOE:
            typed.targets = []
            return self.system.verb(Invoke("self"))
        sides = [position.fighters[position.seat(each)].side for each in typed.targets]
        on_an_ally = sides[0] == actor.side if sides else None
        return fitting_verb(self.system, verb, actor, typed.options.get(USING, ""), on_an_ally)

    def _targets(self, verb: Verb, named: list[str], earlier: list[str]) -> list[str]:
        if verb.aim is Aim.SELF or self.actor is None:
            if named:
                raise MalformedCommand(
                    f"{verb.word} takes no target. To say who does it, put the name first."
                )
            return []
        if self.actor in named:
            raise IllegalMove(f"{self.actor} can't be their own target.")
        if verb.aim is not Aim.FOES and len(named) > 1:
            raise MalformedCommand(
                f"{verb.word} takes one target. Join moves on different targets with +."
            )
        if verb.aim is Aim.ALLY:
            return named or [self._only_ally(self.actor)]
        foes = self.context.foes(self.actor)
        last = self.context.table.last_target.get(self.actor)
        if not (named or foes):
            self._check_not_over()
            raise IllegalMove(f"{self.actor} sees no foe to attack.")
        if named or verb.aim is Aim.FOES:
            return list(dict.fromkeys(named)) or foes
        foes = [foe for foe in foes if foe not in self.context.out_of_reach] or foes
        if not (earlier or last in foes or len(foes) == 1):
            raise AmbiguousCommand(f"Whom does {self.actor} attack: {listed(foes)}?")
        return earlier or [last if last and last in foes else foes[0]]

    def _only_ally(self, actor: str) -> str:
        allies = self.context.allies(actor)
        if not allies:
            raise IllegalMove(f"{actor} sees no ally to help.")
        if len(allies) > 1:
            raise AmbiguousCommand(f"Whom does {actor} help: {listed(allies)}?")
        return allies[0]


def is_an_attack(verb: Verb) -> bool:
    """Whether a line that names no verb could mean this one."""
    return verb.aim is Aim.FOE and not _is_power(verb)


def _is_power(verb: Verb) -> bool:
    return isinstance(verb.move, Invoke)
