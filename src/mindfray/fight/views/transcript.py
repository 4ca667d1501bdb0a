"""A whole fight as one page to read, with no script and nothing to fetch."""

from collections.abc import Iterator
from pathlib import Path

from mindfray.fight.views.brief import Beat, beats
from mindfray.fight.views.markup import LINK
from mindfray.fight.views.posts import describe
from mindfray.fight.views.screen import View
from mindfray.nodes import Child, Node, as_html, h

_HEAD = (
    '<!doctype html><html lang="en"><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
)


def transcript(view: View, game: str) -> str:
    style = Path(__file__).with_suffix(".css").read_text("utf-8")
    told = [beat for entry in beats(view.log) for beat in entry]
    ending = None if told and told[-1].text == view.awaited else h("h2", view.awaited)
    page = h(
        "main",
        h("header", h("h1", view.title), h("p", game)),
        map(_beat, told),
        h("footer", ending, h("ul", (h("li", describe(c)) for c in view.fighters))),
    )
    return f"{_HEAD}{as_html(h('title', view.title))}<style>{style}</style>{as_html(page)}</html>\n"


def linked(text: str) -> Iterator[Child]:
    """Text whose web addresses can be followed."""
    for place, part in enumerate(LINK.split(text)):
        yield h("a", part, href=part, rel="noreferrer", target="_blank") if place % 2 else part


def _beat(beat: Beat) -> Node:
    if beat.kind != "action":
        return h(f"p.{beat.kind}", linked(beat.text))
    summary = h("summary", beat.when and h("b", f"{beat.when}. "), beat.text)
    return h("details", summary, (h(f"p.{line.kind}", line.text) for line in beat.lines))
