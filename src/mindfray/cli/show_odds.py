"""How odds, advice and the lab's results look in the terminal."""

from __future__ import annotations

import csv
import sys
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from rich.text import Text

from mindfray.cli.tables import bar, columns, show
from mindfray.text import capitalised, percent, plus_or_minus, printable, whole_percent

if TYPE_CHECKING:
    from mindfray.odds.lab.advise import Advice, RankedMove
    from mindfray.odds.lab.balance import Balance, GoodBalance
    from mindfray.odds.lab.compare import Comparison
    from mindfray.odds.lab.preview import Preview
    from mindfray.odds.lab.sweep import Sweep
    from mindfray.odds.result import Odds


def odds(found: Odds) -> None:
    outcomes = (
        (Text(name, "bold"), percent(chance), bar(chance, 30)) for name, chance in found.outcomes()
    )
    show(columns(["", "", ""], outcomes, right=[1]), "")
    rows = (
        (
            fate.name,
            fate.side,
            percent(fate.out),
            percent(fate.harmed),
            ", ".join(f"{name} {percent(chance)}" for name, chance in fate.fates.items()),
        )
        for fate in found.fighters
    )
    show(columns(["Fighter", "Side", "Drops", "Lasting harm", ""], rows, right=[2, 3]), "")
    left = [(f"  {fate.name}:", fate.tracks_left()) for fate in found.fighters if fate.left]
    if left:
        show("Left at the end, if still standing:", columns(["", ""], left), "")
    show(f"Length: {found.length}.")
    if found.warning:
        show(Text(found.warning, "yellow"))
    _footnotes([f"Method: {found.how()}.", *found.conditions()])
    _playbook(found.playbook)


def latest_good_play(found: Odds) -> None:
    """No line begins with a side's or a fighter's bare name, as the usual figures' lines do."""
    latest = found.good_play[-1]
    well = latest.odds
    chances = ", ".join(f"{name} {percent(chance)}" for name, chance in well.outcomes())
    drops = ", ".join(f"{fate.name} {whole_percent(fate.out)}" for fate in well.fighters)
    show("", Text(f"{capitalised(latest.when)}: {chances}.", "bold"))
    show(f"Who drops: {drops}. {capitalised(str(well.length))}.")
    _playbook(found.playbooks()[-1])
    _footnotes([f"Learnt by practice, and then {well.how()}."])


def in_short(summary: str) -> None:
    show("", Text(f"In short: {summary}", "bold"))


def _playbook(playbook: dict[str, list[str]]) -> None:
    rows = [(Text(f"  {name}:", "cyan"), "\n".join(lines)) for name, lines in playbook.items()]
    if rows:
        show(columns(["", ""], rows))


def previews(moves: list[Preview], said: Collection[str] = ()) -> None:
    """`said` are notes that have been shown already."""

    def spread(move: Preview) -> str:
        likely = [(damage, chance) for damage, chance in move.damage.items() if chance >= 0.005]
        shares = (f"{damage}:\u00a0{100 * chance:.0f}%" for damage, chance in likely)
        return "  ".join([*shares, *(f"({note})" for note in move.notes if note not in said)])

    rows = (
        (
            _command_and_label(move.command, move.label, "cyan"),
            *((percent(move.hit), f"{move.mean:.2f}", spread(move)) if move.target else ()),
        )
        for move in moves
    )
    show(columns(["Move", "Hits", "Mean", "Damage"], rows, right=[1, 2]))


def advice(found: Advice) -> None:
    if not found.ranked:
        show(
            Text(
                "This fight is too long to rank its moves in the time. smart would choose:", "bold"
            )
        )
        show(Text(found.moves[0].command, "cyan"))
        _footnotes(["Ask again at the prompt, or allow longer with 'mindfray advise --seconds N'."])
        return
    mark = "best" if found.clear_best or len(found.moves) == 1 else "tied"
    rows = (
        (
            Text(mark if move.tied else "", "green"),
            percent(move.win),
            _behind(move) if place else "",
            _with_reason(move),
        )
        for place, move in enumerate(found.moves)
    )
    what = "answer" if found.question else "move"
    headings = ["", f"{found.side} wins", "Behind", f"{found.fighter}'s {what}"]
    show(columns(headings, rows, right=[1, 2]))
    _footnotes([f"Method: {found.how()}.", *found.notes])


