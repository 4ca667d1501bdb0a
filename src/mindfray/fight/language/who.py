"""Read whom a command is for: names, sides or everybody."""

from collections.abc import Sequence
from copy import copy

from mindfray.core.errors import MalformedCommand
from mindfray.fight.language.context import Context
from mindfray.fight.language.words import Words


def take_fighters(context: Context, words: Words, until: Sequence[str] = ()) -> list[str]:
    """Take names, sides or "all"."""
    found: list[str] = []
    while not found or (words and words.peek().key not in until):
        found += _take_spelt_out(context, words) or [words.required_name(context.names, until)]
    return list(dict.fromkeys(found))


def take_some_fighters(context: Context, words: Words, until: Sequence[str] = ()) -> list[str]:
    """The same where free text follows, so only the first name may be cut short."""
    found = _take_spelt_out(context, words) or [words.required_name(context.names)]
    while len(words.rest()) > 1 and words.peek().key not in until:
        if not (more := _take_spelt_out(context, words)):
            break
        found += more
    return list(dict.fromkeys(found))


def _take_spelt_out(context: Context, words: Words) -> list[str]:
    if name := words.whole_name(context.names):
        return [name]
    if words.skip("all"):
        return list(context.names)
    if side := words.whole_name(context.position.sides):
        return [fighter.name for fighter in context.position.fighters if fighter.side == side]
    return _take_copies(context, words)


def _take_copies(context: Context, words: Words) -> list[str]:
    """ "Wolf" is Wolf 1, Wolf 2 and all the others."""
    parts = (name.rpartition(" ") for name in context.names)
    kinds = {f"{kind} {place}": kind for kind, _, place in parts if kind and place.isdecimal()}
    ahead = copy(words)
    kind = ahead.whole_name(list(dict.fromkeys(kinds.values())))
    if kind is None:
        return []
    if ahead.peek().key.isdecimal():  # It is a slip for one of them, and must not reach them all.
        raise MalformedCommand(f"Nobody here is called '{kind} {ahead.peek().text}'.")
    words.whole_name([kind])
    return [name for name in kinds if kinds[name] == kind]
