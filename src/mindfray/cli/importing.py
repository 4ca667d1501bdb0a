"""The command that imports characters."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from mindfray import files
from mindfray.cli import show_fight
from mindfray.cli.arguments import AsJson
from mindfray.cli.screen import put, say, show_json
from mindfray.core import System
from mindfray.files.changes import split_changes
from mindfray.files.limits import FILE_BYTES
from mindfray.referee.encounter import Encounter, describe_sheets
from mindfray.systems import find_system

Given = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Supply or replace a trait.")
]


def import_(
    file: Annotated[
        str,
        typer.Argument(
            metavar="SHEET", help="A character file, a roster, or - to paste a stat block."
        ),
    ],
    system_id: Annotated[
        str, typer.Option("--system", metavar="ID", help="The system to read it for.")
    ],
    side: Annotated[
        str, typer.Option(help="For fighters whose side the file does not give.")
    ] = "party",
    given: Given = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write the fighters to this new TOML file."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Turn a character file, a roster or a stat block into fighters, and say what was read."""
    system = find_system(system_id.casefold())
    found = read_characters(file, system, side, given)
    cast = Encounter(system, tuple(each.sheet for each in found), system.rulings(), system.scene())
    described = describe_sheets(cast, cast.sheets)
    if output:
        put(files.dump_encounter(cast), output)
    if as_json:
        for fighter, each in zip(described["fighters"], found, strict=True):
            fighter.update(
                source=each.source,
                read=each.read,
                defaulted=each.defaulted,
                ignored=each.ignored,
                warnings=each.warnings,
            )
        show_json(described)
    else:
        for each, fighter in zip(found, described["fighters"], strict=True):
            show_fight.imported(each, fighter["derived"])
            for warning in each.warnings:
                say(f"WARNING: {warning}", "bold yellow", indent=2)
        if any(each.warnings for each in found):
            say("What is warned of can change the odds. Correct it with --set KEY=VALUE.", "yellow")


def read_characters(
    file: str, system: System, side: str, given: list[str] | None
) -> list[files.Imported]:
    overrides = dict(split_changes(given or ()))
    data = sys.stdin.buffer.read(FILE_BYTES + 1) if file == "-" else files.read_limited(Path(file))
    return files.import_characters(
        data, "the pasted text" if file == "-" else file, system, side=side, overrides=overrides
    )
