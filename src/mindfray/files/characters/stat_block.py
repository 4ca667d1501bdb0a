"""A stat block pasted from a book, a forum or a wiki.

A number is taken only when the whole label beside it is a key of the sheet, so `Essence pool` never gives
Essence. Whatever is passed over is reported.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from mindfray.core import Sheet
from mindfray.core.errors import BadInput
from mindfray.files import limits
from mindfray.files.characters import headings
from mindfray.files.characters.found import Character, Entry
from mindfray.files.characters.headings import Heading
from mindfray.files.characters.phrases import Phrase, lines_of, phrases_of
from mindfray.files.shapes import Shape, extra, locate, shape_at, shapes
from mindfray.files.spelling import fold, size

_RULE = re.compile(r"[-|:{}+ ]+")
_TO_NEXT_STOP = re.compile(r"[ |]*+((?:(?!  )[^,;|]){1,200})")
_TO_NEXT_LABEL = re.compile(r"[ |]*+((?:(?!  |[,;] ?\w[\w ]{0,30}:)[^|]){1,2000})")
_MOST_COLUMNS = 4


class _Line(NamedTuple):
    number: int
    text: str
    phrases: list[Phrase]

    @property
    def formal(self) -> bool:
        """Whether it is nothing but `Label: rating` or labels with dots."""
        return all(each.rating and (each.colon or each.dotted) for each in self.phrases if each.label)


def read_stat_block(text: str, model: type[Sheet]) -> list[Character]:
    """One character, or one for each `Name:` line."""
    limits.check_typed(text)
    budget = limits.Budget()
    budget.spend(text.count("\n"))
    readers = [_Reader(model)]
    for number, line in lines_of(text):
        phrases = phrases_of(line)
        budget.spend(len(phrases))
        if readers[-1].named and phrases and phrases[0].colon and fold(phrases[0].label) == "name":
            readers.append(_Reader(model))
        readers[-1].feed(_Line(number, line, phrases))
    characters = [reader.finish() for reader in readers]
    if not any(reader.rated for reader in readers):
        samples = [f"{key.capitalize()} 3" for key, shape in shapes(model).items() if shape.number][:2]
        raise BadInput(
            "None of this system's traits was found. Give an Anathema save, a Foundry actor, "
            f"a roster with a 'name' column, or a stat block such as '{', '.join(samples)}'."
        )
    return characters


class _Reader:
    """Reads one character, a line at a time."""

    def __init__(self, model: type[Sheet]) -> None:
        self.model = model
        self.character = Character("stat block")
        self.heading = Heading()
        self.title = ""
        self.begun = self.named = self.rated = False
        self.groups: set[str] = set()
        """The sheet's groups of traits that have been listed so far."""
        self.qualified: list[Entry] = []
        """Such as `Craft (Wood) 3`. The best of them stands for a trait that has no plain rating."""
        self.held: _Line | None = None
        """A line of labels alone, whose ratings may be on the next line."""

    def feed(self, line: _Line) -> None:
        if not line.phrases or _RULE.fullmatch(line.text):
            if not line.text:
                self._blank_line()
        elif self.held and not any(phrase.label for phrase in line.phrases):
            self.held = self._paired(self.held, line)
            self._release()
        else:
            self._release()
            if all(each.label and not (each.rating or each.garbled) for each in line.phrases):
                self.held = line
            else:
                self._read(line)

    def finish(self) -> Character:
        self._release()
        self.character.entries += sorted(self.qualified, key=lambda entry: -size(entry.value))
        self.character.add("name", self.title, tentative=True, label=self.title)
        return self.character

    def _blank_line(self) -> None:
        if self.held and all(self._shape(phrase.label) for phrase in self.held.phrases):
            return  # A web page's cells are often pasted with blank lines between them.
        self._release()
        if self.heading.used:
            self.heading = Heading()

    def _release(self) -> None:
        held, self.held = self.held, None
        if held:
            self._read(held)

    def _paired(self, above: _Line, below: _Line) -> _Line:
        if len(above.phrases) != len(below.phrases):
            self.character.left_out.append(below.text)
            return above
        phrases = [
            replace(label, rating=value.rating, remark=value.remark, garbled=value.garbled, colon=label.end)
            for label, value in zip(above.phrases, below.phrases, strict=True)
        ]
        return above._replace(phrases=phrases)

    def _read(self, line: _Line) -> None:
        phrases = line.phrases if self.begun else self._after_title(line)
        self.begun = self.heading.used = True
        if self._ratings_come_first(phrases):
            self.character.left_out.append(line.text)
            return
        formal, resume = line.formal, 0
        for phrase, after in zip(phrases, [*phrases[1:], None], strict=False):
            following = None if phrase.before_stop else after
            if phrase.start < resume or not phrase.label:
                continue
            if phrase.rating and not phrase.garbled:
                self._rating(line, phrase, formal)
            elif end := self._words(line, phrase, following):
                resume = end
            elif self._is_heading(phrase, following, alone=len(phrases) == 1):
                self._open(phrase.label, inline=following is not None)
            else:
                self._unrated(line, phrase)
        if self.heading.ends_with_its_line:
            self.heading = Heading()

    def _after_title(self, line: _Line) -> list[Phrase]:
        """Take the first line, or the part before its colon, for the name, unless it starts on the traits."""
        first, *others = line.phrases
        if self._shape(first.label) or headings.is_only_heading(first.label):
            return line.phrases
        if first.colon and not (first.rating or first.garbled):
            self.title = line.text[: first.colon - 1].strip(" |")
            return others
        if any(phrase.rating and self._key(phrase) for phrase in line.phrases):
            return line.phrases
        self.title = line.text.strip(" |")
        return []

    def _ratings_come_first(self, phrases: list[Phrase]) -> bool:
        """Whether the line runs like `3 Strength 4 Dexterity`, which would be read one out of step."""
        if len(phrases) < 3 or phrases[0].label or not phrases[0].rating:
            return False
        return bool(self._shape(phrases[-1].label)) and not (phrases[-1].rating or phrases[-1].colon)

    def _shape(self, label: str) -> Shape | None:
        return shape_at(self.model, path) if (path := locate(self.model, label)) else None

    def _is_table(self, label: str) -> bool:
        return bool((shape := self._shape(label)) and shape.inner_keys())

    def _key(self, phrase: Phrase) -> str | None:
        """The spelling of a rated label that the sheet knows, if any."""
        label, qualifier = phrase.label, phrase.qualifier
        spellings = [f"{qualifier} {label}", f"{label} {qualifier}", label] if qualifier else [label]
        if self._is_table(self.heading.label):
            spellings.insert(0, f"{self.heading.label} {label}")
        elif phrase.dotted:
            # Columns run together when their gaps are squeezed, as in `Archery Melee ●●●`.
            words = label.split()
            for cut in range(1, min(len(words), _MOST_COLUMNS)):
                if all(map(self._shape, words[:cut])):
                    spellings.append(" ".join(words[cut:]))
            spellings += [f"{key} {label}" for key in _rated_tables(self.model)]
        return next((each for each in spellings if self._shape(each)), None)

    def _rating(self, line: _Line, phrase: Phrase, formal: bool) -> None:
        qualifier = f" ({phrase.qualifier})" if phrase.qualifier else ""
        said = f"{self.heading.label}: " * self.heading.aside + f"{phrase.label}{qualifier} {phrase.rating}"
        key = self._key(phrase)
        if key is None or (self.heading.aside and not (formal and self._outlives_aside(key, phrase))):
            self.character.left_out.append(f"{said} {phrase.remark}")
            return
        self.rated = True
        entry = Entry(key, phrase.rating, line.number, self.heading.aside, said)
        if phrase.qualifier and key == phrase.label:
            self.qualified.append(replace(entry, tentative=True))
        else:
            self.character.entries.append(entry)
        if not self.heading.aside:
            self.groups.add(self._group(key))
        if phrase.remark:
            self.character.left_out.append(f"{phrase.label} {phrase.remark}")

    def _outlives_aside(self, key: str, phrase: Phrase) -> bool:
        """Books put Willpower below the attacks with no break. But Abilities, once listed, don't resume."""
        return not phrase.qualifier and (self.heading.inline or self._group(key) not in self.groups)

    def _group(self, key: str) -> str:
        """A required trait is a group of its own, since the block must give it somewhere."""
        outer, *_ = locate(self.model, key) or (key,)
        field = self.model.model_fields.get(outer)
        return extra(field, "group") if field and not field.is_required() else outer

    def _words(self, line: _Line, phrase: Phrase, following: Phrase | None) -> int:
        """Take a value that is words, as in `Focus: Melee`, and say where it ends. 0 if there is none."""
        shape = self._shape(phrase.label)
        if not shape or not (shape.text or shape.words or shape.flag or shape.items):
            return 0
        if self.heading.aside and not self.heading.inline:
            return 0
        if not phrase.colon and not (following and "|" in line.text[phrase.end : following.start]):
            return 0
        if following and following.rating and self._shape(f"{phrase.label} {following.label}"):
            return 0
        path = locate(self.model, phrase.label)
        pattern = _TO_NEXT_LABEL if shape.items or path in (("name",), ("notes",)) else _TO_NEXT_STOP
        if not (found := pattern.match(line.text, phrase.colon or phrase.end)):
            return 0
        self.named |= path == ("name",)
        value = found[1].strip(' "')
        self.character.entries.append(Entry(phrase.label, value, line.number, tentative=path != ("name",)))
        return found.end()

    def _is_heading(self, phrase: Phrase, following: Phrase | None, *, alone: bool) -> bool:
        if phrase.garbled:
            return False
        if self._is_table(phrase.label):
            return True
        if self._shape(phrase.label):  # `Dodge: Exalts 3` heads a specialty. `Lore: Occult: 2` is a blank.
            return bool(phrase.colon and following and not following.colon and not self._key(following))
        if phrase.colon and not (following and following.colon and not headings.is_usual(phrase.label)):
            return alone or following is not None
        if phrase.colon:  # A blank before the next label, unless it opens the line as `Sword: Speed: 5` does.
            return phrase.start == 0
        return headings.is_only_heading(phrase.label) or (alone and headings.heads_traits(phrase.label))

    def _open(self, label: str, *, inline: bool) -> None:
        of_traits = self._is_table(label) or headings.heads_traits(label)
        if self.heading.aside and not self.heading.inline and not headings.is_only_heading(label):
            return  # An item of the list in force, such as one weapon under Attacks or one element's Charms.
        self.heading = Heading(label, aside=not of_traits, inline=inline, used=inline)

    def _unrated(self, line: _Line, phrase: Phrase) -> None:
        shape = self._shape(phrase.label)
        if self.heading.aside:
            self.character.left_out.append(self.heading.label)
        elif phrase.garbled or not (shape and shape.number):
            self.character.left_out.append(line.text[phrase.start : phrase.end])
        elif phrase.colon and len(line.phrases) > 1:
            blank = Entry(phrase.label, "0", line.number, tentative=True, label=f"{phrase.label} (blank)")
            self.character.entries.append(blank)


def _rated_tables(model: type[Sheet]) -> list[str]:
    """The keys of tables whose own keys may stand alone beside dots, as `Heart ●●●` does for a Grace."""
    return [key for key, shape in shapes(model).items() if shape.inner_keys()]
