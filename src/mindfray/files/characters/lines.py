"""A stat block as lines of phrases, each with its name before its rating."""

import re
from dataclasses import dataclass
from functools import cached_property

from mindfray.core import Sheet
from mindfray.files.characters import headings
from mindfray.files.characters.dots import ROUND, plain_dots
from mindfray.files.characters.names import trait_key, trait_pattern
from mindfray.files.characters.phrases import Phrase, lines_of, phrases_of
from mindfray.files.spelling import fold

_RATING_FIRST = re.compile(
    rf"[ ,;/|]*+(?P<rating>[-+]?\d{{1,3}}+|{ROUND}++)(?: dots?(?: in| of)?)?[ |]++"
    r"(?P<name>[^\W\d]++(?> [^\W\d]++|))(?P<remark> ?\([^()]*+\))?[ .,;|]*+"
)
_UNCLEAR_RATING = re.compile(r"\d ?/ ?\d|[(\[]\d{1,2}[)\]]$")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    phrases: list[Phrase]
    turned: bool = False
    """It was written with each rating before its name."""
    wrapped: bool = False
    """It goes on with a list that the line above leaves unfinished."""
    caution: str = ""
    """A heading above it, such as Combat, under which a trait's name may mean something else."""

    @cached_property
    def rated(self) -> bool:
        """Whether every label has a rating."""
        return all(each.rating for each in self.phrases if each.label)

    @cached_property
    def formal(self) -> bool:
        """Whether it is nothing but `Label: rating`, or labels with dots."""
        return self.rated and all(each.colon or each.dotted for each in self.phrases if each.label)

    @cached_property
    def dotted(self) -> bool:
        return any(each.dotted for each in self.phrases)

    @property
    def gives_a_name(self) -> bool:
        """Whether it starts with `Name:`."""
        if not self.phrases:
            return False
        first = self.phrases[0]
        return bool(first.colon) and fold(first.label) in ("name", "charactername")

    def rates(self, phrase: Phrase) -> bool:
        """Whether the phrase has a rating, even one such as `6/7` or `(7)`."""
        return bool(phrase.rating or _UNCLEAR_RATING.search(self.said(phrase)))

    def said(self, phrase: Phrase) -> str:
        return self.text[phrase.start : phrase.end]


def read_lines(text: str, model: type[Sheet]) -> list[Line]:
    lines: list[Line] = []
    caution = ""
    for number, words in lines_of(plain_dots(text, trait_pattern(model))):
        if headings.heads_other_numbers(words):
            caution = words.rstrip(":")
        elif headings.heads_traits(words.partition(":")[0]) or (
            caution and not words and caution != lines[-1].text.rstrip(":")
        ):
            caution = ""
        turned = _turned(words, model)
        wrapped = bool(lines) and lines[-1].text.endswith((",", ";"))
        said = turned or words
        lines.append(Line(number, said, phrases_of(said), bool(turned), wrapped, caution))
    return lines


def _turned(text: str, model: type[Sheet]) -> str:
    """`Strength 3, Wits 4` for `3 Strength 4 Wits`, or "" for a line of any other sort."""
    label, colon, rest = text.rpartition(":")
    if colon and not headings.heads_traits(label):
        return ""
    pairs = []
    start = 0
    while found := _RATING_FIRST.match(rest, start):
        pairs.append(found)
        start = found.end()
    known = sum(bool(trait_key(model, each["name"])) for each in pairs)
    only_bullets = all(re.fullmatch(ROUND, each["rating"]) for each in pairs)
    if start < len(rest) or only_bullets or 2 * known <= len(pairs):
        return ""
    phrases = (f"{each['name']} {each['rating']}{each['remark'] or ''}" for each in pairs)
    return f"{label}{colon} {', '.join(phrases)}".lstrip()
