"""The commands that audit an encounter and review a fight."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mindfray import api
from mindfray.cli.arguments import AsJson, Changes, FightName, InCampaign, Source
from mindfray.cli.lab import Report, Seed, by_fighter
from mindfray.cli.screen import progress, show_json, write_file
from mindfray.cli.sources import changed
from mindfray.files import examples

if TYPE_CHECKING:
    from mindfray.odds.lab.audit.result import Audit
    from mindfray.odds.lab.review.result import Review

Effort = Annotated[
    float, typer.Option(help="Times the usual work. Four times as much halves the margins.")
]
Expert = Annotated[
    bool | None,
    typer.Option(
        "--expert/--quick",
        help="Learn good play however long it takes, or do without. A small fight has it unasked.",
        show_default=False,
    ),
]


def audit(
    source: Source,
    tactic: Annotated[
        list[str] | None,
        typer.Option(metavar="[WHO=]TACTIC", help="Audit it as played by plain, smart or expert."),
    ] = None,
    expert: Expert = None,
    effort: Effort = 1,
    seed: Seed = 0,
    changes: Changes = None,
    campaign: InCampaign = None,
    report: Report = None,
    as_json: AsJson = False,
) -> None:
    """Find which traits, powers, moves and rulings matter, and whether the fight drags."""
    tactics = {f"{who}.tactic": name for who, name in by_fighter(tactic).items()}
    encounter = api.load(changed(source, changes, campaign), tactics)
    if tactics and expert is None:
        expert = False
    with progress("Auditing") as going:
        found = api.audit(encounter, expert=expert, effort=effort, seed=seed, progress=going)
    _put_out(found, f"An audit of {encounter.title or Path(source).stem}", report, as_json)


def review(
    fight: FightName,
    side: Annotated[
        str | None, typer.Option(help="Whose chance to follow, if not the players'.")
    ] = None,
    shared: Annotated[
        bool, typer.Option("--shared", help="Leave out all that the players could not see.")
    ] = False,
    expert: Expert = None,
    effort: Effort = 1,
    seed: Seed = 0,
    report: Report = None,
    as_json: AsJson = False,
) -> None:
    """Go over a saved fight: what its decisions cost, and what the dice did."""
    if fight in examples() or Path(fight).is_file():
        raise api.BadInput(f"{fight} is an encounter. Play it first, and then 'review last'.")
    saved = api.Fight(api.Store(), fight)
    with progress("Reviewing") as going:
        found = api.review(
            saved, side=side, shared=shared, expert=expert, effort=effort, seed=seed, progress=going
        )
    _put_out(found, found.heading, report, as_json)


def _put_out(found: Audit | Review, title: str, report: Path | None, as_json: bool) -> None:
    from mindfray.cli.show_outline import show_outline
    from mindfray.odds.lab.report import outline_of

    if as_json:
        show_json(found.to_json())
    else:
        show_outline(title, outline_of(found))
    if report:
        write_file(report, api.report(found, title))
