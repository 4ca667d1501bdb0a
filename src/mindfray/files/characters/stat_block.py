"""A stat block pasted from a book, a forum or a wiki.

A number is taken only when the whole label beside it is a key of the sheet, so `Essence pool`
never gives Essence. Whatever is passed over is reported.
"""

import re
from dataclasses import replace

from mindfray.core import Sheet
from mindfray.core.errors import BadInput
from mindfray.files import limits
from mindfray.files.characters import headings
from mindfray.files.characters.charm_list import read_charms
from mindfray.files.characters.headings import Heading
from mindfray.files.characters.labels import Labels
from mindfray.files.characters.lines import Line, read_lines
from mindfray.files.characters.names import keys_for, place, trait_key
from mindfray.files.characters.particulars import read_particulars
from mindfray.files.characters.phrases import Phrase
from mindfray.files.characters.raw import RawCharacter, RawTrait, takes_exalts
from mindfray.files.characters.unclear import read_unclear
from mindfray.files.characters.weapon_list import listed_weapons
from mindfray.files.shapes import Shape, locate, shapes
from mindfray.files.spelling import fold, size
from mindfray.files.text import shown

_RULE = re.compile(r"[-|:{}+ ]+")
_TO_NEXT_STOP = re.compile(r"[ |]*+((?:(?!  )[^,;|]){1,200})")
_TO_NEXT_LABEL = re.compile(r"[ |]*+((?:(?!  |[,;] ?\w[\w ]{0,30}:)[^|]){1,2000})")
_SPECIALTY = re.compile(r"([^\W\d][^+]{0,60}?) ?(?:\+|(?<= ))(\d)|\+(\d) (.{1,60})")
_AN_ATTACK = re.compile(r"(?i)\b(?:speed|accuracy|rate):? [+-]?\d.{0,80}\b(?:accuracy|rate|m?dv)\b")
_MOTE_POOL = re.compile(r"(?i)\b(?:personal|peripheral|essence pool)\b")
_OTHER_SENSE = re.compile(r"(?i)min|personal|peripheral|committed|total")


def read_stat_block(text: str, model: type[Sheet]) -> list[RawCharacter]:
    """One character, or one for each `Name:` line."""
    limits.check_typed(text, limits.STAT_BLOCK_CHARACTERS)
    readers = [_Reader(model)]
    for line in read_lines(text, model):
        if line.gives_a_name and readers[-1].is_whole():
            readers.append(_Reader(model))
        readers[-1].feed(line)
    characters = [reader.finish() for reader in readers]
    if not any(reader.rated for reader in readers):
        keys = [key for key, shape in shapes(model).items() if shape.number and "_" not in key]
        sample = ", ".join(f"{key.title()} 3" for key in keys[:2])
        raise BadInput(
            "None of this system's traits was found. Give an Anathema save, a Foundry actor, "
            f"a roster with a 'name' column, or a stat block such as '{sample}'."
        )
    for reader in readers:
        if not reader.rated:
            opening = reader.opening
            raise BadInput(
                f"line {opening.number}: No traits follow '{shown(opening.text, 80)}'. "
                "Give some, or remove the line."
            )
    return characters


