"""Lines of text on the terminal. Nothing that passes is read as an escape code.

Rich takes longer to import than a move takes to play, so it is left to tables.py.
"""

import io
import json
import os
import select
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import typer

from mindfray.core.errors import BadInput
from mindfray.text import printable

PIPED_WIDTH = 160
_PROGRESS_AFTER = 1.0


def prepare_streams() -> None:
    """Files and pipes get UTF-8. Left alone, Windows would give them its narrow code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")


def say(text: str = "", style: str = "", *, indent: int = 0, aside: str = "") -> None:
    """Print text, wrapped between words, and then any aside, dimly and in brackets.

    A style is any of "bold", "dim" and a colour, as in "bold green".
    """
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPED_WIDTH
    lines = [
        " " * indent + line
        for paragraph in printable(text).split("\n")
        for line in _wrapped(paragraph, width - indent)
    ]
    ending = _styled(printable(f"  ({aside})"), "dim") if aside else ""
    typer.echo(_styled("\n".join(lines), style) + ending)


def complain(message: str, style: str = "red") -> None:
    lines = printable(message).split("\n")
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns
        lines = [line for paragraph in lines for line in _wrapped(paragraph, width)]
    typer.echo(_styled("\n".join(lines), style), err=True)


def _wrapped(paragraph: str, width: int) -> list[str]:
    if len(paragraph) <= width:
        return [paragraph.rstrip()]
    return textwrap.wrap(paragraph, max(1, width), break_on_hyphens=False)


def _styled(text: str, style: str) -> str:
    words = style.split()
    if not words or os.environ.get("TERM") == "dumb":
        return text
    colours = [] if os.environ.get("NO_COLOR") else [w for w in words if w not in ("bold", "dim")]
    return typer.style(
        text,
        fg=colours[0] if colours else None,
        bold="bold" in words or None,
        dim="dim" in words or None,
    )


def reader_has_gone() -> bool:
    """Whether standard output is a pipe to a program that has ended, as `head` does."""
    with suppress(AttributeError, OSError):  # Windows can't tell.
        watcher = select.poll()
        watcher.register(sys.stdout, select.POLLERR)
        return bool(watcher.poll(0))
    return False


def show_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def print_post(messages: list[str]) -> None:
    for place, message in enumerate(messages):
        if place:
            print()
            complain(f"── message {place + 1} of {len(messages)} ──", "dim")
        print(message, flush=True)


def write_file(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"Can't write {path}: {error.strerror}.") from None
    complain(f"Wrote {path}.", "dim")


@contextmanager
def progress(label: str, hint: str = "Ctrl-C stops") -> Iterator[Callable[[int, int], None]]:
    """A callback that draws a bar on standard error, once the work has gone on for a while."""
    began = time.monotonic()
    with ExitStack() as stack:
        shown: list[Any] = []

        def report(done: int, total: int) -> None:
            if not shown and sys.stderr.isatty() and time.monotonic() - began > _PROGRESS_AFTER:
                from rich.console import Console
                from rich.progress import Progress

                display = stack.enter_context(
                    Progress(console=Console(stderr=True), transient=True)
                )
                shown.extend([display, display.add_task(f"{label} ({hint})")])
            if shown:
                shown[0].update(shown[1], completed=done, total=total)

        try:
            yield report
        except KeyboardInterrupt:
            stack.close()
            complain("Stopped.", "dim")
            raise


def put(text: str, output: Path | None) -> None:
    """Print the text, or write it to a file that is not there yet."""
    if output is None:
        print(text, end="")
    elif output.exists():
        raise BadInput(f"{output} already exists. Name a new file.")
    else:
        write_file(output, text)