def _behind(move: RankedMove) -> str:
    margin = f" {plus_or_minus(move.behind_margin)}" if move.behind_margin else ""
    return f"{100 * move.behind:.1f}{margin}"


def _with_reason(move: RankedMove) -> Text:
    told = _command_and_label(move.command, move.label, "bold" if move.tied else "")
    return Text.assemble(told, (f"\n{move.reason}" if move.reason else "", "italic"))


def _command_and_label(command: str, label: str, style: str) -> Text:
    """What to type, and under it what that means, unless the command says as much."""
    typed = set(command.casefold().replace('"', "").split())
    if set(label.casefold().split()) <= {*typed, "→"}:
        return Text(command, style)
    return Text.assemble((command, style), (f"\n{label}", "dim"))


def balance(found: Balance) -> None:
    show(Text(found.verdict(), "bold"))
    rows = (
        (
            "▶" if trial.value == found.value else "",
            str(trial.value),
            percent(trial.win),
            bar(trial.win, 20),
            _mean(trial.odds),
            _margin(trial.odds),
        )
        for trial in found.tried
    )
    best = found.odds
    headings = ["", found.key, f"{found.side} wins", "", f"{best.length.unit.title()}s", "Method"]
    show(columns(headings, rows, right=[1, 2, 4]))
    _footnotes(best.conditions())


def good_balance(found: GoodBalance) -> None:
    well = found.balance
    tried = ", ".join(f"{trial.value} gives {percent(trial.win)}" for trial in well.tried)
    show("", Text(found.verdict(), "bold"))
    show(f"Tried: {tried}.")
    _footnotes([f"Each was learnt by practice, and then {well.odds.how()}."])


def sweep(found: Sweep) -> None:
    first = found.cells[0].odds
    headings = [
        *found.axes,
        *first.win,
        "Draw",
        "Stalemate",
        f"{first.length.unit.title()}s",
        "Drop",
        "Harmed",
        "Method",
    ]
    rows = (
        (
            *map(str, cell.values.values()),
            *(percent(cell.odds.win.get(side, 0)) for side in first.win),
            percent(cell.odds.draw),
            percent(cell.odds.stalemate),
            _mean(cell.odds),
            f"{sum(fate.out for fate in cell.odds.fighters):.2f}",
            f"{sum(fate.harmed for fate in cell.odds.fighters):.2f}",
            _margin(cell.odds),
        )
        for cell in found.cells
    )
    show(columns(headings, rows, right=range(len(headings) - 1)))
    _footnotes(["Drop and Harmed are average numbers of fighters.", *found.conditions()])


def sweep_csv(found: Sweep) -> None:
    rows = found.rows()
    headings = list(dict.fromkeys(key for row in rows for key in row))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(_inert, headings))
    for row in rows:
        writer.writerow(_inert(row.get(heading)) for heading in headings)


def comparison(found: Comparison) -> None:
    a, b = found.a, found.b
    rows: list[tuple[str, ...]] = [
        (f"{each.side} wins", percent(a.win[each.side]), percent(b.win[each.side]), each.verdict())
        for each in found.differences
    ]
    rows += [
        ("Draw", percent(a.draw), percent(b.draw)),
        ("Stalemate", percent(a.stalemate), percent(b.stalemate)),
    ]
    rows += [(f"{a.length.unit.title()}s", _mean(a), _mean(b))]
    for one, other in ((x, y) for x in a.fighters for y in b.fighters if x.name == y.name):
        rows.append((f"{one.name} drops", percent(one.out), percent(other.out)))
        if one.harmed or other.harmed:
            rows.append((f"{one.name} is harmed", percent(one.harmed), percent(other.harmed)))
    show(columns(["", "A", "B", "From A to B"], rows, right=[1, 2]))
    _footnotes(
        [
            f"{letter}: {label}. Method: {each.how()}. {' '.join(each.conditions())}"
            for letter, label, each in zip("AB", found.labels, (a, b), strict=True)
        ]
    )


def _footnotes(notes: list[str]) -> None:
    show(*(Text(note, "dim") for note in notes))


def _mean(found: Odds) -> str:
    return "-" if found.length.mean is None else f"{found.length.mean:.1f}"


def _margin(found: Odds) -> str:
    return plus_or_minus(found.margin) if found.margin else "exact"


def _inert(cell: Any) -> Any:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe leads."""
    if not isinstance(cell, str):
        return cell
    return printable(f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell)
