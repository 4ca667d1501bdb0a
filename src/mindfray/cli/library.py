"""Commands about encounters, characters and rules."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from mindfray import api, files
from mindfray.cli import show_fight
from mindfray.cli.arguments import AsJson, Source
from mindfray.cli.screen import show_json, write_file
from mindfray.cli.sources import find
from mindfray.cli.tables import columns, show
from mindfray.core import System
from mindfray.fight.guide import switches
from mindfray.files.changes import split_changes
from mindfray.files.limits import FILE_BYTES
from mindfray.referee.encounter import Encounter, describe_sheets
from mindfray.systems import find_system, system_ids

SystemId = Annotated[str, typer.Argument(metavar="SYSTEM", help="'mindfray rules' lists them.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this new file.")]


def examples() -> None:
    """List the examples that run by name."""
    rows = ((Text(name, "cyan"), example.title) for name, example in files.examples().items())
    show(columns(["Example", "Title"], rows))


def new(system: SystemId, output: Output = None) -> None:
    """Print a commented encounter file to start from."""
    _put(files.starter(find_system(system.casefold())), output)


def sheet(source: Source, as_json: AsJson = False) -> None:
    """Show each fighter's traits and derived figures."""
    found = find(source)
    if as_json:
        show_json(api.sheet(found))
    else:
        show_fight.sheets(api.sheet(found), api.load(found).system)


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
    given: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Supply or replace a trait."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write the fighters to this new TOML file."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Turn a character file, a roster or a stat block into fighters, and say what was read."""
    system = find_system(system_id.casefold())
    overrides = dict(split_changes(given or ()))
    data = sys.stdin.buffer.read(FILE_BYTES + 1) if file == "-" else files.read_limited(Path(file))
    found = files.import_characters(
        data, "the pasted text" if file == "-" else file, system, side=side, overrides=overrides
    )
    cast = Encounter(system, tuple(each.sheet for each in found), system.rulings(), system.scene())
    described = describe_sheets(cast, cast.sheets)
    if output:
        _put(files.dump_encounter(cast), output)
    if as_json:
        for fighter, each in zip(described["fighters"], found, strict=True):
            fighter.update(
                source=each.source, read=each.read, defaulted=each.defaulted, ignored=each.ignored
            )
        show_json(described)
    else:
        for each, fighter in zip(found, described["fighters"], strict=True):
            show_fight.imported(each, fighter["derived"])


def rules(
    system: Annotated[
        str | None, typer.Argument(metavar="[SYSTEM]", help="Leave it out to list the systems.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a system's moves and switches: what the author's page says, and what we chose."""
    systems = [find_system(each) for each in ([system.casefold()] if system else system_ids())]
    if as_json:
        show_json({"systems": [_described(each) for each in systems]})
    elif system:
        show_fight.rules(systems[0])
    else:
        rows = ((Text(each.id, "cyan"), each.title, each.credit) for each in systems)
        show(columns(["System", "Game", "By"], rows))


def _described(system: System) -> dict[str, Any]:
    return {
        "id": system.id,
        "title": system.title,
        "credit": system.credit,
        "switches": [each._asdict() for each in switches(system)],
    }


def _put(text: str, output: Path | None) -> None:
    if output is None:
        print(text, end="")
    elif output.exists():
        raise api.BadInput(f"{output} already exists. Name a new file.")
    else:
        write_file(output, text)
