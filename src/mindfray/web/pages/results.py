"""The lab's results, drawn."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from mindfray.nodes import Child, Node, h
from mindfray.odds.lab.audit.result import Audit
from mindfray.odds.lab.balance import Balance
from mindfray.odds.lab.compare import Comparison
from mindfray.odds.lab.report import outline_of
from mindfray.odds.lab.report.drawing import drawn
from mindfray.odds.lab.sweep import Sweep
from mindfray.odds.result import Fate, Odds
from mindfray.text import capitalised, percent, plus_or_minus, whole_percent
from mindfray.web.pages import applying
from mindfray.web.pages.charts import basis, lengths, win_bar, win_figures
from mindfray.web.pages.markup import icon, spoken, tap

Result = Odds | Balance | Sweep | Comparison | Audit


def draw(result: Result, side: str, waiting: Child = None) -> Child:
    """`side` is whose chance is shown where there is room for only one.

    `waiting` stands in for whatever is still to come about good play.
    """
    match result:
        case Odds():
            return _odds(result, waiting)
        case Balance():
            return _balance(result, waiting)
        case Sweep():
            return _sweep(result, side)
        case Comparison():
            return _comparison(result)
        case Audit():
            return drawn(outline_of(result))


def download_button() -> Node:
    return tap("btn.start", "report", "", icon("download"), "Download as a web page")


def status(text: str) -> Node:
    return h("p", text, role="status")


def meter(label: str, done: int, total: int) -> Node:
    bar = h(
        "progress",
        value=done if total else None,
        max=total or 1,
        key=bool(total),
        aria_label="Progress",
    )
    return h(".working", h("p", label), bar, tap("btn", "cancel", "", "Cancel"))


def _panel(title: str, *body: Child) -> Node:
    return h("section.panel.stack", h("h2.eyebrow", title), body)


def _table(head: Iterable[str], rows: Iterable[Child], kind: str = "") -> Node:
    heading = h("thead", h("tr", (h("th", each, scope="col") for each in head)))
    return h(".scrolls", h(f"table.{kind}", heading, h("tbody", rows)), tabindex=0)


def _made(every: list[Odds], what: str = "it") -> Node:
    """How a number of odds were found."""
    simulated = [each for each in every if each.method == "simulated"]
    how = "Every figure is exact."
    if simulated:
        worst = max(simulated, key=lambda each: each.margin)
        exact = len(every) - len(simulated)
        how = f"{exact} of {len(every)} are exact. The least sure is {worst.how()}."
    shared = [note for note in every[0].notes if all(note in each.notes for each in every)]
    return _panel(
        f"How {what} was worked out",
        h("p", f"{how} Apart from what is varied:"),
        basis(replace(every[0], notes=shared)),
    )


def _odds(odds: Odds, waiting: Child) -> Iterator[Node]:
    yield _panel(
        "Who wins",
        win_figures(odds, percent),
        win_bar(odds),
        odds.warning and h("p.callout", odds.warning),
        h("p.hint", spoken(odds.how())),
    )
    as_played = f", {odds.as_played()}" if odds.good_play else ""
    if odds.good_play or waiting:
        yield _panel("With good play", odds.good_play and _good_odds(odds), waiting)
    for (when, _), playbook in zip(odds.ways(), odds.playbooks(), strict=True):
        if playbook:
            yield _panel(f"The playbook, {when}", _playbook(playbook))
    yield _panel(
        f"What it costs{as_played}",
        _table(["Fighter", "Drops", "Lasting harm"], map(_fate, odds.fighters)),
    )
    yield _panel(f"How long it takes{as_played}", lengths(odds))
    yield _panel("What it rests on", basis(odds))


def _good_odds(odds: Odds) -> Iterator[Child]:
    yield h("p.summary", odds.summary())
    for each in odds.good_play:
        drops = ", ".join(f"{fate.name} {whole_percent(fate.out)}" for fate in each.odds.fighters)
        yield h("h3", capitalised(each.when))
        yield [win_figures(each.odds, percent), win_bar(each.odds)]
        yield h("p.hint", f"Who drops: {drops}. Learnt by practice, and then {each.odds.how()}.")


def _playbook(playbook: Mapping[str, Sequence[str]]) -> Node:
    entries = (
        [h("dt", name), (h("dd", line) for line in lines)] for name, lines in playbook.items()
    )
    return h("dl.habits", entries)


def _fate(fate: Fate) -> list[Child]:
    name = h("th", fate.name, h("small", fate.side), scope="row")
    ways = ", ".join(f"{way} {whole_percent(chance)}" for way, chance in fate.fates.items())
    return [
        h("tr", name, h("td", _gauge(fate.out)), h("td", _gauge(fate.harmed))),
        ways and h("tr", h("td.ways", ways, colspan=3)),
        fate.left and h("tr", h("td.ways", f"Left, if standing: {fate.tracks_left()}", colspan=3)),
    ]


def _gauge(chance: float) -> Node:
    meter = h("span.meter", h("span", style=f"width:{chance:.1%}"), aria_hidden="true")
    return h(".gauge", h("span", whole_percent(chance)), meter)


def _series(key: str, side: str, points: list[tuple[Any, Odds]], marked: Any = None) -> Node:
    unit, is_for_use = points[0][1].length.unit, marked is None

    def row(value: Any, odds: Odds) -> Node:
        is_marked = marked is not None and value == marked
        return h(
            "tr.marked" if is_marked else "tr",
            h("th", _value(value), is_marked and h("small", "closest"), scope="row"),
            h("td", percent(odds.win.get(side, 0))),
            h("td.chart", win_bar(odds)),
            h("td", "never ends" if odds.length.mean is None else f"{odds.length.mean:.1f}"),
            is_for_use and h("td", applying.buttons({key: value}, quiet=True)),
        )

    rows = (row(value, odds) for value, odds in points)
    head = [key, f"Victory for {side}", " against ".join(points[0][1].win), f"Mean {unit}s"]
    return _table(head + [""] * is_for_use, rows)


def _balance(found: Balance, waiting: Child) -> Iterator[Node]:
    target = whole_percent(found.target)
    yield _panel(
        "The closest value",
        h("p.verdict", f"{found.key} = {found.value}"),
        h(
            "p",
            f"That gives {found.side} a {percent(found.win)} chance, against a target of {target}.",
        ),
        not found.reached
        and h("p.callout", f"No value that was tried passes {target}. Try another trait."),
        applying.buttons({found.key: found.value}),
        _trials(found),
    )
    if found.good_play or waiting:
        yield _panel("With good play", found.good_play and _good_balances(found), waiting)
    yield _made([each.odds for each in found.tried], "the first answer")


def _good_balances(found: Balance) -> Iterator[Child]:
    yield h("p.summary", found.summary())
    for each in found.good_play:
        well = each.balance
        yield h("h3", f"{capitalised(each.when)}: {well.value}")
        yield not well.reached and h("p.callout", "No value that was tried passes the target.")
        yield applying.buttons({well.key: well.value})
        yield _trials(well)
        yield h("p.hint", f"Each was learnt by practice, and then {well.odds.how()}.")


def _trials(found: Balance) -> Node:
    points = [(each.value, each.odds) for each in found.tried]
    return _series(found.key, found.side, points, found.value)


def _sweep(found: Sweep, side: str) -> Iterator[Node]:
    (key, values), *others = found.axes.items()
    every = [cell.odds for cell in found.cells]
    if not others:
        yield _panel(
            "The odds at each value", _series(key, side, list(zip(values, every, strict=True)))
        )
    else:
        across, columns = others[0]
        cells = (_heat(cell.odds.win.get(side, 0), cell.values) for cell in found.cells)
        rows = (
            h("tr", h("th", _value(value), scope="row"), (next(cells) for _ in columns))
            for value in values
        )
        table = _table([key, *map(_value, columns)], rows, "heat")
        yield _panel(
            f"The chance of victory for {side}",
            h("p.hint.across", across),
            table,
            h("p.hint", "Choose a cell to use or play it."),
        )
    yield _made(every)


def _heat(chance: float, values: Mapping[str, Any]) -> Node:
    return h("td", applying.chooser(values, whole_percent(chance)), style=f"--share:{chance:.3f}")


def _comparison(found: Comparison) -> Iterator[Node]:
    changes = []
    for each in found.differences:
        if each.margin:
            grounds = f"The margin is {plus_or_minus(each.margin)}"
            verdict = "is a real difference" if each.real else "may be chance"
        else:
            grounds = "Both are exact"
            verdict = "is a real difference" if each.real else "is no difference"
        change = h("b", f"{each.side}: {100 * each.change:+.1f} points. ")
        changes.append(h("p", change, f"{grounds}, so this {verdict}."))
    yield _panel("The difference", changes)
    for label, odds in zip(found.labels, (found.a, found.b), strict=True):
        yield _panel(
            label,
            win_figures(odds, percent),
            win_bar(odds),
            next(lengths(odds)),
            h("p.hint", spoken(odds.how())),
            basis(odds),
        )


def _value(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
