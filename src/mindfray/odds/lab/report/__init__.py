"""A result as one self-contained HTML page, with no scripts and nothing to fetch."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files

from mindfray.nodes import as_html
from mindfray.odds.lab.audit.result import Audit
from mindfray.odds.lab.balance import Balance, side_named
from mindfray.odds.lab.compare import Comparison
from mindfray.odds.lab.report import charts, drawing
from mindfray.odds.lab.report.of_audit import audit_outline
from mindfray.odds.lab.report.of_review import review_outline
from mindfray.odds.lab.report.outline import Section
from mindfray.odds.lab.review.result import Review
from mindfray.odds.lab.sweep import Sweep
from mindfray.odds.result import Odds
from mindfray.text import capitalised, percent, plus_or_minus

Result = Odds | Balance | Sweep | Comparison | Audit | Review


def page(result: Result, title: str, side: str | None = None) -> str:
    """`side` is whose chance a sweep of two things charts. By default it is the sweep's own."""
    match result:
        case Odds():
            body = _odds(result)
        case Balance():
            body = _balance(result)
        case Sweep():
            body = _sweep(result, side)
        case Comparison():
            body = _comparison(result)
        case Audit() | Review():
            body = as_html(drawing.drawn(outline_of(result)))
    style = files(__name__).joinpath("page.css").read_text(encoding="utf-8") + drawing.style()
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style></head>\n"
        f'<body><main><p class="brand">Mindfray</p><h1>{escape(title)}</h1>\n'
        f"{body}</main></body></html>\n"
    )


def outline_of(result: Audit | Review) -> list[Section]:
    """What the terminal, the table and a report all show."""
    return audit_outline(result) if isinstance(result, Audit) else review_outline(result)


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
    as_played = f", {odds.as_played()}" if odds.good_play else ""
    method = _notes([f"Method: {odds.how()}.", *odds.conditions()])
    left = [(fate.name, fate.tracks_left()) for fate in odds.fighters if fate.left]
    fate_table = _table(["Fighter", "Side", "Drops", "Lasting harm", "How"], ways)
    fate_table += _table(["Fighter", "Left at the end, if still standing"], left) if left else ""
    how_long = f"{capitalised(str(odds.length))}. {odds.warning}".strip()
    return (
        _good_play(odds)
        + _section(f"Who wins{as_played}", charts.bars(outcomes, "Chances of winning"), method)
        + _section("How long it takes", f"<p>{escape(how_long)}</p>", spread)
        + _section("Who drops", charts.bars(fates, "Chances of dropping"), fate_table)
        + "".join(map(_playbook, (when for when, _ in odds.ways()), odds.playbooks()))
    )


def _good_play(odds: Odds) -> str:
    if not odds.good_play:
        return ""
    side, (whens, found) = odds.good_play[0].side, zip(*odds.ways(), strict=True)
    wins = [(capitalised(when), each.win[side], 0) for when, each in odds.ways()]
    rows = [
        *(
            (f"Victory for {name}", *(percent(each.win[name]) for each in found))
            for name in odds.win
        ),
        *(
            (f"{fates[0].name} drops", *(percent(fate.out) for fate in fates))
            for fates in zip(*(each.fighters for each in found), strict=True)
        ),
    ]
    return _section(
        odds.summary(),
        charts.bars(wins, f"The chance of victory for {side}"),
        _table(["", *map(capitalised, whens)], rows),
        _notes([f"Good play is learnt by practice, and then {found[-1].how()}."]),
    )


def _playbook(when: str, playbook: Mapping[str, Sequence[str]]) -> str:
    entries = (
        f"<dt>{escape(name)}</dt>{''.join(f'<dd>{escape(line)}</dd>' for line in lines)}"
        for name, lines in playbook.items()
    )
    return _section(f"The playbook, {when}", f"<dl>{''.join(entries)}</dl>") if playbook else ""


def _balance(balance: Balance) -> str:
    summary = f'<p class="summary">{escape(balance.summary())}</p>' if balance.good_play else ""
    searches = (
        _section(each.verdict(), _curve(each.balance))
        + _playbook(each.when, each.balance.odds.playbook)
        for each in balance.good_play
    )
    quick = _section(balance.verdict(), _curve(balance))
    return "".join([summary, quick, _odds(balance.odds), *searches])


def _curve(balance: Balance) -> str:
    values = [trial.value for trial in balance.tried]
    wins = {balance.side: [trial.win for trial in balance.tried]}
    return charts.curves(values, wins, balance.key, target=balance.target)


def _sweep(sweep: Sweep, side: str | None) -> str:
    side = sweep.side if side is None else side_named(side, list(sweep.cells[0].odds.win))
    sections = _grids(sweep, side) if len(sweep.axes) == 2 else _lines(sweep)
    return "\n".join([*sections, _figures(sweep)])


def _grids(sweep: Sweep, side: str) -> Iterator[str]:
    cells = [cell.odds for cell in sweep.cells]
    wins = [odds.win.get(side, 0) for odds in cells]
    yield _section(
        f"The chance of victory for {side}", charts.heat_map(sweep.axes, wins, percent, 1)
    )
    lengths = [odds.length.mean or 0 for odds in cells]
    grid = charts.heat_map(sweep.axes, lengths, "{:.1f}".format, max(lengths) or 1)
    yield _section(f"Average {cells[0].length.unit}s", grid)


def _lines(sweep: Sweep) -> Iterator[str]:
    ((key, values),) = sweep.axes.items()
    cells = [cell.odds for cell in sweep.cells]
    wins = {side: [odds.win.get(side, 0) for odds in cells] for side in cells[0].win}
    yield _section("Who wins", charts.curves(values, wins, key))
    lengths = [odds.length.mean or 0 for odds in cells]
    line = charts.curves(values, {f"{cells[0].length.unit}s": lengths}, key, top=max(lengths) or 1)
    yield _section("How long it takes", line)
    drops = {
        fate.name: [odds.fighters[seat].out for odds in cells]
        for seat, fate in enumerate(cells[0].fighters)
    }
    yield _section("Who drops", charts.curves(values, drops, key))


def _figures(sweep: Sweep) -> str:
    first = sweep.cells[0].odds
    sides = list(first.win)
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
        f"{first.length.unit.title()}s",
        *(fate.name for fate in first.fighters),
        "Margin",
    ]
    notes = [
        "Each fighter's column gives the chances of dropping and of lasting harm.",
        *sweep.conditions(),
    ]
    return _section("The figures", _table(headings, rows), _notes(notes))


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
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="scroll">{table}</div>'
