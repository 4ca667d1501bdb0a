"""The Charms that a stat block lists: in a row, one to a line, in a table, or each in full."""

import re
from collections.abc import Container, Iterable

from mindfray.core import Sheet
from mindfray.core.limits import NAME_LENGTH
from mindfray.files.characters import headings
from mindfray.files.characters.charms import mote_cost
from mindfray.files.characters.excellencies import WORD, sort_out, tier_of
from mindfray.files.characters.lines import Line
from mindfray.files.characters.names import trait_key, trait_pattern
from mindfray.files.characters.raw import RawCharacter, RawCharm
from mindfray.files.text import shown

_HEADING = re.compile(
    r"(?i)(?!prereq|no )(?P<before>(?:[\w'&/-]+ ){0,3}?)(?P<of>charms|excellencies|^charm(?=:))"
    r"(?: known| list| (?:and|&) \w+)?(?: ?\([\d /]*\))? *+(?:[:=|]|[-–—] |$|(?=\())(?P<rest>.*)"
)
_DETAIL = re.compile(
    r"(?i)(?:cost|mins?|minimums?|type|keywords?|duration|prereq\w*|requires|source|effect|page)"
    r"(?: \w+){0,2}:"
)
_LABEL = re.compile(r"([^:(\[|,—–]{1,60}?) *+(?:\(\d+\)\S*+ *+)?(?::|[—–]| - |$)(.*)")
_ITEM = re.compile(r"(?>(?:\([^()]*+\)|\[[^\[\]]*+\]|[^,;]|,(?= \d+ ?(?:m|motes?|wp)\b))+)")
_NAME = re.compile(r"(?i)(.*?)(?: ?[(\[:—–|]| - |  | x ?\d|,? \d+ ?(?:m|motes?)\b|\.?$)")
_DESCRIBED = re.compile(r"[^,;(\[]*?(?:[:—–|]| - |  )")
_BULLET = re.compile(r"^(?:[^\w(\[]++|\d{1,2}[.)] )")
_COST = re.compile(r"(?i)\bcost:? *+((?:(?!\b\w+:|  )[^;|)])*)")
_BARE_COST = re.compile(r"(?i)(?:^|[(\[|:;,—–-]|  ) *+(\d[^;|)\]]{0,30})")
_NOTHING = re.compile(r"(?i)(?:none|n/a|no charms|no excellencies|0|[-–—]*)\.?")
_SMALL_WORDS = re.compile(r"\b(?:of|the|and|in|an?|to|with|without|from|on|upon|for|as|by|at|is)\b")
_WRAPS_FROM = 55
"""A list whose line is this long may have been broken by the margin."""


def read_charms(
    character: RawCharacter, lines: Iterable[Line], model: type[Sheet], rated: Container[int]
) -> None:
    """`rated` numbers the lines that gave traits, and each of those ends a list."""
    reader = _Reader(character, model)
    for number, text in _unwrapped(lines, rated):
        if number in rated and not _HEADING.match(text):
            reader.listing = False
        elif text:
            reader.feed(_BULLET.sub("", text))
        reader.after_gap = not text
    taken = {charm.name for charm in character.charms or ()}
    character.take_back(r"[\w ]*(?:charms|cost|mins)$|.*excellenc")
    character.left_out = [each for each in character.left_out if each not in taken]
    character.left_out += reader.skipped


def _unwrapped(lines: Iterable[Line], rated: Container[int]) -> list[tuple[int, str]]:
    joined: list[tuple[int, list[str]]] = []
    above = ""
    for line in lines:
        at_margin = len(above) >= _WRAPS_FROM and "," in above and above[-1].isalpha()
        broken = above.endswith(",") or (at_margin and "," in line.text)
        if broken and line.text and line.number not in rated and not _DESCRIBED.match(line.text):
            joined[-1][1].append(line.text)
        else:
            joined.append((line.number, [line.text]))
        above = line.text
    return [(number, " ".join(parts)) for number, parts in joined]


