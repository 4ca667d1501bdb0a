"""The wait for good play's answers, after the quick one has been shown."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from mindfray import api
from mindfray.cli import show_odds
from mindfray.cli.screen import complain, progress, reader_has_gone

if TYPE_CHECKING:
    from mindfray.odds.lab.balance import Balance
    from mindfray.odds.result import Odds
    from mindfray.odds.workers import Progress, Task

T = TypeVar("T")


def odds(
    usual: Odds,
    subject: api.Subject,
    changes: Mapping[str, Any],
    simulate: int | None,
    seed: int,
    jobs: int,
) -> Iterator[Odds]:
    """Show each case as it is ready, and yield all that has been found so far."""
    from mindfray.odds.lab.good_play import beside

    cases = api.cases_of_good_play(subject, changes)
    tasks = {
        f"Odds {case.when}": partial(case.weigh, simulate=simulate, seed=seed) for case in cases
    }
    found = usual
    for each in _waited_for(tasks, jobs):
        yield (found := beside(found, each))
        show_odds.latest_good_play(found)
    if found.good_play:
        show_odds.in_short(found.summary())


def balance(
    quick: Balance, encounter: api.Encounter, simulate: int | None, seed: int, jobs: int
) -> Iterator[Balance]:
    """Show each search as it ends, and yield all that has been found so far."""
    from mindfray.odds.lab.rebalance import beside, searches

    wanted = searches(encounter, quick, simulate, seed)
    found = quick
    for each in _waited_for({f"Balancing {each.when}": each.run for each in wanted}, jobs):
        yield (found := beside(found, each))
        show_odds.good_balance(each)
    if found.good_play:
        show_odds.in_short(found.summary())


def _waited_for(tasks: Mapping[str, Task[T]], jobs: int) -> Iterator[T]:
    """The tasks are by label. The quick answer stands, so a refusal of these is only mentioned."""
    from mindfray.odds.workers import processes, side_by_side

    try:
        with processes(jobs) as executor:
            begun = side_by_side(list(tasks.values()), executor)
            for label, task in zip(tasks, begun, strict=True):
                with progress(label, "--quick or Ctrl-C skips") as report:
                    found = task(progress=partial(_while_read, report))
                yield found
    except api.MindfrayError as error:
        complain(f"Good play is left out. {error}", "yellow")


def _while_read(report: Progress, done: int, total: int) -> None:
    """A script that took the quick answer and left is not kept waiting."""
    if reader_has_gone():
        raise typer.Exit
    report(done, total)
