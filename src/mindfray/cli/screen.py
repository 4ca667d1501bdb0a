"""The one way out to the terminal. Nothing that passes is read as markup or as an escape code."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from mindfray.core.errors import BadInput
from mindfray.text import printable

_PIPED_WIDTH = 160
_PROGRESS_AFTER = 1.0


def _console(stderr: bool = False) -> Console:
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _PIPED_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def show(*things: RenderableType) -> None:
    console = _console()
    for thing in things:
        for line in console.render_lines(thing or Text(), pad=False):
            # Rich pads a table's lines, which is noise in a pipe.
            while line and not line[-1].text.strip():
                line.pop()
            safe = [Segment(printable(each.text), each.style) for each in line[:-1]]
            safe += [Segment(printable(each.text.rstrip()), each.style) for each in line[-1:]]
            console.print(Segments([*safe, Segment.line()]), end="")


def show_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def complain(message: str, style: str = "red") -> None:
    _console(stderr=True).print(Text(printable(message), style), soft_wrap=True)


def columns(
    headings: Sequence[str], rows: Iterable[Sequence[RenderableType]], right: Iterable[int] = ()
) -> Table:
    """A table without borders. With no heading among `headings`, it has no header."""
    table = Table(box=None, show_header=any(headings), header_style="dim", pad_edge=False)
    numeric = set(right)
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="right" if place in numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def bar(share: float, width: int) -> Text:
    filled = max(0, min(width, round(share * width)))
    return Text.assemble(("█" * filled, "cyan"), ("░" * (width - filled), "dim"))


def write_file(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"Can't write {path}: {error.strerror}.") from None
    complain(f"Wrote {path}.", "dim")


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A callback that draws a bar on standard error, once the work has gone on for a while."""
    began = time.monotonic()
    with ExitStack() as stack:
        shown: list[Any] = []

        def report(done: int, total: int) -> None:
            if not shown and sys.stderr.isatty() and time.monotonic() - began > _PROGRESS_AFTER:
                from rich.progress import Progress

                display = stack.enter_context(
                    Progress(console=_console(stderr=True), transient=True)
                )
                shown.extend([display, display.add_task(f"{label} (Ctrl-C stops)")])
            if shown:
                shown[0].update(shown[1], completed=done, total=total)

        try:
            yield report
        except KeyboardInterrupt:
            stack.close()
            complain("Stopped.", "dim")
            raise
