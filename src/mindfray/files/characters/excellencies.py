"""Tell Excellencies from other Charms by their names, and the First from the Second."""

import re
from collections.abc import Iterable
from itertools import groupby

from mindfray.core import Sheet
from mindfray.files.characters.names import trait_pattern
from mindfray.files.characters.raw import Excellency

TIERS = ("", "First", "Second", "Third")
UNSAID = 0
EVERY = "all"
"""In place of a trait, for `all Excellencies`."""

_MOST = 40
"""Traits in one item."""
WORD = re.compile(r"(?i)\bexcellenc(?:y|ies|e)\b")
_TIER = (
    r"(?P<t1>first|1st|(?-i:I)|essence overwhelming)|(?P<t2>second|2nd|(?-i:II)|essence triumphant)"
    r"|(?P<t3>third|3rd|(?-i:III)|essence resurgent)|(?P<digit>[123])(?! ?(?:m|motes?|wp|xp)\b)"
)
_FILLER = re.compile(
    rf"(?i){WORD.pattern[4:]}|\b(?:and|for|in|of|the|both|ability|attribute|solar|lunar|x\d)\b"
)
_DETAIL = re.compile(r"[(\[:—–|]| - |  ")
_DENIAL = re.compile(r"(?i)\b(?:any|no|not|none|needs?|requires?|without|lacks?)\b")


def tier_of(said: object) -> int:
    """The tier that `first`, `2nd` or `3` stands for."""
    found = re.search(rf"(?i){_TIER}", str(said)[:100].replace("Excellenc", " "))
    return _tier(found) if found else UNSAID


def _tier(found: re.Match[str]) -> int:
    return int(found["digit"] or str(found.lastgroup)[1])


def sort_out(
    items: Iterable[str], model: type[Sheet], under: str = "", *, expected: bool = False
) -> tuple[list[Excellency], list[str]]:
    """The Excellencies among the items of one list, and the other items.

    `under` is the Ability that heads the list. `expected` is for a list of Excellencies, in which
    an Ability's bare name stands for one.
    """
    items = list(items)
    if not (expected or any(map(WORD.search, items))):
        return [], items
    reader = _List(model, under)
    others = [item for item in items if not reader.take(item)]
    reader.close()
    return reader.found, others


class _List:
    """Items lean on their neighbours, as in `First Excellency: Lore, War` and `Lore 1st, 2nd`."""

    def __init__(self, model: type[Sheet], under: str) -> None:
        self._token = re.compile(
            rf"(?i)\b(?:{_TIER})\b|(?P<trait>(?!essence){trait_pattern(model)}|\b{EVERY}\b)"
        )
        self._under = under
        self._tiers: list[int] = []
        """Those that bare traits will share."""
        self._traits: list[str] = []
        """Those that bare tiers will share."""
        self._waiting: list[int] = []
        """Tiers whose trait is yet to come."""
        self.found: list[Excellency] = []

    def take(self, item: str) -> bool:
        head = _DETAIL.split(item, maxsplit=1)[0]
        strange = re.findall(r"[^\W\d]+", _FILLER.sub("", self._token.sub("", head)))
        named = bool(WORD.search(head))
        if len(strange) > named or _DENIAL.search(head):
            return False
        tokens = self._tokens(head)
        details = self._tokens(item[len(head) :])
        # Details may be prose, so they only supply what the name lacks.
        given = set(map(type, tokens))
        tokens += [each for each in details if type(each) not in given]
        if not any(isinstance(each, str) for each in tokens):
            tokens += strange
        if not tokens and not named:
            return False
        runs = [list(run) for _, run in groupby(tokens, type)] or [[]]
        for start in range(0, len(runs), 2):
            self._pair([each for run in runs[start : start + 2] for each in run], named)
        return True

    def _tokens(self, text: str) -> list[int | str]:
        return [each["trait"] or _tier(each) for each in self._token.finditer(text)]

    def _pair(self, tokens: list[int | str], named: bool) -> None:
        tiers = list({each for each in tokens if isinstance(each, int)})
        traits = list(dict.fromkeys(each for each in tokens if isinstance(each, str)))[:_MOST]
        if tiers and traits:
            tiers = list({*self._waiting, *tiers})
            leads = isinstance(tokens[0], int)
            self._tiers, self._traits = (tiers, []) if leads else ([], traits)
            self._add(traits, tiers)
        elif traits:
            self._traits = [] if self._tiers else traits
            self._add(traits, self._waiting or self._tiers)
        elif self._traits:
            self._add(self._traits, tiers)
        elif named:
            self._add([self._under], [*self._waiting, *tiers])
        else:
            self._waiting += tiers

    def _add(self, traits: list[str], tiers: list[int]) -> None:
        for trait in traits:
            self.found += [Excellency(trait, tier) for tier in sorted(set(tiers)) or [UNSAID]]
        self._waiting = []

    def close(self) -> None:
        if self._waiting:
            self._add([self._under], self._waiting)
