"""An outline as parts of a page, for a report and for the table alike."""

from collections.abc import Sequence
from importlib.resources import files
from itertools import groupby

from mindfray.nodes import Child, Node, h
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
from mindfray.text import whole_percent


def style() -> str:
    return files(__package__).joinpath("outline.css").read_text(encoding="utf-8")


def drawn(sections: Sequence[Section]) -> Node:
    return h(
        ".outline",
        (
            h("section.panel", h("h2.eyebrow", each.title), map(_part, each.parts))
            for each in sections
        ),
    )


def _part(part: Part) -> Node:
    match part:
        case Table():
            return _table(part)
        case Items():
            return h("ul.items", map(_item, part.each))
        case Graph():
            return _graph(part)
        case Heading():
            return h("h3", part.text)
        case Note():
            return h("p.aside", part.text)
    return h("p", part)


def _table(table: Table) -> Node:
    def cells(tag: str, row: Sequence[str | Change]) -> Child:
        kinds = ("number" * (place in table.figures) for place in range(len(row)))
        return [h(f"{tag}.{kind}", _cell(cell)) for kind, cell in zip(kinds, row, strict=True)]

    head = h("thead", h("tr", cells("th", table.headings)))
    body = h("tbody", (h("tr", cells("td", row)) for row in table.rows))
    return h(".slides", h("table", head, body), tabindex=0)


def _cell(cell: str | Change) -> Child:
    if isinstance(cell, str):
        return cell
    kind = ("gain" if cell.amount > 0 else "loss") if cell.is_clear else "faint"
    figure = h(f"span.change.{kind}", str(cell))
    if not cell.top:
        return figure
    bar = h(f"span.{kind}", style=f"width:{abs(cell.amount) / cell.top:.1%}")
    return h(".weight", figure, h("span.scale", bar, aria_hidden="true"))


def _item(item: Item) -> Node:
    words = h("div", h("p", item.heading), (h("p.aside", line) for line in item.lines))
    return h("li", item.mark and h("b.pin", item.mark), words, item.change and _cell(item.change))


def _graph(graph: Graph) -> Node:
    """The drawing stretches to any width, so its words are laid over it."""
    step = 100 / max(1, len(graph.chances) - 1)
    places = [(n * step, 100 - 100 * chance) for n, chance in enumerate(graph.chances)]
    line = " ".join(f"{x:.2f},{y:.2f}" for x, y in places)
    told = ", ".join(each for each, _ in groupby(map(whole_percent, graph.chances)))
    picture = h(
        "svg",
        h("polygon", points=f"0,100 {line} 100,100"),
        h("line", x1=0, x2=100, y1=50, y2=50),
        h("polyline", points=line),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
        role="img",
        aria_label=f"The chance for {graph.side}: {told}",
    )
    pins = (
        h("b.pin", mark, style="left:{:.1f}%;top:{:.1f}%".format(*places[place]))
        for place, mark in graph.marks.items()
    )
    axis = h(".ticks", (h("span", each) for each in ("100%", "50%", "0%")), aria_hidden="true")
    return h(".graph", axis, h(".plot", picture, pins))
