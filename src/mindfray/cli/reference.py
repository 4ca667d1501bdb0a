"""Commands about encounters, characters and rules."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from mindfray import api, files
from mindfray.cli import show_fight, show_rules
from mindfray.cli.arguments import AsJson, InCampaign, Source
from mindfray.cli.screen import put, show_json
from mindfray.cli.sources import find
from mindfray.cli.tables import columns, show
from mindfray.fight.rulebook import rulebook
from mindfray.systems import find_system, system_ids

SystemId = Annotated[str, typer.Argument(metavar="SYSTEM", help="'mindfray rules' lists them.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this new file.")]


def examples() -> None:
    """List the examples that run by name."""
    rows = ((Text(name, "cyan"), example.title) for name, example in files.examples().items())
    show(columns(["Example", "Title"], rows))


def new(system: SystemId, output: Output = None) -> None:
    """Print a commented encounter file to start from."""
    put(files.starter(find_system(system.casefold())), output)


def sheet(source: Source, campaign: InCampaign = None, as_json: AsJson = False) -> None:
    """Show each fighter's traits, derived figures and powers."""
    found = find(source, campaign)
    if as_json:
        show_json(api.sheet(found))
    else:
        encounter = api.load(found)
        has_a_past = campaign is not None or isinstance(found, api.Fight)
        show_fight.sheets(api.sheet(found), encounter.system, with_standing=has_a_past)


def rules(
    system: Annotated[
        str | None, typer.Argument(metavar="[SYSTEM]", help="Leave it out to list the systems.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show a system's moves, switches, figures, totals and resources."""
    systems = [find_system(each) for each in ([system.casefold()] if system else system_ids())]
    if as_json:
        show_json({"systems": [asdict(rulebook(each)) for each in systems]})
    elif system:
        show_rules.rules(systems[0])
    else:
        rows = ((Text(each.id, "cyan"), each.title, each.credit) for each in systems)
        show(columns(["System", "Game", "By"], rows))
