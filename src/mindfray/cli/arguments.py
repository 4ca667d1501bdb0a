"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from mindfray.core.errors import BadInput

Source = Annotated[
    str,
    typer.Argument(
        metavar="FILE", help="An encounter file, an example, a saved fight or a library encounter."
    ),
]
FightName = Annotated[
    str, typer.Argument(metavar="FIGHT", help="A saved fight's id, its number, or 'last'.")
]
InCampaign = Annotated[
    str | None,
    typer.Option(
        "--campaign", metavar="NAME", help="This party, as they stand, is the players' side."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change a trait, a power, a switch, a figure or a house rule, "
        "as in Ara.willpower=6 or house_rule.foes.pool=1.",
    ),
]


def in_a_folder(path: Path | None) -> Path | None:
    """A file that is to be written after long work is checked before it."""
    if path and not path.parent.is_dir():
        raise BadInput(f"Can't write {path}: there is no folder {path.parent}.")
    return path
