"""Arguments that several commands share."""

from typing import Annotated

import typer

Source = Annotated[
    str,
    typer.Argument(metavar="FILE", help="An encounter file, an example's name or a saved fight."),
]
FightName = Annotated[
    str, typer.Argument(metavar="FIGHT", help="A saved fight's id, its number, or 'last'.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change a trait or a switch, as in Ara.willpower=6 or all.tactic=plain.",
    ),
]
