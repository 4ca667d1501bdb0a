"""Replies that only the caller sees."""

from collections.abc import Iterable, Sequence

from mindfray.fight.views.markup import MARKUP
from mindfray.fight.views.posts import Block
from mindfray.store.channels import Button, Message

DISCORD = MARKUP["discord"]
Replies = list[Message]
_MOST_MESSAGES = 4


def told(*texts: str) -> Replies:
    return replies(DISCORD.lines(line) for text in texts for line in text.splitlines())


def replies(blocks: Iterable[Block], buttons: Sequence[Button] = ()) -> Replies:
    """Of a long one, only the end. The channel and the table have all of a fight's log."""
    *first, last = DISCORD.messages(blocks)[-_MOST_MESSAGES:] or ["Done."]
    return [*(Message(text=text) for text in first), Message(text=last, buttons=tuple(buttons))]
