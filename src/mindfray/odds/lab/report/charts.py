"""Small charts in inline SVG. Every mark is labelled in words, so none depends on colour."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from math import ceil, floor, log10
from typing import Any

from mindfray.text import percent

WIDTH, HEIGHT = 640, 260
LEFT, RIGHT, TOP, BOTTOM = 48, 100, 14, 44
_COLOURS = 6
_BINS = 30


def bars(rows: Sequence[tuple[str, float, int | None]], label: str) -> str:
    """A bar for each (name, chance, colour)."""
    start, length, marks = 130, WIDTH - 200, []
    for place, (name, chance, colour) in enumerate(rows):
        y, style = 6 + 32 * place, "plain" if colour is None else f"c{colour % _COLOURS}"
        marks += [
            _text(start - 10, y + 16, name, "end"),
            _tag("rect", x=start, y=y, width=length, height=22, rx=4, style="well"),
            _tag("rect", x=start, y=y, width=length * chance, height=22, rx=4, style=style),
            _text(start + length + 8, y + 16, percent(chance), "start"),
        ]
    return _svg(marks, 32 * len(rows) + 4, label)


def histogram(shares: Mapping[int, float], unit: str) -> str:
    """The shares of fights by length. The longest 0.5% are gathered into the last bar."""
    seen, last = 0.0, min(shares)
    for last, share in sorted(shares.items()):  # noqa: B007
        if (seen := seen + share) >= 0.995 * sum(shares.values()):
            break
    step = max(1, int(_round_up(last / _BINS))) if last else 1
    bins: dict[int, float] = defaultdict(float)
    for time, share in shares.items():
        bins[min(time, last) // step] += share
    first, count, top = min(bins), max(bins) - min(bins) + 1, _round_up(max(bins.values()))
    width, marks = (WIDTH - LEFT - 10) / count, _grid(top, percent, WIDTH - 10)
    for place in range(count):
        x, y = LEFT + place * width, _y(bins.get(first + place, 0), top)
        marks.append(
            _tag(
                "rect", x=x + 1, y=y, width=width - 2, height=HEIGHT - BOTTOM - y, rx=2, style="c0"
            )
        )
        if place % ceil(count / 12) == 0:
            marks.append(
                _text(
                    x + (width / 2 if step == 1 else 0),
                    HEIGHT - BOTTOM + 18,
                    (first + place) * step,
                )
            )
    return _svg(
        [*marks, _text(WIDTH / 2, HEIGHT - 6, unit)],
        HEIGHT,
        f"The share of fights by length in {unit}",
    )


def curves(
    values: Sequence[Any],
    series: Mapping[str, Sequence[float]],
    key: str,
    top: float | None = None,
    target: float | None = None,
) -> str:
    """A line for each series: chances, unless `top` gives the greatest figure."""
    numeric = all(type(value) in (int, float) for value in values) and len(set(values)) > 1
    places = list(values) if numeric else list(range(len(values)))
    low, span = min(places), max(places) - min(places) or 1
    xs = [LEFT + 20 + (WIDTH - LEFT - RIGHT - 30) * (place - low) / span for place in places]
    ceiling = _round_up(top) if top else 1
    marks, labelled = (
        _grid(ceiling, "{:g}".format if top else "{:.0%}".format, WIDTH - RIGHT),
        -100.0,
    )
    if target is not None:
        marks.append(
            _tag(
                "line",
                x1=LEFT,
                x2=WIDTH - RIGHT,
                y1=_y(target, 1),
                y2=_y(target, 1),
                style="target",
            )
        )
    for x, value in sorted(zip(xs, map(str, values), strict=True)):
        if x - labelled > 26:
            marks.append(_text(labelled := x, HEIGHT - BOTTOM + 18, value))
    label_y, rightmost = 0.0, xs.index(max(xs))
    for colour, (name, figures) in sorted(
        enumerate(series.items()), key=lambda each: -each[1][1][rightmost]
    ):
        points, style = (
            sorted(zip(xs, (_y(figure, ceiling) for figure in figures), strict=True)),
            f"c{colour % _COLOURS}",
        )
        marks.append(
            _tag(
                "polyline",
                points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points),
                style=f"line {style}",
            )
        )
        marks += [_tag("circle", cx=x, cy=y, r=3.5, style=style) for x, y in points]
        label_y = max(points[-1][1] + 4, label_y + 14)
        marks.append(_text(WIDTH - RIGHT + 4, label_y, name, "start", style))
    return _svg(
        [*marks, _text((WIDTH - RIGHT + LEFT) / 2, HEIGHT - 6, key)],
        max(HEIGHT, label_y + 6),
        f"Curves over {key}",
    )


def heat_map(
    axes: Mapping[str, Sequence[Any]],
    figures: Sequence[float],
    spell: Callable[[float], str],
    top: float,
) -> str:
    """The first axis runs down and the second across."""
    (down, rows), (across, columns) = axes.items()
    left, width = 110, max(52, (WIDTH - 110) / len(columns))
    marks = [_text(left + width * len(columns) / 2, 14, across), _text(left - 8, 36, down, "end")]
    marks += [_text(left + width * (place + 0.5), 36, value) for place, value in enumerate(columns)]
    for row, value in enumerate(rows):
        y = 44 + 32 * row
        marks.append(_text(left - 8, y + 20, value, "end"))
        for column, figure in enumerate(figures[row * len(columns) : (row + 1) * len(columns)]):
            x, shade = left + width * column, 0.06 + 0.6 * figure / top
            marks.append(
                _tag(
                    "rect",
                    x=x + 1,
                    y=y,
                    width=width - 2,
                    height=30,
                    rx=3,
                    opacity=shade,
                    style="c0",
                )
            )
            marks.append(_text(x + width / 2, y + 20, spell(figure)))
    return _svg(
        marks, 48 + 32 * len(rows), f"A grid of {down} by {across}", left + width * len(columns)
    )


def _round_up(figure: float) -> float:
    """The next 1, 2, 4 or 8 times a power of ten, which all divide into four round steps."""
    power = 10.0 ** floor(log10(figure))
    return next(step * power for step in (1, 2, 4, 8, 10) if step * power >= figure)


def _y(figure: float, top: float) -> float:
    return HEIGHT - BOTTOM - (HEIGHT - BOTTOM - TOP) * figure / top


def _grid(top: float, spell: Callable[[float], str], right: float) -> list[str]:
    levels = [(top * step / 4, _y(top * step / 4, top)) for step in range(5)]
    lines = [_tag("line", x1=LEFT, x2=right, y1=y, y2=y, style="grid") for _, y in levels]
    return lines + [_text(LEFT - 6, y + 4, spell(figure), "end") for figure, y in levels]


def _tag(name: str, style: str, **attributes: float | str) -> str:
    written = " ".join(
        f'{key}="{value if isinstance(value, str) else round(value, 2)}"'
        for key, value in attributes.items()
    )
    return f'<{name} class="{style}" {written}/>'


def _text(x: float, y: float, words: object, anchor: str = "middle", style: str = "") -> str:
    whole = str(words)
    shown = whole if len(whole) <= (40 if anchor == "middle" else 17) else f"{whole[:16]}…"
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" class="{style}">{escape(shown)}</text>'


def _svg(marks: Iterable[str], height: float, label: str, width: float = WIDTH) -> str:
    return f'<svg viewBox="0 0 {width:.0f} {height:.0f}" role="img" aria-label="{escape(label)}">{"".join(marks)}</svg>'
