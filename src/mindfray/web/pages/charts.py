"""Odds, drawn. Every bar has its figure in words beside it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from mindfray.nodes import Child, Node, h
from mindfray.odds.lab.advise import Advice
from mindfray.odds.lab.good_play import beside
from mindfray.odds.result import Odds
from mindfray.text import capitalised, percent, whole_percent
from mindfray.web.live_odds import SWING_FIGHTS, LiveOdds
from mindfray.web.pages.markup import icon
from mindfray.web.pages.panels import side_class

_NEGLIGIBLE = 0.0005
_BEFORE_ACTION = "From before this action. They change once it is finished."


def average(damage: float) -> str:
    """Some attacks seldom do anything, and 0.0 would not tell them apart."""
    return f"{damage:.2f}" if damage < 1 else f"{damage:.1f}"


def _outcomes(odds: Odds) -> list[tuple[str, str, float]]:
    """Each outcome's name, class and chance."""
    others = {"draw": odds.draw, "stalemate": odds.stalemate}
    return [
        *((side, side_class(odds.win, side), chance) for side, chance in odds.win.items()),
        *((name, "nobody", chance) for name, chance in others.items() if chance > _NEGLIGIBLE),
    ]


def win_bar(odds: Odds) -> Node:
    parts = (
        h(f"span.{kind}", style=f"flex-grow:{chance:.4f}")
        for _, kind, chance in _outcomes(odds)
        if chance
    )
    return h(".win-bar", parts, aria_hidden="true")


def win_figures(odds: Odds, spell: Callable[[float], str] = whole_percent) -> Node:
    figures = (
        h(f"li.{kind}", h("b", spell(chance)), f" {name}") for name, kind, chance in _outcomes(odds)
    )
    return h("ul.win-figures", figures)


def basis(odds: Odds) -> Node:
    """The tactics and rulings that the figures rest on."""
    tactics = (f"{fate.name}: {fate.tactic}, targeting {fate.targeting}" for fate in odds.fighters)
    rulings = ", ".join(f"{key} = {value}" for key, value in odds.rulings.items())
    return h(
        "ul.basis",
        h("li", f"Tactics. {'; '.join(tactics)}."),
        h("li", f"Changed rulings: {rulings}." if rulings else "Every ruling is at its default."),
        (h("li", note) for note in odds.notes),
    )


def live_odds(
    live: LiveOdds, side: str, note: str, advice: Advice | None, *, before_action: bool
) -> Node:
    """`note` says why there will be no odds, if there will be none."""
    figures = live.now
    odds = figures.odds and replace(figures.odds, before_action=before_action)
    stale = before_action and not note
    trouble = note or figures.trouble
    waiting = [
        h("p.win-figures.muted", trouble or "Working out the odds…"),
        not trouble and h(".win-bar.pending"),
    ]
    about = (
        f"The graph is {side}'s chance through the fight. Points that were not watched live come "
        f"from {SWING_FIGHTS:,} simulated fights."
    )
    return h(
        "section.panel.odds.stale" if stale else "section.panel.odds",
        h("h2.eyebrow", "Chance to win", h("small", "GM only")),
        [win_figures(odds), win_bar(odds), _good_play(odds, live)]
        if odds and not note
        else waiting,
        _swing(live.swing, side),
        stale and h("p.hint.advice", icon("history"), h("b", _BEFORE_ACTION)),
        (advice or not stale) and h("p.hint.advice", advice_line(advice)),
        h(
            "details",
            h("summary", odds.how() if odds and not note else "How these are worked out"),
            odds and basis(odds),
            advice and h("p", f"Advice: {advice.how()}."),
            h("p", about),
        ),
        aria_label="Odds",
    )


def _good_play(usual: Odds, live: LiveOdds) -> Child:
    found = sorted(filter(None, live.now.good_play.values()), key=lambda each: each.who != "foes")
    summary = found and beside(usual, *found).summary()
    notes = " ".join(filter(None, [live.now.stand_in, live.good_play_note]))
    return h("p.hint.good-play", summary and h("b", summary, " "), notes)


def advice_line(advice: Advice | None) -> Child:
    if advice is None or len(advice.moves) < 2 or not advice.ranked:
        return None
    first, second = advice.moves[:2]
    reason = first.reason and f" {capitalised(first.reason)}."
    if not advice.clear_best:
        what, tied = "answer" if advice.question else "move", sum(m.tied for m in advice.moves)
        close = f"No {what} is clearly best for {advice.fighter}. First of {tied} that are tied: "
        return h("span", close, h("b", first.label), ".", reason, title=advice.how())
    spell = percent if whole_percent(first.win) == whole_percent(second.win) else whole_percent
    chances = f": {advice.side} wins {spell(first.win)} (next best {spell(second.win)})."
    return h("span", icon("star"), h("b", first.label), chances, reason, title=advice.how())


def _swing(swing: Sequence[dict[str, float] | None], side: str) -> Node:
    step = 100 / max(1, len(swing) - 1)
    known = [(n * step, 100 - 100 * win.get(side, 0)) for n, win in enumerate(swing) if win]
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in known)
    told = ", ".join(
        chance for chance, _ in groupby(whole_percent(win.get(side, 0)) for win in swing if win)
    )
    return h(
        ".swing",
        h(".axis", h("span", "100%"), h("span", side), h("span", "0%"), aria_hidden="true"),
        h(
            "svg",
            known and h("polygon", points=f"{known[0][0]:.1f},100 {points} {known[-1][0]:.1f},100"),
            h("line", x1=0, x2=100, y1=50, y2=50),
            known and h("polyline", points=points),
            known and h("path", d=f"M{known[-1][0]:.1f},{known[-1][1]:.1f}h0"),
            viewBox="0 0 100 100",
            preserveAspectRatio="none",
            role="img",
            aria_label=f"{side}'s chance: {told}",
        ),
    )


def lengths(odds: Odds, bins: int = 24) -> Iterator[Child]:
    """When the fight ends. The last column holds the longest hundredth."""
    length = odds.length
    if length.mean is None:
        yield h("p", "The fight never ends.")
        return
    yield h(
        "p",
        "It ends on ",
        h("b", f"{length.unit} {length.mean:.1f}"),
        f" on average, give or take {length.sd:.1f}.",
    )
    if not length.spread:
        return
    first = last = min(length.spread)
    so_far = 0.0
    for last in sorted(length.spread):
        so_far += length.spread[last]
        if so_far >= 0.99 * sum(length.spread.values()):
            break
    width = (last - first) // bins + 1
    shares = [0.0] * ((last - first) // width + 1)
    for time, share in length.spread.items():
        shares[(min(time, last) - first) // width] += share
    columns = (
        h(
            "span",
            style=f"height:{share / max(shares):.1%}",
            title=f"From {first + n * width}: {whole_percent(share)}",
        )
        for n, share in enumerate(shares)
    )
    yield h(
        ".histogram",
        columns,
        role="img",
        aria_label=f"Most end from {length.unit} {first} to {last}",
    )
    yield h(".span", h("span", f"{length.unit} {first}"), h("span", f"{last} or later"))
