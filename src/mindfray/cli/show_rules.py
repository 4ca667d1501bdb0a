"""How a system's rules look in the terminal."""

import json
from collections.abc import Sequence

from rich.padding import Padding
from rich.text import Text

from mindfray.cli.show_fight import indented, topics
from mindfray.cli.tables import columns, show
from mindfray.core import System
from mindfray.fight.guide import moves_topic, switches
from mindfray.fight.rulebook import rulebook


def rules(system: System) -> None:
    show(Text(f"{system.title} ({system.id})", "bold"), system.credit, "")
    topics([moves_topic(system)])
    _switches(system)
    book = rulebook(system)
    _table(
        "Figures, set under [figures]",
        ["", "Can be", "From", "What it is"],
        [
            (f"{each.name} = {json.dumps(each.default)}", each.span(), each.source(), each.help)
            for each in book.figures
        ],
    )
    _table(
        "Totals, which powers and house rules add to",
        ["", "Whose", "What it is"],
        [(each.name, each.owner(), each.help) for each in book.totals],
    )
    _table(
        "Resources, which powers cost, restore and drain",
        ["", ""],
        [(each.name, each.help) for each in book.resources],
    )


def _switches(system: System) -> None:
    heading = "Switches, set under [rulings]. These are our rulings, not the book's rules."
    show("", Text(heading, "bold"))
    for switch in switches(system):
        rows = [(Text("The page", "dim"), switch.page), (Text("Ours", "dim"), switch.ours)]
        default = "(a table)" if isinstance(switch.default, dict) else json.dumps(switch.default)
        show(Text(f"  {switch.name} = {default}", "cyan"), indented(rows, 4))


def _table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        table = columns(headings, ((Text(key, "cyan"), *rest) for key, *rest in rows))
        show("", Text(title, "bold"), Padding.indent(table, 2))
