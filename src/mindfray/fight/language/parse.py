"""Read an action: `[Name] verb [Target] [options] [x3] [answers] [+ verb ...] [!] [say ...]`.

This reads the words that are there. `filling.py` supplies whatever they leave out.
"""

import re
from copy import copy
from dataclasses import replace

from mindfray.core import Aim, Sheet, Verb
from mindfray.core.errors import (
    MalformedCommand,
    did_you_mean,
)
from mindfray.core.powers.moves import USING, powers_field
from mindfray.fight.language.context import Context, check_not_over
from mindfray.fight.language.filling import (
    TypedClause,
    TypedSentence,
    filled_in,
    is_an_attack,
    is_power,
    usual_verb,
)
from mindfray.fight.language.forms import (
    option_words,
    respelt,
    take_option,
)
from mindfray.fight.language.powers import check_using, is_the_systems_own, take_named, take_powers
from mindfray.fight.language.presets import ANY_ROLL, take_preset, take_preset_for, take_presets
from mindfray.fight.language.sentence import Sentence
from mindfray.fight.language.story import split_story
from mindfray.fight.language.words import Words, only

__all__ = ["ANY_ROLL", "Context", "check_not_over", "is_an_attack", "read_sentence", "take_presets"]

_TIMES = re.compile(r"[x×](\d{1,6})|(\d{1,6})[x×]")


def read_sentence(context: Context, line: str, amendment: str = "") -> Sentence:
    """An action. An amendment continues its last clause, and may replace the verb or the target."""
    line, story = split_story(context, line)
    return replace(_Reader(context).sentence(line, amendment), story=story)


class _Reader:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.system = context.system
        self.verbs = context.verbs
        self.short_verbs = {word: verb for word, verb in self.verbs.items() if not is_power(verb)}
        """Those that may be cut short. The powers' would take abbreviations from a system's own."""
        self.answer_words = {ANY_ROLL, *self.system.rolls}
        self.answer_words |= {choice.word for choice in self.system.choices}
        self.line = TypedSentence()

    def sentence(self, text: str, amendment: str) -> Sentence:
        words = Words(text)
        self.line.group = self._take_group(words)
        if not self.line.group:
            self._take_actor(words)
        self._take_all(words, amending=False)
        self._take_all(Words(amendment), amending=True)
        return filled_in(self.context, self.line)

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
            self.line.actor = words.whole_name(context.names)
        if self.line.actor is None and first.key not in self._keywords(
            usual_verb(self.context, self.line)
        ):
            begins_verb = any(word.startswith(first.key) for word in self.short_verbs)
            names = context.likely_actors if begins_verb and not first.quoted else context.names
            self.line.actor = words.name(names, context.likely_actors)

    def _take_all(self, words: Words, amending: bool) -> None:
        old_targets = self.line.clauses[-1].targets if amending else None
        self.line.clauses[-1].said.clear()
        while words:
            typed = self.line.clauses[-1]
            if words.skip("+"):
                self.line.clauses.append(TypedClause())
            elif words.skip("!"):
                self.line.force = True
            elif times := _TIMES.fullmatch(words.peek().key):
                if typed.times > 1 and not amending:
                    raise MalformedCommand("Say only once how many times a move is made.")
                typed.times = max(1, int(times[1] or times[2]))
                words.take()
            elif not (
                self._take_powers(words, typed) or self._take_keyword(words, typed, amending)
            ):
                self._take_loosely(words, typed, replacing=typed.targets is old_targets)

    def _take_powers(self, words: Words, typed: TypedClause) -> bool:
        """After `using`. A verb that is only for powers needs no such word."""
        verb = typed.verb or usual_verb(self.context, self.line)
        field = powers_field(verb.move)
        if not field:
            return False
        ahead = copy(words)
        if ahead.skip(USING) or ahead.skip(field):
            ahead.skip("=")
        elif not is_power(verb) or copy(words).whole_name(self.context.names):
            return False
        elif USING in typed.said:
            return words.skip("on")
        sheets = self._sheets_of_actors()
        names = take_powers(ahead, sheets)
        option = (field, names) if names else take_named(ahead, verb, sheets)
        if option is None:
            if words.peek().key == USING:
                check_using(ahead, verb, sheets)
            return False
        taken = words.rest()[: len(words.rest()) - len(ahead.rest())]
        if is_the_systems_own(verb, taken):
            return False
        for _ in taken:
            words.take()
        typed.add_option(verb.move, *option)
        return True

    def _sheets_of_actors(self) -> list[Sheet]:
        """A player's line is read against their own sheet alone."""
        context = self.context
        names = [self.line.actor] if self.line.actor and context.by_gm else context.likely_actors
        return [each.sheet for each in context.position.fighters if each.name in names]

    def _take_keyword(self, words: Words, typed: TypedClause, amending: bool) -> bool:
        key = words.peek().key
        assigned = words.peek(1).key == "="
        blank = (typed.verb or usual_verb(self.context, self.line)).move
        is_option = respelt(key, option_words(blank)) in option_words(blank)
        if key in self.verbs and not assigned and (not typed.verb or (amending and not is_option)):
            typed.verb = self.verbs[words.take().key]
        elif option := take_option(words, blank, abbreviate=False):
            typed.add_option(blank, *option)
        elif preset := take_preset(self.context, words):
            typed.presets.append(preset)
        elif key in self.answer_words:
            typed.presets.append(take_preset_for(self.context, words, words.take().key, None))
        else:
            return False
        return True

    def _take_loosely(self, words: Words, typed: TypedClause, replacing: bool) -> None:
        """A name, or the start of a name, a verb or an option, in that order."""
        context = self.context
        word = words.peek()
        verb = typed.verb or usual_verb(self.context, self.line)
        actors = [self.line.actor] if self.line.actor else context.likely_actors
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
        elif is_power(verb) and USING not in typed.said:
            typed.add_option(verb.move, USING, words.take().text)
        else:
            first = self.line.actor is None and typed == TypedClause()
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
