"""Cut pasted text into lines, and a line into phrases such as `Melee 5 (Knives +2)`."""

import html
import re
import unicodedata
from dataclasses import dataclass

from mindfray.files.characters.dots import ROUND
from mindfray.files.spelling import EMPTY_DOTS, FULL_DOTS

_TAGS = (
    "b|i|u|s|em|strong|size|color|font|center|url|spoiler|quote|code|table|tbody|thead|span|a|ul|ol"
)
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\x1b\[[0-9;]{0,20}m", ""),
        (r"[\[<]/?(?:br|p|div|list|li|tr|h[1-6])(?:[ =/][^\]>\n]{0,200})?[\]>]|\[\*\]", "\v"),
        (r"[\[<]/?t[dh](?:[ =][^\]>\n]{0,200})?[\]>]|\|\||!!", "|"),
        (rf"[\[<]/?(?:{_TAGS})(?:[ =][^\]>\n]{{0,200}})?[\]>]", ""),
        (r"[*`†]|''+|__+|\[\[|\]\]", ""),
        (r"\.{2,}|…|\t", "  "),
    )
]
_HEADING_MARKS = re.compile(r"^[ #>=]++|^[-+] |(?<![ #=])[ #=]++$")
_DOT = f"[{FULL_DOTS}{EMPTY_DOTS}]"
_WITHIN_DOTS = rf"\ (?!(?<=[{EMPTY_DOTS}]\ )[{FULL_DOTS}])"
"""A space, unless a full dot would follow an empty one."""
_UNIT = r"kgs?|lbs?|pounds|stone|cm|ft"
# Groups are atomic, and not possessive, which early releases of Python 3.11 get wrong.
_TOKEN = re.compile(
    rf"""(?P<bracket>[(\[](?>(?:[^()\[\]]|\([^()]*+\))*)[)\]])
      | (?P<dots>{ROUND}++(?>(?:{_WITHIN_DOTS}{ROUND}++)*)|{_DOT}++(?>(?:\ {_DOT}++)*))
        (?:\ dots?\b)?
      | (?P<rating>[-+−–]?\d++(?>\.\d++|,\d++(?!,\d)(?=\ ?(?:{_UNIT})\b|$)|)
        (?>\ ?(?:{_UNIT})\b|))
        (?>\ dots?\b|\ ?/\ ?(?P=rating)|)(?![\w%/]|\ /\ ?\d|[-+–,]\d|\ [-+x×]\ \d
        |\ (?i:dice|die|successes|xp|bp)\b(?!\ ?[:\d]))
      | (?P<word>[^\W\d_](?>(?:[^\W\d]|['’]|[-.](?=[^\W\d]))*)(?>-\d++|))
      | (?P<colon>[:=])
      | (?P<stop>[,;]|\.(?!\d)|(?<=\ )/(?=\ ))
      | (?P<gap>\||\ {{2,}})
      | (?P<other>[^\s,;:=|()\[\]]++)""",
    re.VERBOSE,
)
_LIST = re.compile(r"[\d)][,;]")
_LABELLED = re.compile(r"[^:,;]*+:|\D*+$")
_WILLPOWER_AND_ESSENCE = re.compile(
    r"(?i)willpower[ (]++\d[\d\W]*+essence[ (]++\d|essence[ (]++\d[\d\W]*+willpower[ (]++\d"
)
_BROKEN_NAME = re.compile(
    r"(?i)\b(?:of\n\w|(?:personal|peripheral|committed)\nessence|essence\npool|martial\narts"
    r"|(?:temporary|permanent)\nwillpower)"
)
_DASHES = ("-", "–", "—")


@dataclass
class Phrase:
    """A label, a rating, or a label with its rating."""

    start: int
    end: int = 0
    label: str = ""
    qualifier: str = ""
    """A bracket between the label and the rating, as in `Craft (Wood) 3`."""
    colon: int = 0
    """Where the text after the label's colon starts, or 0."""
    rating: str = ""
    remark: str = ""
    """A bracket after the rating."""
    garbled: bool = False
    """What follows the label is no plain rating, as in `Damage 2d6`."""
    before_stop: bool = False

    @property
    def dotted(self) -> bool:
        return bool(re.match(_DOT, self.rating))


def lines_of(text: str) -> list[tuple[int, str]]:
    """Each line and its number, without the markup of a forum, a wiki or a web page."""
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        for pattern, replacement in _MARKUP:
            line = pattern.sub(replacement, line)
        line = re.sub(r"&#?\w{1,8};", lambda found: html.unescape(found[0]), line)
        line = re.sub("[\u00a0\u3000\uff01-\uff5e]", lambda found: _narrow(found[0]), line)
        for part in unicodedata.normalize("NFC", line).strip("\v").split("\v"):
            lines.append((number, _HEADING_MARKS.sub("", part).strip()))
    return _unwrapped(lines)


def _unwrapped(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Rejoin the lists that a page's margin has broken, perhaps within a name or a bracket."""
    joined: list[tuple[int, list[str]]] = []
    above = ""
    for number, line in lines:
        unclosed = above.rfind("(") > above.rfind(")") and ")" in line.partition("(")[0]
        unfinished = above.endswith((",", ";")) or (_LIST.search(above) and above[-1].isalpha())
        cut_short = _BROKEN_NAME.search(f"{above[-20:]}\n{line[:20]}")
        starts_afresh = not line or _LABELLED.match(line) or _WILLPOWER_AND_ESSENCE.match(line)
        if unclosed or cut_short or (unfinished and not starts_afresh):
            joined[-1][1].append(line)
        else:
            joined.append((number, [line]))
        above = line
    return [(number, " ".join(parts)) for number, parts in joined]


def _narrow(letter: str) -> str:
    return unicodedata.normalize("NFKC", letter)


def phrases_of(line: str) -> list[Phrase]:
    phrases: list[Phrase] = []
    last: Phrase | None = None
    spaced = False
    for token in _TOKEN.finditer(line):
        kind = token.lastgroup
        if kind == "gap" or token[0] in _DASHES:
            spaced = True
            continue
        if kind == "stop":
            if last:
                last.before_stop = True
            last = None
            continue
        if last is None or not _continues(last, kind, spaced):
            last = Phrase(token.start())
            phrases.append(last)
        last.end = token.end()
        spaced = False
        if kind == "word":
            last.label = f"{last.label} {token[0]}".lstrip()
        elif kind == "colon":
            last.colon = token.end()
        elif kind == "bracket" and last.rating:
            last.remark += token[0]
        elif kind == "bracket":
            last.qualifier = token[0][1:-1]
        elif kind == "other":
            last.garbled = True
        else:
            last.rating = token["dots"] or token["rating"]
    return phrases


def _continues(phrase: Phrase, kind: str | None, spaced: bool) -> bool:
    """Whether a token of this kind belongs to the phrase before it."""
    if kind == "bracket":
        return True
    if phrase.rating or phrase.garbled:
        return False
    if kind == "word":
        return not (spaced or phrase.colon or phrase.qualifier)
    return True
