"""Read answers that are typed ahead, such as `damage=3`."""

import re

from mindfray.core.errors import (
    MalformedCommand,
    did_you_mean,
)
from mindfray.fight.language.context import Context
from mindfray.fight.language.forms import (
    WAIT,
    read_answer,
    take_answer,
)
from mindfray.fight.language.sentence import Preset
from mindfray.fight.language.words import Words, names_like, only
from mindfray.referee.notation import spell_answer

ANY_ROLL = "roll"
_FACES = re.compile(r"\[.*\]|[+-]?[\d,]+")


def take_preset(context: Context, words: Words) -> Preset | None:
    """Take `purpose=answer` or `Name.purpose=answer`, if that comes next."""
    whose, dot, purpose = words.peek().text.rpartition(".")
    if words.peek().quoted and words.peek(1).key.startswith(".") and words.peek(2).key == "=":
        whose, dot, purpose = words.take().text, ".", words.peek().text[1:]
    elif words.peek().quoted or words.peek(1).key != "=":
        return None
    words.take()
    words.take()
    return take_preset_for(
        context, words, purpose.casefold(), _named(context, whose) if dot else None
    )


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


def take_preset_for(context: Context, words: Words, purpose: str, fighter: str | None) -> Preset:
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
