"""Write the public view of a fight for a forum or a chat."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from mindfray.fight.views.screen import Card, View
from mindfray.store.records import Entry
from mindfray.text import printable

PostFormat = Literal["text", "discord", "bbcode"]
DISCORD_LIMIT = 1_990
_HEADINGS = ("move", "clock")


class Markup(NamedTuple):
    escape: Callable[[str], str]
    bold: str
    item: str


def _discord(text: str) -> str:
    # A zero-width space after @ stops a mention, which a backslash does not.
    text = re.sub(r"([\\*_~`|<>\[\]#])", r"\\\1", text).replace("@", "@\u200b")
    return re.sub(r"^-", r"\\-", text)


_MARKUP = {
    "text": Markup(str, "{}", "  {}"),
    "discord": Markup(_discord, "**{}**", "> {}"),
    "bbcode": Markup(
        lambda text: text.translate(str.maketrans("[]<>", "()‹›")), "[b]{}[/b]", "- {}"
    ),
}


def continued(entry: Entry) -> Entry:
    """An entry without what was posted while it waited, but for the heading that it was under."""
    told, news = entry.events[: entry.posted], entry.events[entry.posted :]
    headings = [event for event in told if event.kind in _HEADINGS]
    if headings and not (news and news[0].kind in _HEADINGS):
        heading = headings[-1]
        news = (heading.but(text=f"{heading.text} (continued)", detail=""), *news)
    return entry.but(events=news)


def write_post(view: View, style: PostFormat) -> list[str]:
    """One message, or for Discord as many as it takes."""
    markup = _MARKUP[style]
    lines = []
    for text, shape in _lines(view, markup):
        pieces = [printable(text)]
        if style == "discord":
            # Escaping can double a line's length, and even then it must fit in one message.
            pieces = re.findall(".{1,900}", printable(text)) or [""]
        lines += [shape.format(markup.escape(piece)) for piece in pieces]
    messages = [""]
    for line in lines:
        if style == "discord" and _discord_length(f"{messages[-1]}{line}\n") > DISCORD_LIMIT:
            messages.append("")
        messages[-1] += f"{line}\n"
    return [message.strip("\n") for message in messages]


def _discord_length(text: str) -> int:
    """Discord counts UTF-16 units, so an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def describe(card: Card) -> str:
    tracks = [f"{track.name} {track.left}/{track.most}" for track in card.tracks]
    state = [f"out ({card.out})"] if card.out else []
    details = ", ".join([*state, *tracks, *card.conditions])
    return f"{card.name} ({card.side}): {details or 'standing'}"


def _lines(view: View, markup: Markup) -> Iterator[tuple[str, str]]:
    for entry in view.log:
        for line in entry:
            if line.kind in ("move", "clock", "outcome"):
                yield line.text, markup.bold
            else:
                yield line.text, "{}" if line.kind == "gm" else markup.item
    if view.log:
        yield "", "{}"
    yield f"{view.title}: {view.clock}", markup.bold
    for card in view.fighters:
        yield describe(card), markup.item
    yield view.status, markup.bold