class _Reader:
    """Reads one character, a line at a time."""

    def __init__(self, model: type[Sheet]) -> None:
        self.model = model
        self.labels = Labels(model)
        self.character = RawCharacter("stat block")
        self.heading = Heading()
        self.title = ""
        self.opening = Line(1, "", [])
        """The `Name:` line that starts the character, or else its first line."""
        self.begun = False
        self.named = False
        self.lines: list[Line] = []
        self.rated: set[int] = set()
        """The numbers of the lines that have given traits."""
        self.groups: set[str] = set()
        """The sheet's groups of traits that have been listed so far."""
        self.qualified: list[RawTrait] = []
        """Such as `Craft (Wood) 3`. The best stands for a trait that has no plain rating."""
        self.held: Line | None = None
        """A line of labels alone, whose ratings may be on the next line."""

    def feed(self, line: Line) -> None:
        self.lines.append(line)
        if not self.opening.text or (line.gives_a_name and not self.opening.gives_a_name):
            self.opening = line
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

    def is_whole(self) -> bool:
        """Whether a `Name:` here would start another character, not name a weapon or a Charm."""
        self._release()
        return self.named and not self.heading.firm

    def finish(self) -> RawCharacter:
        self._release()
        self.character.entries += sorted(self.qualified, key=lambda entry: -size(entry.value))
        self.character.add("name", self.title, tentative=True, label=self.title)
        if self.rated and takes_exalts(self.model):
            read_particulars(self.character, self.lines, min(self.rated))
            read_charms(self.character, self.lines, self.model, self.rated)
            self.character.weapons += listed_weapons(self.lines)
        return self.character

    def _blank_line(self) -> None:
        if self.held and all(self.labels.shape(phrase.label) for phrase in self.held.phrases):
            return  # A web page's cells are often pasted with blank lines between them.
        self._release()
        if self.heading.used:
            self.heading = Heading()

    def _release(self) -> None:
        held, self.held = self.held, None
        if held:
            self._read(held)

    def _paired(self, above: Line, below: Line) -> Line:
        if len(above.phrases) != len(below.phrases):
            self.character.left_out.append(below.text)
            return above
        phrases = [
            replace(
                label,
                rating=value.rating,
                remark=value.remark,
                garbled=value.garbled,
                colon=label.end,
            )
            for label, value in zip(above.phrases, below.phrases, strict=True)
        ]
        return replace(above, phrases=phrases)

    def _read(self, line: Line) -> None:
        phrases = line.phrases if self.begun else self._after_title(line)
        self.begun = True
        self.heading.used = True
        if self._ratings_come_first(phrases):
            self.character.left_out.append(line.text)
            for phrase in phrases:
                self.character.pass_over(trait_key(self.model, phrase.label), line.text)
            return
        if self._ends_aside(line):
            self.heading = Heading()
        resume = 0
        for phrase, after in zip(phrases, [*phrases[1:], None], strict=False):
            following = None if phrase.before_stop else after
            if phrase.start < resume or not phrase.label:
                continue
            if end := self._words(line, phrase, following):
                resume = end
            elif self._is_heading(phrase, following, alone=len(phrases) == 1):
                self._open(phrase.label, inline=following is not None)
            elif phrase.rating and not phrase.garbled:
                self._rating(line, phrase)
            else:
                self._unrated(line, phrase, following)
        self.heading.within = ""
        if self.heading.ends_with_its_line:
            self.heading = Heading()

    def _after_title(self, line: Line) -> list[Phrase]:
        """The name is the first line, or the part before its colon, unless it starts on traits."""
        first, *others = line.phrases
        if (
            locate(self.model, first.label)
            or line.gives_a_name
            or headings.names_a_list(first.label)
        ):
            return line.phrases
        if first.colon and not (first.rating or first.garbled):
            self.title = line.text[: first.colon - 1].strip(" |")
            return others
        if any(phrase.rating and self.labels.key(phrase, self.heading) for phrase in line.phrases):
            return line.phrases
        self.title = line.text.strip(" |")
        return []

    def _ratings_come_first(self, phrases: list[Phrase]) -> bool:
        """Whether the line runs like `3 Strength 4 Dexterity`, which would be read out of step."""
        if len(phrases) < 3 or phrases[0].label or not phrases[0].rating:
            return False
        last = phrases[-1]
        return bool(self.labels.shape(last.label)) and not (last.rating or last.colon)

    def _ends_aside(self, line: Line) -> bool:
        """Whether it is a row of traits that a list of Charms could not be asking for."""
        heading = self.heading
        phrases = [phrase for phrase in line.phrases if phrase.label]
        keys = [trait_key(self.model, each.label) if line.rates(each) else "" for each in phrases]
        if not (heading.aside and len(keys) > 1 and keys[0]):
            return False
        if "willpower" in keys or (keys[0] == "essence" and _MOTE_POOL.search(line.text)):
            return True
        if heading.inline:
            return heading.of_charms and not line.wrapped
        traits = list(filter(None, keys))
        is_a_row = len(traits) > 1 and (heading.of_charms or traits == keys)
        is_new = self.groups.isdisjoint(map(self.labels.group, traits))
        could_be_minimums = "essence" in traits
        return heading.firm and is_a_row and is_new and not could_be_minimums

    def _rating(self, line: Line, phrase: Phrase) -> None:
        heading = self.heading
        qualifier = f" ({phrase.qualifier})" if phrase.qualifier else ""
        said = f"{phrase.label}{qualifier} {phrase.rating}"
        if heading.aside and not line.formal:
            said = f"{heading.label}: {said}"
        key = self.labels.key(phrase, self.heading)
        ability = heading.within or heading.label
        if key is None and self.labels.is_trait(ability) and not _AN_ATTACK.search(line.text):
            self.character.add_specialty(ability, phrase.label, phrase.rating)
        elif key and heading.of_specialties and phrase.qualifier:
            self.character.add_specialty(key, phrase.qualifier, phrase.rating)
        elif key is None or self._belongs_to_aside(key, line, phrase):
            self.character.left_out.append(f"{said} {phrase.remark}")
            if (not heading.aside or (key and line.rated)) and not _OTHER_SENSE.match(said):
                last_word = phrase.label.split()[-1]
                self.character.pass_over(trait_key(self.model, key or last_word), said)
        else:
            tentative = (
                heading.aside or bool(line.caution) or (line.turned and len(line.phrases) == 1)
            )
            doubt = self._doubt(key, line, phrase)
            self._take(
                RawTrait(key, phrase.rating, line.number, tentative, said, doubt=doubt), phrase
            )

    def _doubt(self, key: str, line: Line, phrase: Phrase) -> str:
        reading = f"{trait_key(self.model, key) or key} is read from '{shown(line.said(phrase))}'"
        if self.heading.firm and not line.formal:
            return f"{reading}, which is under {shown(self.heading.label)}."
        if line.caution:
            return f"{reading}, which is under {shown(line.caution)}."
        if fold(key) == "temp" and "conv" not in line.text.casefold():
            return f"{reading}, which may mean temporary."
        return ""

    def _take(self, entry: RawTrait, phrase: Phrase) -> None:
        self.rated.add(entry.line)
        if phrase.qualifier and entry.key == phrase.label:
            self.qualified.append(replace(entry, tentative=True))
        else:
            self.character.entries.append(entry)
        if not entry.tentative:
            self.groups.add(self.labels.group(entry.key))
        for remark in filter(None, map(str.strip, re.split(r"[,;()\[\]]", phrase.remark))):
            if found := _SPECIALTY.fullmatch(remark):
                self.character.add_specialty(entry.key, found[1] or found[4], found[2] or found[3])
            else:
                self.character.left_out.append(f"{phrase.label} ({remark})")

    def _belongs_to_aside(self, key: str, line: Line, phrase: Phrase) -> bool:
        """Whether a trait's name is only an item under a heading such as Charms or Attacks.

        Books put Willpower below the attacks with no break. But Abilities, once listed, don't
        resume.
        """
        if not self.heading.aside:
            return False
        if phrase.qualifier or (self.heading.inline and len(keys_for(self.model, key)) > 1):
            return True
        if self.heading.inline:
            return not line.rated or (line.wrapped and not self.labels.is_required(key))
        if self.labels.group(key) in self.groups:
            return True
        if self.heading.firm and not line.formal:
            return len(line.phrases) > 1 or self.labels.group(key) == "Abilities"
        return not line.rated

    def _words(self, line: Line, phrase: Phrase, following: Phrase | None) -> int:
        """Take a value in words, as in `Focus: Melee`, and say where it ends, or 0 for none."""
        shape = self.labels.shape(phrase.label)
        if not shape or shape.number or not _takes_words(shape):
            return 0
        if self.heading.firm:
            return 0
        if not phrase.colon and not (following and "|" in line.text[phrase.end : following.start]):
            return 0
        if (
            following
            and following.rating
            and self.labels.shape(f"{phrase.label} {following.label}")
        ):
            return 0
        path = place(self.model, phrase.label)
        if path == ("excellencies",):
            return 0
        is_name = path == ("name",)
        may_hold_commas = shape.items or is_name or path == ("notes",)
        pattern = _TO_NEXT_LABEL if may_hold_commas else _TO_NEXT_STOP
        found = pattern.match(line.text, phrase.colon or phrase.end)
        if not found:
            return 0
        self.named |= is_name
        entry = RawTrait(phrase.label, found[1].strip(' "'), line.number, tentative=not is_name)
        self.character.entries.append(entry)
        return found.end()

    def _is_heading(self, phrase: Phrase, following: Phrase | None, *, alone: bool) -> bool:
        label = phrase.label
        if phrase.rating or phrase.garbled:
            # A heading may carry its total of points, as in `Charms: 10`.
            return headings.names_a_list(label) and not self.labels.is_trait(label)
        if self.labels.is_table(label):
            return True
        if self.labels.is_trait(label) and not headings.is_usual(label):
            # `Dodge: Exalts 3` heads a specialty, but `Lore: Occult: 2` starts with a blank.
            if not phrase.colon or not following:
                return False
            return not following.colon and not self.labels.key(following, self.heading)
        if not phrase.colon:
            return headings.names_a_list(label) or (alone and headings.heads_traits(label))
        if following and following.colon:
            # A blank, unless it opens the line as `Sword: Speed: 5` does.
            return phrase.start == 0 or headings.names_a_list(label)
        return alone or following is not None

    def _open(self, label: str, *, inline: bool) -> None:
        outer = self.heading
        if outer.aside and not headings.names_a_list(label):
            if outer.of_specialties and self.labels.is_trait(label):
                outer.within = label
                return
            if outer.firm and not self.labels.is_table(label):
                return  # An item of the list in force, such as one weapon under Attacks.
        of_traits = self.labels.is_table(label) or headings.heads_traits(label)
        self.heading = Heading(label, aside=not of_traits, inline=inline, used=inline)

    def _unrated(self, line: Line, phrase: Phrase, following: Phrase | None) -> None:
        """In a line of several traits, one that has no rating is at zero."""
        nothing_given = phrase.colon and (not following or following.colon)
        aside = self.heading.aside
        in_its_list = aside and self.heading.inline and phrase.start > 0
        if not in_its_list and read_unclear(self.character, self.model, line, phrase, aside=aside):
            self.rated.add(line.number)
        elif self.heading.aside:
            self.character.left_out.append(self.heading.label)
        elif phrase.garbled or not self.labels.is_trait(phrase.label):
            self.character.left_out.append(line.said(phrase))
        elif line.dotted or (nothing_given and len(line.phrases) > 1):
            label = f"{phrase.label} (blank)"
            blank = RawTrait(phrase.label, "0", line.number, tentative=True, label=label)
            self.character.entries.append(blank)
        elif phrase is line.phrases[-1] and line.phrases[0].rating:
            # Its rating may have been wrapped onto the next line.
            self.character.pass_over(trait_key(self.model, phrase.label), line.text[-60:])


def _takes_words(shape: Shape) -> bool:
    if shape.text or shape.words or shape.flag:
        return True
    return shape.items is not None and _takes_words(shape.items)
