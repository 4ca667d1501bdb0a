"""Read whom a command is for: names, sides or everybody."""

from collections.abc import Sequence

from mindfray.fight.language.context import Context
from mindfray.fight.language.words import Words


def take_fighters(context: Context, words: Words, until: Sequence[str] = ()) -> list[str]:
    """Take names, sides or "all"."""
    found: list[str] = []
    while not found or (words and words.peek().key not in until):
        found += _take_spelt_out(context, words) or [words.required_name(context.names, until)]
    return list(dict.fromkeys(found))


def take_some_fighters(context: Context, words: Words) -> list[str]:
    """The same where free text follows, so only the first name may be cut short."""
    found = _take_spelt_out(context, words) or [words.required_name(context.names)]
    while len(words.rest()) > 1 and (more := _take_spelt_out(context, words)):
        found += more
    return list(dict.fromkeys(found))


def _take_spelt_out(context: Context, words: Words) -> list[str]:
    if name := words.whole_name(context.names):
        return [name]
    if words.skip("all"):
        return list(context.names)
    side = words.whole_name(context.position.sides)
    return [fighter.name for fighter in context.position.fighters if fighter.side == side]
