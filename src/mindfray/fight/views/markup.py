"""Text for a chat or a forum. Whatever people have typed stays text, and their links stay links."""

import re
from collections.abc import Callable, Iterable
from textwrap import wrap
from typing import Literal, NamedTuple

from mindfray.text import printable

PostFormat = Literal["text", "discord", "bbcode"]
DISCORD_LIMIT = 1_990
LINK = re.compile(r"(https?://[^\s<>|*`\[\]“”\"]*[^\s<>|*`\[\]“”\".,:;!?'])")
_LONGEST_PIECE = 900
"""Escaping can double a line's length, and even then it must fit in one message."""
_UNSEEN_SPACE = "\u200b"


class Markup(NamedTuple):
    escape: Callable[[str], str]
    bold: str
    item: str
    spoiler: str = ""
    limit: int | None = None
    """On the length of a message."""

    def pieces(self, text: str) -> list[str]:
        """A line, escaped. It is in several pieces only if it could not fit in a message."""
        text = printable(text)
        is_too_long = self.limit and len(text) > _LONGEST_PIECE
        pieces = wrap(text, _LONGEST_PIECE, break_on_hyphens=False) if is_too_long else [text]
        return list(map(self.escape, pieces))

    def lines(self, text: str, shape: str = "{}") -> list[str]:
        return [shape.format(piece) for piece in self.pieces(text)]

    def fits(self, text: str) -> bool:
        return self.limit is None or length(text) < self.limit

    def messages(self, blocks: Iterable[list[str]]) -> list[str]:
        """A block of lines is split only if no one message could hold it."""
        messages = [""]
        for part in (part for block in blocks for part in self._parts(block)):
            if not self.fits(messages[-1] + part):
                messages.append("")
            messages[-1] += part
        return [message.strip("\n") for message in messages if message.strip()]

    def _parts(self, block: list[str]) -> list[str]:
        whole = "".join(f"{line}\n" for line in block)
        return [whole] if self.fits(whole) else [f"{line}\n" for line in block]


def length(text: str) -> int:
    """In UTF-16 units, so that an emoji is two. No way of counting gives more."""
    return len(text.encode("utf-16-le")) // 2


def _discord(text: str) -> str:
    parts = LINK.split(text)
    parts[::2] = map(_discord_words, parts[::2])
    parts[1::2] = (re.sub("@(?=everyone|here)", "%40", link) for link in parts[1::2])
    return re.sub(
        r"^(\s*)(-|\d+\.(?!\d))", lambda found: f"{found[0][:-1]}\\{found[0][-1]}", "".join(parts)
    )


def _discord_words(text: str) -> str:
    text = re.sub(r"[\\*_~`|<>#]|\](?=\()", r"\\\g<0>", text)
    text = re.sub(r":(?=[\w\\+-]+:)", r"\\:", text)
    return text.replace("@", f"@{_UNSEEN_SPACE}")  # A backslash would not stop a mention.


def _bbcode(text: str) -> str:
    parts = LINK.split(text)
    turned = (part.translate(str.maketrans("[]<>", "()‹›")) for part in parts[::2])
    parts[::2] = (re.sub(r":(?=[\w+-]+:)", f":{_UNSEEN_SPACE}", part) for part in turned)
    return "".join(parts)


MARKUP = {
    "text": Markup(str, "{}", "  {}"),
    "discord": Markup(_discord, "**{}**", "> {}", "||{}||", DISCORD_LIMIT),
    "bbcode": Markup(_bbcode, "[b]{}[/b]", "- {}", "[spoiler]{}[/spoiler]"),
}
