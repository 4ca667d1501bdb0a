"""Tables and bars, laid out by Rich. Nothing that passes is read as markup or as an escape code."""

import sys
from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from mindfray.cli.screen import PIPED_WIDTH
from mindfray.text import printable


def show(*things: RenderableType) -> None:
    width = None if sys.stdout.isatty() else PIPED_WIDTH
    console = Console(width=width, markup=False, emoji=False, highlight=False)
    for thing in things:
        for line in console.render_lines(thing or Text(), pad=False):
            # Rich pads a table's lines, which is noise in a pipe.
            while line and not line[-1].text.strip():
                line.pop()
            safe = [Segment(printable(each.text), each.style) for each in line[:-1]]
            safe += [Segment(printable(each.text.rstrip()), each.style) for each in line[-1:]]
            console.print(Segments([*safe, Segment.line()]), end="")


def columns(
    headings: Sequence[str], rows: Iterable[Sequence[RenderableType]], right: Iterable[int] = ()
) -> Table:
    """A table without borders. With no heading among `headings`, it has no header."""
    table = Table(box=None, show_header=any(headings), header_style="dim", pad_edge=False)
    numeric = set(right)
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="right" if place in numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def bar(share: float, width: int) -> Text:
    filled = max(0, min(width, round(share * width)))
    return Text.assemble(("█" * filled, "cyan"), ("░" * (width - filled), "dim"))
