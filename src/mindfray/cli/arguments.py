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
        help="Change a trait, a power, a switch, a figure or a house rule, "
        "as in Ara.willpower=6 or house_rule.foes.pool=1.",
    ),
]
