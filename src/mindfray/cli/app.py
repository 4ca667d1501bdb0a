"""The commands, in the order that `--help` lists them."""

from importlib import import_module
from typing import Annotated

import typer

from mindfray.cli.version import print_version

_PANELS = {
    "At the table": (
        "play.serve",
        "play.play",
        "do.do",
        "learn.learn",
        "play.fights",
    ),
    "By post": ("play.post", "play.transcript", "bot.discord"),
    "Campaigns and the library": (
        "campaign.campaign",
        "library.library",
        "library.delete",
        "archives.export",
        "archives.restore",
        "archives.backup",
    ),
    "The odds lab": ("lab.odds", "lab.advise", "lab.balance", "lab.sweep", "lab.compare"),
    "Reports": ("reports.audit", "reports.review"),
    "Encounters and rules": (
        "reference.examples",
        "reference.new",
        "reference.sheet",
        "importing.import_",
        "reference.rules",
    ),
}
"""Each command is a module of this package, and a function or a group of commands in it."""


def application(wanted: str = "") -> typer.Typer:
    """The program with only the command that is wanted, or with all if there is no such command."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="rich")
    app.callback()(overview)
    commands = {
        path.partition(".")[2].rstrip("_"): (panel, path)
        for panel, paths in _PANELS.items()
        for path in paths
    }
    for name in [wanted] if wanted in commands else commands:
        panel, path = commands[name]
        module, function = path.split(".")
        command = getattr(import_module(f"{__package__}.{module}"), function)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=panel)
        else:
            # A line of play may have a word such as -1 in it.
            settings = {"ignore_unknown_options": name == "do"}
            app.command(name, rich_help_panel=panel, context_settings=settings)(command)
    return app


def _answer_version(wanted: bool) -> None:
    if wanted:
        print_version()
        raise typer.Exit


def overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_answer_version, help="Print the version.")
    ] = False,
) -> None:
    """Run tabletop fights in minds and dreams, and know their odds.

    With no command, it serves the web table.
    """
