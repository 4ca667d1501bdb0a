"""Split a line into words, and match words to the things that they abbreviate."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mindfray.core import limits
from mindfray.core.errors import AmbiguousCommand, MalformedCommand, did_you_mean, listed
from mindfray.text import printable

_WORD = re.compile(
    r"""\s*(?: "(?P<quoted>(?:\\.|[^"\\])*)" | “(?P<curly>[^”]*)”
       | (?P<bare> \[[^\]]*\] | [+-]= | \+?\d[^\s"=+!\[]* | [=+!] | (?:(?!-=)[^\s"=+!\[])+ ) )""",
    re.VERBOSE,
)
_OPENING = re.compile(r"\s*[\[{]")
_BRACKET_OR_QUOTE = re.compile(r'[\[\]{}]|"(?:\\.|[^"\\])*+"')
_NUMBER = re.compile(r"[+-]?\d{1,9}")
_WORDS_IN_A_NAME = 8
ASSIGNMENTS = ("=", "+=", "-=")


class Word(NamedTuple):
    text: str
    quoted: bool = False

    @property
    def key(self) -> str:
        """The word as it is compared with keywords. Quoted text never is one."""
        return "" if self.quoted else self.text.casefold()


def clean(line: str) -> str:
    if len(line) > limits.COMMAND_LENGTH:
        raise MalformedCommand(f"A command can be {limits.COMMAND_LENGTH:,} characters long.")
    line = " ".join(line.split())
    if printable(line) != line:
        raise MalformedCommand("A command can't hold control characters.")
    return line


def number(text: str) -> int | None:
    return int(text) if _NUMBER.fullmatch(text) else None


def fold(name: str) -> str:
    """A name without case or accents."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def only(text: str, matches: Sequence[str]) -> str | None:
    if len(matches) > 1:
        raise AmbiguousCommand(f"'{text}' could be {listed(matches)}.")
    return matches[0] if matches else None


def abbreviated(text: str, known: Iterable[str]) -> str | None:
    """The known word that this is, or is the start of."""
    words = list(dict.fromkeys(known))
    key = text.casefold().replace("-", "_")
    whole = [word for word in words if word.casefold() == key]
    return only(text, whole or [word for word in words if key and word.casefold().startswith(key)])


def one_of(text: str, known: Iterable[str], what: str) -> str:
    words = list(known)
    if (found := abbreviated(text, words)) is None:
        hint = did_you_mean(text, words) or f" It can be {listed(words)}."
        raise MalformedCommand(f"'{text}' is not {what}.{hint}")
    return found


def names_like(text: str, names: Sequence[str]) -> list[str]:
    """The names that this is, or else begins, or else begins a word of."""
    key = fold(text)
    return (
        [name for name in names if name.casefold() == text.casefold()]
        or [name for name in names if fold(name) == key]
        or [name for name in names if key and fold(name).startswith(key)]
        or [name for name in names if key and _begins_a_word(key, name)]
    )


def _begins_a_word(key: str, name: str) -> bool:
    return any(part.startswith(key) for part in fold(name).split())


def _end_of_brackets(line: str, start: int) -> int | None:
    """Where the list or table that opens here is closed. It is one word, however deep."""
    if not _OPENING.match(line, start):
        return None
    depth = 0
    for found in _BRACKET_OR_QUOTE.finditer(line, start):
        depth += (found[0] in "[{") - (found[0] in "]}")
        if not depth:
            return found.end()
    return None


def _word_at(line: str, start: int) -> tuple[Word, int]:
    """The next word, and where it ends."""
    if end := _end_of_brackets(line, start):
        return Word(line[start:end].strip()), end
    found = _WORD.match(line, start)
    if not found:
        raise MalformedCommand(f"A quote or bracket is not closed: {line[start:].strip()[:40]}")
    if found["quoted"] is not None:
        return Word(re.sub(r"\\(.)", r"\1", found["quoted"]), quoted=True), found.end()
    if found["curly"] is not None:
        return Word(found["curly"], quoted=True), found.end()
    return Word(found["bare"]), found.end()


class Words:
    """The words of a line, taken from the left."""

    def __init__(self, line: str) -> None:
        self._line = line
        self._words: list[Word] = []
        self._starts: list[int] = []
        self._at = 0
        place, end = 0, len(line.rstrip())
        while place < end:
            self._starts.append(place)
            word, place = _word_at(line, place)
            self._words.append(word)

    def __bool__(self) -> bool:
        return self._at < len(self._words)

    def peek(self, ahead: int = 0) -> Word:
        """A word yet to be taken, or an empty one past the end."""
        return self._words[self._at + ahead] if self._at + ahead < len(self._words) else Word("")

    def take(self, what: str = "word") -> Word:
        if not self:
            raise MalformedCommand(f"The line ends where {what} should be.")
        self._at += 1
        return self._words[self._at - 1]

    def take_change(self, what: str) -> str:
        """Take `= VALUE`, `+= VALUE` or `-= VALUE`. Only a step keeps its sign."""
        sign = self.take(what).key
        if sign == "=" and self.peek().key in ("+=", "-=", "+"):
            sign = self.take().key
        return sign.removeprefix("=") + self.take(what).text

    def take_the_rest(self, what: str) -> str:
        """All that is left, as it was typed. Quotes around the whole of it are taken off."""
        first = self.take(what)
        rest = self._line[self._starts[self._at - 1] :].strip() if self else first.text
        self._at = len(self._words)
        return rest

    def skip(self, key: str) -> bool:
        """Take the next word if it is this one."""
        found = self.peek().key == key
        self._at += found
        return found

    def rest(self) -> list[Word]:
        return self._words[self._at :]

    def whole_name(self, names: Sequence[str]) -> str | None:
        """Take a name that is spelt out, though it be several words."""
        for length in range(min(_WORDS_IN_A_NAME, len(self.rest())), 0, -1):
            text = " ".join(word.text for word in self.rest()[:length])
            if whole := [name for name in names_like(text, names) if fold(name) == fold(text)]:
                self._at += length
                return only(text, whole)
        return None

    def name(self, names: Sequence[str], likely: Sequence[str] = ()) -> str | None:
        """Take a name or its abbreviation, preferring the likely ones."""
        if whole := self.whole_name(names):
            return whole
        text = self.peek().text
        found = only(text, names_like(text, likely) or names_like(text, names))
        self._at += found is not None
        return found

    def required_name(self, names: Sequence[str], others: Sequence[str] = ()) -> str:
        """`others` are words that could have been meant in its place."""
        if found := self.name(names):
            return found
        text = self.take("a fighter's name").text
        guess = did_you_mean(text, [*others, *names])
        raise MalformedCommand(f"Nobody here is called '{text}'.{guess}")

    def finish(self) -> None:
        if self:
            raise MalformedCommand(f"'{self.peek().text}' is one word too many.")
