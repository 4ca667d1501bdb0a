"""A trait's name in a stat block, followed by something that is not one plain rating."""

import re

from mindfray.core import Sheet
from mindfray.files.characters.lines import Line
from mindfray.files.characters.names import trait_key, trait_pattern
from mindfray.files.characters.phrases import Phrase
from mindfray.files.characters.raw import RawCharacter, RawTrait, takes_exalts
from mindfray.files.text import shown

_FRACTION = re.compile(r"[ :=|]*+(\d{1,2}+) ?/ ?(\d{1,2}+)(?![\w/])")
_SET_OFF = re.compile(r"(?::? ?[(\[](\d{1,2}+)[)\]]|-(\d{1,2}+))(?=$|[ ,;|.])")
_A_RATING_OF_SORTS = re.compile(r"[ :=(\[-]*+(?:\d++(?!st|nd|rd)|[xXoO@#]{2,}+\b)")
_SET_OFF_DOUBT = "A number in brackets or after a hyphen is read as the rating of its trait."


def read_unclear(
    character: RawCharacter, model: type[Sheet], line: Line, phrase: Phrase, *, aside: bool
) -> bool:
    """Whether a rating can be told from it, as from `Willpower: 5/7` or `Lore (3)`.

    Anything else that looks like a rating is noted, in case the trait is given nowhere else.
    `aside` is for a line under a heading such as Charms.
    """
    name = re.compile(trait_pattern(model)).match(line.text, phrase.start)
    if not name:
        return False
    key = trait_key(model, name[0])
    fraction = _FRACTION.match(line.text, name.end())
    set_off = _SET_OFF.match(line.text, name.end())
    if fraction and f"current_{key}" in model.model_fields:
        left, whole = sorted(map(int, fraction.groups()))
        said = line.text[phrase.start : fraction.end()]
        doubt = f"'{shown(said)}' is read as {key} {whole}, with current_{key} {left}."
        character.entries += [
            RawTrait(key, whole, line.number, tentative=True, label=said, doubt=doubt),
            RawTrait(f"current_{key}", left, line.number, tentative=True, doubt=doubt),
        ]
        return True
    # Where a rating can be negative, a hyphen may be its sign.
    if set_off and not aside and (set_off[1] or takes_exalts(model)):
        rating = set_off[1] or set_off[2]
        entry = RawTrait(key, rating, line.number, tentative=True, doubt=_SET_OFF_DOUBT)
        character.entries.append(entry)
        return True
    if _A_RATING_OF_SORTS.match(line.text, name.end()):
        character.pass_over(key, line.said(phrase))
    return False
