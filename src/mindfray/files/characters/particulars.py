"""What a stat block says of an Exalted character besides its ratings and Charms."""

import re
from collections.abc import Sequence
from itertools import pairwise

from mindfray.files.characters import nature
from mindfray.files.characters.lines import Line
from mindfray.files.characters.raw import RawCharacter
from mindfray.files.spelling import fold
from mindfray.files.text import shown

_LABELLED = re.compile(r"(?:^|[,;|] *+|  )([A-Za-z][A-Za-z /]{0,20}?) *+[:=|][ |]*+(?=([^,;|:]+))")
_AMOUNT = r"(?P<amount>\d{1,4}+)(?: ?m\b| motes)?(?: ?/ ?(?P<most>\d++)| ?\((?P<other>\d++)\))?"
_POOL = r"(?P<pool>personal|peripheral)(?: essence| motes)?(?: pool)?\b"
_POOL_FIRST = re.compile(rf"(?i)(?<!committed )\b{_POOL}\)?[ :=|]*+{_AMOUNT}(?![\w+x×*]| [-+x×*] )")
_AMOUNT_FIRST = re.compile(rf"(?i){_AMOUNT} \(?{_POOL}(?![ :=]*+\d| committed)")
_WHOLE_POOL = re.compile(
    rf"(?im)(?<!personal )(?<!peripheral )(?<!committed )"
    rf"\b(?:(?:essence|mote) pools?|total (?:essence|motes)|^motes)[ :=|]*+{_AMOUNT}"
    r"(?![\w+/]| \+| ?\(\d++\)| \(?per[si])"
)
_COMMITTED = r"committed(?: personal| peripheral)?(?: essence| motes)?[ :=|]*+"
_COMMITTED_LAST = re.compile(rf"(?i)\b(\d{{1,3}}+)(?: ?m| motes?)? (?!{_COMMITTED}\d)committed")
_COMMITTED_FIRST = re.compile(rf"(?i)\b{_COMMITTED}(\d{{1,3}}+)")
_OF_POOLS = re.compile(r"(?i)^(?:committed|motes|essence)|\b(?:personal|peripheral|pool)\b")
_FIGURES = {
    r"join battle": ("join_battle",),
    r"(?:dodge mdv|mental dodge dv|mdv \(?dodge\)?)": ("dodge_mdv",),
    r"(?:parry mdv|mental parry dv|mdv \(?parry\)?)": ("parry_mdv",),
    r"social (?:pool|attacks?|dice)": ("presence", "performance", "investigation"),
    **{
        rf"{ability}(?: pool| attack|(?=[ :=]*+\d++ ?(?:dice|d10|d)\b))": (ability,)
        for ability in ("presence", "performance", "investigation")
    },
}
_TYPE_OF_CHARM = re.compile(r"(?i)simple|supplemental|reflexive|extra action|permanent")
_SUBTITLE_WORDS = 6


def read_particulars(character: RawCharacter, lines: Sequence[Line], first_rated: int) -> None:
    """`first_rated` numbers the first line that gave a trait."""
    _read_kind(character, lines, first_rated)
    text = "\n".join(line.text for line in lines)
    _read_motes(character, text)
    for label, keys in reversed(_FIGURES.items()):
        pattern = rf"(?i)\b{label}[ :=|]*+(\d{{1,2}}+)(?:d10|d)?(?![\w/+]| \+)"
        if found := re.search(pattern, text):
            for key in keys:
                character.add_figure(key, int(found[1]))
            character.take_back(label)


def _read_kind(character: RawCharacter, lines: Sequence[Line], first_rated: int) -> None:
    """From the best evidence to the worst, since the first is used."""
    said = [
        (fold(label), value.strip())
        for line in lines
        for label, value in _LABELLED.findall(line.text)
    ]
    said += [(fold(above.text), below.text) for above, below in pairwise(lines)]
    kinds = [value for wanted in nature.KIND_LABELS for label, value in said if label == wanted]
    if kind := next(filter(nature.kind_in, kinds), None):
        nature.add_kind(character, kind)
        character.take_back(r"(?:exalt(?:ed)? |character )?type$")
        return
    for kind in kinds[:1]:
        if not _TYPE_OF_CHARM.match(kind):
            character.pass_over("kind", kind)
    for label, value in said:
        if label in nature.CASTE_LABELS:
            nature.add_caste(character, value)
    _, *below_the_name = [line for line in lines if line.text]
    for line in below_the_name:
        is_subtitle = line.number < first_rated and ":" not in line.text
        hint = line.text if is_subtitle else line.text.partition("Charms")[0] + "Charms"
        if not line.text.startswith(hint) or len(hint.split()) > _SUBTITLE_WORDS:
            continue
        if kind := nature.kind_in(hint):
            doubt = f"kind is taken as {kind}, from '{shown(hint)}'."
            character.add("kind", kind, tentative=True, doubt=doubt)
            return


def _read_motes(character: RawCharacter, text: str) -> None:
    pools: dict[str, re.Match[str]] = {}
    for line in text.split("\n"):
        either = [list(pattern.finditer(line)) for pattern in (_POOL_FIRST, _AMOUNT_FIRST)]
        for found in max(either, key=len):
            if not line[: found.start()].casefold().startswith("committed"):
                pools.setdefault(found["pool"].casefold(), found)
    whole = _WHOLE_POOL.search(text)
    if len(pools) > 1 or (pools and not whole):
        _forget_motes(character)
        sizes = {pool: _size(found) for pool, found in pools.items()}
        doubt = "".join(_doubt(found) for found in pools.values() if found["other"])
        committed = 0 if doubt else _committed(character, text)
        personal, peripheral = sizes.get("personal"), sizes.get("peripheral")
        nature.add_motes(character, personal, peripheral, doubt, committed)
        character.take_back(r"(?:[\w ]+: )?(?:personal|peripheral)\b")
    elif whole:
        if whole["most"] and whole["most"] != whole["amount"]:
            # It could be what is left of the pool, or the personal pool and the peripheral.
            character.pass_over("motes", whole[0])
            return
        doubt = _doubt(whole) if whole["other"] else ""
        committed = 0 if doubt else _committed(character, text)
        if committed:
            _forget_motes(character)
        nature.add_pool(character, _size(whole), doubt, committed)
        character.take_back(r"(?:essence|mote) pool")


def _forget_motes(character: RawCharacter) -> None:
    character.entries = [each for each in character.entries if fold(each.key) != "motes"]


def _committed(character: RawCharacter, text: str) -> int:
    """Those noted beside the pools, or else under a label. An artifact's own would count twice."""
    of_pools = "\n".join(filter(_OF_POOLS.search, text.split("\n")))
    amounts = _COMMITTED_LAST.findall(of_pools) or _COMMITTED_FIRST.findall(of_pools)
    if amounts:
        character.take_back(r"(?:[\w ]+: )?committed\b|motes \(.*committed")
    return sum(map(int, amounts))


def _size(found: re.Match[str]) -> int:
    """The greater of `10/13`. Of `30 (38)` it is the lesser, since the rest is committed."""
    if found["other"]:
        return min(int(found["amount"]), int(found["other"][:5]))
    return max(int(found["amount"]), int((found["most"] or "0")[:5]))


def _doubt(found: re.Match[str]) -> str:
    return f"motes counts {_size(found)} for '{shown(found[0])}', taking the rest as committed. "
