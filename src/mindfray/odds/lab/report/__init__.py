"""A result as one self-contained HTML page, with no scripts and nothing to fetch."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from mindfray.odds.lab.balance import Balance
from mindfray.odds.lab.compare import Comparison
from mindfray.odds.lab.report import charts
from mindfray.odds.lab.sweep import Sweep
from mindfray.odds.result import Odds
from mindfray.text import percent, plus_or_minus


def page(result: Odds | Balance | Sweep | Comparison, title: str) -> str:
    match result:
        case Odds():
            body = _odds(result)
        case Balance():
            body = _balance(result)
        case Sweep():
            body = _sweep(result)
        case Comparison():
            body = _comparison(result)
    style = files(__name__).joinpath("page.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style></head>\n"
        f'<body><main><p class="brand">Mindfray</p><h1>{escape(title)}</h1>\n{body}</main></body></html>\n'
    )


def _odds(odds: Odds) -> str:
    sides = list(odds.win)
    fates = [(fate.name, fate.out, sides.index(fate.side)) for fate in odds.fighters]
    ways = [
        (
            fate.name,
            fate.side,
            percent(fate.out),
            percent(fate.harmed),
            ", ".join(f"{name} {percent(chance)}" for name, chance in fate.fates.items()),
        )
        for fate in odds.fighters
    ]
    outcomes = [
        (name, chance, place if place < len(sides) else None)
        for place, (name, chance) in enumerate(odds.outcomes())
    ]
    spread = (
        charts.histogram(odds.length.spread, f"{odds.length.unit}s") if odds.length.spread else ""
    )
    method = _notes([f"Method: {odds.how()}.", *odds.conditions()])
    fate_table = _table(["Fighter", "Side", "Drops", "Lasting harm", "How"], ways)
    return (
        _section("Who wins", charts.bars(outcomes, "Chances of winning"), method)
        + _section("How long it takes", f"<p>{escape(str(odds.length).capitalize())}.</p>", spread)
        + _section("Who drops", charts.bars(fates, "Chances of dropping"), fate_table)
    )


def _balance(balance: Balance) -> str:
    best = next(trial.odds for trial in balance.tried if trial.value == balance.value)
    wins = {balance.side: [trial.win for trial in balance.tried]}
    curve = charts.curves(
        [trial.value for trial in balance.tried], wins, balance.key, target=balance.target
    )
    return _section(balance.verdict(), curve) + _odds(best)


def _sweep(sweep: Sweep) -> str:
    (key, values), *second = sweep.axes.items()
    cells = [cell.odds for cell in sweep.cells]
    sides, unit = list(cells[0].win), cells[0].length.unit
    lengths = [odds.length.mean or 0 for odds in cells]
    if second:
        wins = charts.heat_map(
            sweep.axes, [odds.win.get(sides[0], 0) for odds in cells], percent, 1
        )
        sections = [
            _section(f"How often {sides[0]} wins", wins),
            _section(
                f"Average {unit}s",
                charts.heat_map(sweep.axes, lengths, "{:.1f}".format, max(lengths) or 1),
            ),
        ]
    else:
        drops = {
            fate.name: [odds.fighters[seat].out for odds in cells]
            for seat, fate in enumerate(cells[0].fighters)
        }
        sections = [
            _section(
                "Who wins",
                charts.curves(
                    values, {s: [odds.win.get(s, 0) for odds in cells] for s in sides}, key
                ),
            ),
            _section(
                "How long it takes",
                charts.curves(values, {f"{unit}s": lengths}, key, top=max(lengths) or 1),
            ),
            _section("Who drops", charts.curves(values, drops, key)),
        ]
    rows = (
        (
            *cell.values.values(),
            *(percent(cell.odds.win.get(side, 0)) for side in sides),
            percent(cell.odds.draw),
            percent(cell.odds.stalemate),
            f"{cell.odds.length.mean or 0:.1f} ± {cell.odds.length.sd or 0:.1f}",
            *(f"{percent(fate.out)} / {percent(fate.harmed)}" for fate in cell.odds.fighters),
            plus_or_minus(cell.odds.margin) if cell.odds.margin else "exact",
        )
        for cell in sweep.cells
    )
    headings = [
        *sweep.axes,
        *sides,
        "Draw",
        "Stalemate",
        f"{unit.title()}s",
        *(f.name for f in cells[0].fighters),
        "Margin",
    ]
    notes = [
        "Each fighter's column gives the chances of dropping and of lasting harm.",
        *sweep.conditions(),
    ]
    return "\n".join([*sections, _section("The figures", _table(headings, rows), _notes(notes))])


def _comparison(comparison: Comparison) -> str:
    a, b = comparison.a, comparison.b
    rows = (
        (d.side, percent(a.win[d.side]), percent(b.win[d.side]), d.verdict())
        for d in comparison.differences
    )
    halves = (
        f"<div><h2>{letter}: {escape(label)}</h2>{_odds(odds)}</div>"
        for letter, label, odds in zip("AB", comparison.labels, (a, b), strict=True)
    )
    return (
        _section("From A to B", _table(["Side", "A", "B", "Change"], rows))
        + f'<div class="pair">{"".join(halves)}</div>'
    )


def _section(heading: str, *parts: str) -> str:
    return f"<section><h2>{escape(heading)}</h2>{''.join(parts)}</section>"


def _notes(notes: Iterable[str]) -> str:
    return "".join(f'<p class="note">{escape(note)}</p>' for note in notes)


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    body = "".join(
        f"<tr>{''.join(f'<td>{escape(str(cell))}</td>' for cell in row)}</tr>" for row in rows
    )
    return f'<div class="scroll"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
