"""Read whom a command is for: names, sides or everybody."""

from collections.abc import Sequence

from mindfray.fight.language.parse import Context
from mindfray.fight.language.words import Words


def take_fighters(context: Context, words: Words, until: Sequence[str] = ()) -> list[str]:
    """Take names, sides or "all"."""
    position = context.position
    found: list[str] = []
    while not found or (words and words.peek().key not in until):
        if name := words.whole_name(context.names):
            found.append(name)
        elif words.skip("all"):
            found += context.names
        elif side := words.whole_name(position.sides):
            found += [fighter.name for fighter in position.fighters if fighter.side == side]
        else:
            found.append(words.required_name(context.names))
    return list(dict.fromkeys(found))
