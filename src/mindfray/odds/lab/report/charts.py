"""Small charts in inline SVG. Every mark is labelled in words, so none depends on colour."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from math import ceil, floor, inf, log10
from typing import Any

from mindfray.odds.lab.report.svg import Label, Mark, picture, shape, text_width
from mindfray.text import percent

WIDTH, HEIGHT = 640, 260
LEFT, RIGHT, TOP, BOTTOM = 48, 100, 14, 44
_FLOOR = HEIGHT - BOTTOM
_GAP = 10
"""Between one label and the next."""
_COLOURS = 6
_BINS = 30


def bars(rows: Sequence[tuple[str, float, int | None]], label: str) -> str:
    """A bar for each (name, chance, colour)."""
    start = 130
    length = WIDTH - 200
    marks: list[Mark] = []
    for place, (name, chance, colour) in enumerate(rows):
        y = 6 + 32 * place
        style = "plain" if colour is None else _colour(colour)
        marks += [
            Label(start - 10, y + 16, name, "end"),
            shape("rect", "well", x=start, y=y, width=length, height=22, rx=4),
            shape("rect", style, x=start, y=y, width=length * chance, height=22, rx=4),
            Label(start + length + 8, y + 16, percent(chance), "start"),
        ]
    return picture(marks, WIDTH, 32 * len(rows) + 4, label)


def histogram(shares: Mapping[int, float], unit: str) -> str:
    """The shares of fights by length. The longest 0.5% are gathered into the last bar."""
    times = sorted(shares)
    so_far = zip(times, accumulate(shares[time] for time in times), strict=True)
    nearly_all = 0.995 * sum(shares.values())
    last = next(time for time, share in so_far if share >= nearly_all)
    step = max(1, int(_round_up(last / _BINS))) if last else 1
    bins: dict[int, float] = defaultdict(float)
    for time, share in shares.items():
        bins[min(time, last) // step] += share
    first = min(bins)
    count = max(bins) - first + 1
    top = _round_up(max(bins.values()))
    width = (WIDTH - LEFT - 10) / count
    marks = _grid(top, percent, WIDTH - 10)
    for place in range(count):
        x = LEFT + place * width
        y = _y(bins.get(first + place, 0), top)
        marks.append(shape("rect", "c0", x=x + 1, y=y, width=width - 2, height=_FLOOR - y, rx=2))
        if place % ceil(count / 12) == 0:
            tick = x + width / 2 if step == 1 else x
            marks.append(Label(tick, _FLOOR + 18, (first + place) * step))
    marks.append(Label(WIDTH / 2, HEIGHT - 6, unit))
    return picture(marks, WIDTH, HEIGHT, f"The share of fights by length in {unit}")


def curves(
    values: Sequence[Any],
    series: Mapping[str, Sequence[float]],
    key: str,
    top: float | None = None,
    target: float | None = None,
) -> str:
    """A line for each series: chances, unless `top` gives the greatest figure."""
    xs = _positions(values)
    right = max(WIDTH - RIGHT, max(xs) + 10)
    ceiling = _round_up(top) if top else 1
    marks = _grid(ceiling, "{:g}".format if top else "{:.0%}".format, right)
    if target is not None:
        marks.append(shape("line", "target", x1=LEFT, x2=right, y1=_y(target, 1), y2=_y(target, 1)))
    marks += _ticks(xs, values)
    rightmost = xs.index(max(xs))
    styles = {name: _colour(place) for place, name in enumerate(series)}
    label_y = 0.0
    for name in sorted(series, key=lambda name: -series[name][rightmost]):
        points = sorted(zip(xs, (_y(figure, ceiling) for figure in series[name]), strict=True))
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        marks.append(shape("polyline", f"line {styles[name]}", points=path))
        marks += [shape("circle", styles[name], cx=x, cy=y, r=3.5) for x, y in points]
        label_y = max(points[-1][1] + 4, label_y + 14)
        marks.append(Label(right + 4, label_y, name, "start", styles[name]))
    marks.append(Label((LEFT + right) / 2, HEIGHT - 6, key))
    return picture(marks, WIDTH, max(HEIGHT, label_y + 6), f"Curves over {key}")


def _positions(values: Sequence[Any]) -> list[float]:
    """Numbers lie to scale. Words are spaced evenly, far enough apart for each to be read."""
    room: float = WIDTH - LEFT - RIGHT - 30
    places = values
    if not all(type(value) in (int, float) for value in values) or len(set(values)) == 1:
        places = range(len(values))
        room = max(room, (len(values) - 1) * (max(map(text_width, values)) + _GAP))
    low = min(places)
    span = max(places) - low or 1
    return [LEFT + 20 + room * (place - low) / span for place in places]


def _ticks(xs: Sequence[float], values: Sequence[Any]) -> list[Label]:
    """The values along the foot, less any that would run into the one before."""
    ticks = []
    taken = -inf
    for x, value in sorted(zip(xs, map(str, values), strict=True)):
        tick = Label(x, _FLOOR + 18, value)
        if tick.left > taken:
            ticks.append(tick)
            taken = tick.right + _GAP / 2
    return ticks


def heat_map(
    axes: Mapping[str, Sequence[Any]],
    figures: Sequence[float],
    spell: Callable[[float], str],
    top: float,
) -> str:
    """The first axis runs down and the second across."""
    (down, rows), (across, columns) = axes.items()
    left = 110
    widest = max(map(text_width, [*columns, *map(spell, figures)]))
    width = max(widest + _GAP, (WIDTH - left) / len(columns))
    marks: list[Mark] = [
        Label(left + width * len(columns) / 2, 14, across),
        Label(left - 8, 36, down, "end"),
        *(Label(left + width * (place + 0.5), 36, value) for place, value in enumerate(columns)),
        *(Label(left - 8, 64 + 32 * place, value, "end") for place, value in enumerate(rows)),
    ]
    for place, figure in enumerate(figures):
        row, column = divmod(place, len(columns))
        x = left + width * column
        y = 44 + 32 * row
        shade = 0.06 + 0.6 * figure / top
        marks += [
            shape("rect", "c0", x=x + 1, y=y, width=width - 2, height=30, rx=3, opacity=shade),
            Label(x + width / 2, y + 20, spell(figure)),
        ]
    title = f"A grid of {down} by {across}"
    return picture(marks, left + width * len(columns), 48 + 32 * len(rows), title)


def _colour(place: int) -> str:
    return f"c{place % _COLOURS}"


def _round_up(figure: float) -> float:
    """The next 1, 2, 4 or 8 times a power of ten, which all divide into four round steps."""
    power = 10.0 ** floor(log10(figure))
    return next(step * power for step in (1, 2, 4, 8, 10) if step * power >= figure)


def _y(figure: float, top: float) -> float:
    return _FLOOR - (_FLOOR - TOP) * figure / top


def _grid(top: float, spell: Callable[[float], str], right: float) -> list[Mark]:
    marks: list[Mark] = []
    for step in range(5):
        figure = top * step / 4
        y = _y(figure, top)
        marks.append(shape("line", "grid", x1=LEFT, x2=right, y1=y, y2=y))
        marks.append(Label(LEFT - 6, y + 4, spell(figure), "end"))
    return marks
