"""The commands, in the order that `--help` lists them."""

from typing import Annotated

import typer

from mindfray.cli import lab, library, play

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="rich")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"mindfray {version('mindfray')}")
        raise typer.Exit


@app.callback()
def overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Run tabletop fights in minds and dreams, and know their odds.

    With no command, it serves the web table.
    """


_PANELS = {
    "At the table": (
        play.serve,
        play.play,
        play.do,
        play.post,
        play.fights,
        play.export,
        play.restore,
    ),
    "The odds lab": (lab.odds, lab.advise, lab.balance, lab.sweep, lab.compare),
    "Encounters and rules": (
        library.examples,
        library.new,
        library.sheet,
        library.import_,
        library.rules,
    ),
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(command.__name__.rstrip("_"), rich_help_panel=panel)(command)
