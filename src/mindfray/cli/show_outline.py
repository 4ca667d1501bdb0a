"""An audit or a review, in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from mindfray.cli.tables import columns, show
from mindfray.odds.lab.report.outline import (
    Change,
    Graph,
    Heading,
    Item,
    Items,
    Note,
    Part,
    Section,
    Table,
)

_BAR, _GRAPH_WIDTH, _GRAPH_HEIGHT = 16, 64, 5
_INDENT = (0, 0, 0, 2)
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def show_outline(title: str, sections: Sequence[Section]) -> None:
    show(Text(title, "bold"))
    for section in sections:
        show("", Text(section.title, "bold cyan"))
        for part in section.parts:
            show(*_laid_out(part))


def _laid_out(part: Part) -> Iterator[RenderableType]:
    match part:
        case Table():
            rows = ([_cell(cell) for cell in row] for row in part.rows)
            yield columns(part.headings, rows, right=part.figures)
        case Items() if part.each:
            yield columns([""] * 3, map(_item, part.each), right=[2])
        case Graph():
            yield from _graph(part)
        case Heading():
            yield from ("", Text(part.text, "bold"))
        case Note():
            yield Text(part.text, "dim")
        case str():
            yield part


def _cell(cell: str | Change) -> Text:
    if isinstance(cell, str):
        return Text(cell)
    style = ("green" if cell.amount > 0 else "red") if cell.is_clear else "dim"
    figure = str(cell).replace(" ", "\u00a0")
    if cell.top:
        bar = ("█" if cell.amount > 0 else "░") * round(_BAR * abs(cell.amount) / cell.top)
        figure = f"{figure:>11}\u00a0{bar}"
    return Text(figure, style)


def _item(item: Item) -> list[RenderableType]:
    words = Group(item.heading, *(Padding(Text(line, "dim"), _INDENT) for line in item.lines))
    return [Text(item.mark, "cyan"), words, _cell(item.change or "")]


def _graph(graph: Graph) -> Iterator[Text]:
    """A long fight is thinned to fit."""
    count = len(graph.chances)
    width = min(_GRAPH_WIDTH, count * max(1, _GRAPH_WIDTH // count))
    heights = [
        graph.chances[(x + 1) * count // width - 1 if count > width else x * count // width]
        for x in range(width)
    ]
    for row in reversed(range(_GRAPH_HEIGHT)):
        eighths = (round(8 * min(1, max(0, _GRAPH_HEIGHT * each - row))) for each in heights)
        label = {_GRAPH_HEIGHT - 1: "100%", 0: "0%"}.get(row, "")
        yield Text.assemble(
            (f"{label:>4} │", "dim"), ("".join(_EIGHTHS[n] for n in eighths), "cyan")
        )
    marks = {place * width // count: mark for place, mark in graph.marks.items()}
    yield Text("     └" + "".join(marks.get(x, "─") for x in range(width)), "dim")
