"""What a fight's title, or a fighter's name, gives away of those who are hidden or veiled."""

import re
from collections.abc import Iterable

from mindfray.core.errors import listed
from mindfray.fight.views.visibility import Sight

_NAMELESS = "A fight"
_SMALL_WORDS = {"an", "the", "and", "of", "in", "on", "at", "to", "who", "with", "from"}


def title(sight: Sight) -> str:
    """The public title or else the real one. If it gives someone away, the sides in sight."""
    if sight.viewer.is_gm:
        return sight.encounter.heading
    if _written(sight) and not _given_away(sight):
        return _written(sight)
    known = (sheet for sheet in sight.encounter.sheets if sight.knows_of(sheet.name))
    sides = dict.fromkeys(sheet.side for sheet in known)
    return " against ".join(sides) if len(sides) > 1 else _NAMELESS


def warning(before: Sight, after: Sight) -> str:
    """What the GM should know of the title, when a command has changed it or hidden someone."""
    newly_hidden = {*after.hidden, *after.veiled} - {*before.hidden, *before.veiled}
    if not newly_hidden and _written(before) == _written(after):
        return ""
    way_out = "Type 'title TEXT' to give them another."
    if names := _given_away(after):
        if _given_away(before) and _written(before) == _written(after):
            return ""
        instead = f"so others see '{title(after)}' instead"
        return f"The title gives away {listed(names, 'and')}, {instead}. {way_out}"
    if after.hidden and after.encounter.title and not _public(after):
        return f"Others still see the title '{title(after)}'. Does it tell too much? {way_out}"
    return ""


def namesakes(before: Sight, after: Sight) -> str:
    """What the GM should know when a true name that has just been veiled shows in another's."""
    veiled = [name for name in after.veiled if name not in before.veiled]
    plain = (name for name in after.names if name not in after.veiled)
    if telling := [name for name in plain if _words([name]) & _words(veiled)]:
        return f"Others still see {listed(telling, 'and')} by name. Give public names there too?"
    return ""


def _public(sight: Sight) -> str:
    return sight.table.public_title or sight.encounter.public_title


def _written(sight: Sight) -> str:
    return _public(sight) or sight.encounter.title


def _given_away(sight: Sight) -> list[str]:
    """The hidden or veiled fighters, and the sides, that have a word of the title to themselves."""
    telling = _words([_written(sight)]) - _words([*map(sight.called, sight.names), *sight.sides])
    unknown = dict.fromkeys([*sight.hidden, *sight.veiled, *sight.hidden_sides])
    return [name for name in unknown if _words([name]) & telling]


def _words(texts: Iterable[str]) -> set[str]:
    """Those that could identify someone, with a plural taken for its singular."""
    words = {word for text in texts for word in re.findall(r"[^\W\d]{2,}", text.casefold())}
    return {word.removesuffix("s") for word in words - _SMALL_WORDS}