class _Reader:
    def __init__(self, character: RawCharacter, model: type[Sheet]) -> None:
        self.character = character
        self.model = model
        self.listing = False
        self.after_gap = False
        self.inline = False
        """The list began on its heading's line, so only a further Ability's list continues it."""
        self.of_excellencies = False
        self.under = ""
        self.last: RawCharm | None = None
        self.skipped: list[str] = []

    def feed(self, text: str) -> None:
        heading = _HEADING.match(text)
        if heading and not tier_of(heading["before"]):
            self._open(heading)
        elif _DETAIL.match(text):
            if self.listing and self.last:
                self._add_figures(self.last, text)
        elif self.listing or WORD.search(text):
            self._line(text)

    def _open(self, heading: re.Match[str]) -> None:
        self.character.add_charms()
        self.listing = True
        self.inline = False
        self.of_excellencies = bool(WORD.match(heading["of"]))
        self.under = trait_key(self.model, heading["before"].strip())
        if heading["before"].strip().casefold() == "all" and self.of_excellencies:
            self._list(heading[0])
            return
        rest = heading["rest"].strip(" |")
        if rest.startswith("(") and rest.endswith(")"):
            rest = rest[1:-1]
        if _NOTHING.fullmatch(rest):
            self.inline = bool(rest)
        elif self._line(rest):
            self.inline = True
        else:
            self.character.doubt(
                "excellencies",
                f"No Charm could be told from '{shown(heading[0])}', so it has only the "
                "Excellencies that the file names.",
            )

    def _line(self, text: str) -> bool:
        """Whether anything was taken from it."""
        labelled = _LABEL.match(text)
        label, rest = (labelled[1], labelled[2].strip()) if labelled else ("", "")
        key = trait_key(self.model, label)
        if headings.ends_charms(text):
            self.listing = False
        elif key or label.endswith((" Style", " Arts")):
            self.under = key or "martial_arts"
            return self._list(rest)
        elif self.inline and not WORD.search(text):
            self.listing = False
        else:
            return self._list(text)
        return False

    def _list(self, text: str) -> bool:
        items = [each.strip() for each in _ITEM.findall(text)]
        expected = self.listing and self.of_excellencies
        found, others = sort_out(items, self.model, self.under, expected=expected)
        if found:
            self.character.add_charms()
            self.character.excellencies += found
            self.last = None
        elif _DESCRIBED.match(text):
            others = [text]
        if found and not self.listing:  # The list has no heading that we know.
            self.listing, self.inline, self.of_excellencies = True, False, False
        if not self.listing:
            self.skipped += others
            return False
        charms = [self._charm(item) for item in others]
        if not found and charms and (not charms[0] or 2 * charms.count(None) > len(charms)):
            self.skipped.append(text)  # A name among other things is only a piece of prose.
            return False
        self.character.add_charms(*filter(None, charms))
        self.skipped += [item for item, charm in zip(others, charms, strict=True) if not charm]
        return True

    def _charm(self, item: str) -> RawCharm | None:
        found = _NAME.match(item)
        name = found[1].strip(' "') if found else ""
        details = item[len(found[1]) :] if found else ""
        set_apart = details == ":" or (self.after_gap and not details)
        if not self._could_name_a_charm(name) or (set_apart and " " not in name):
            return None  # One word that is set apart is likelier to be a heading.
        self.last = RawCharm(name, under=self.under)
        self._add_figures(self.last, details)
        return self.last

    def _could_name_a_charm(self, name: str) -> bool:
        words = _SMALL_WORDS.sub("", name).split()
        if not words or len(name) > NAME_LENGTH or _NOTHING.fullmatch(name):
            return False
        if trait_key(self.model, name.rstrip("0123456789 ")) or name in ("Name", "Charm", "Key"):
            return False
        in_lower_case = name.islower() and len(words) <= 4 and not re.match(r"all|any|\d", name)
        return all(word[0].isupper() for word in words) or (in_lower_case and self._is_bare_list())

    def _is_bare_list(self) -> bool:
        """Whether no name so far has had capitals, so that their lack does not mark prose."""
        return all(charm.name.islower() for charm in (self.character.charms or [])[:1])

    def _add_figures(self, charm: RawCharm, details: str) -> None:
        details = details[:500]
        if stated := _COST.search(details):
            charm.cost = mote_cost(stated[1].rstrip(" ,."))
        elif (bare := _BARE_COST.search(details)) and re.match(r"\d+ ?m", bare[1]):
            charm.cost = mote_cost(bare[1])
        ability = rf"(?!(?i:ess|will|wp)){trait_pattern(self.model)}"
        after_label = (
            rf"(?i:\bmin(?:s|imums?)?\b)\.?:? (?:Essence \d, )?(?:{ability}:? |Ability:? )?"
        )
        in_bracket = rf"[(\[|,;] ?{ability} "
        if minimum := re.search(rf"(?:{after_label}|{in_bracket})([1-9])(?!\w| mote)", details):
            charm.minimum = int(minimum[1])
