"""Commands for odds, advice and balancing."""

import runpy
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

from mindfray import api
from mindfray.cli import applying, good_play, show_odds
from mindfray.cli.arguments import AsJson, Changes, InCampaign, Source, in_a_folder
from mindfray.cli.screen import progress, show_json, write_file
from mindfray.cli.sources import as_it_stands, changed, find
from mindfray.cli.tables import show

Exact = Annotated[
    bool, typer.Option("--exact", help="Solve it exactly, or refuse if it is too large.")
]
Simulate = Annotated[int | None, typer.Option(metavar="N", help="Simulate this many fights.")]
Seed = Annotated[
    int, typer.Option(help="One seed gives the same figures, however the work is divided.")
]
Jobs = Annotated[int, typer.Option(min=0, help="Processes to use. 0 is one for each core.")]
Report = Annotated[
    Path | None,
    typer.Option(metavar="FILE.html", help="Also write a page with charts.", callback=in_a_folder),
]
Expert = Annotated[
    bool | None,
    typer.Option(
        "--expert/--quick",
        help="Add the answer for good play, or skip the wait for it. Only --json skips it unasked.",
        show_default=False,
    ),
]


def odds(
    source: Source,
    exact: Exact = False,
    simulate: Simulate = None,
    seed: Seed = 0,
    jobs: Jobs = 1,
    expert: Expert = None,
    changes: Changes = None,
    campaign: InCampaign = None,
    tactic: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[WHO=]TACTIC", help="plain, smart, expert, optimal, or FILE.py:FUNCTION."
        ),
    ] = None,
    targeting: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[WHO=]HOW", help="first, weakest, dangerous, best, random or a name."
        ),
    ] = None,
    moves: Annotated[
        bool,
        typer.Option("--moves", help="Add each open move's damage. A saved fight always has it."),
    ] = False,
    report: Report = None,
    as_json: AsJson = False,
) -> None:
    """Who will win, how long it will take, and who will be hurt."""
    from mindfray.odds.lab.vary import read_changes

    found = find(source, campaign)
    tactics = by_fighter(tactic)
    settings = read_changes(changes or [])
    settings |= {f"{who}.targeting": how for who, how in by_fighter(targeting).items()}
    settings |= {f"{who}.tactic": name for who, name in tactics.items() if ":" not in name}
    python = {who: _FileTactic(name) for who, name in tactics.items() if ":" in name}
    waits = not (as_json or python or expert is False)
    with _working("Odds", jobs, exact, simulate, seed) as method:
        method |= {"spread": True, "expert": bool(expert and not waits)}
        result = api.odds(found, settings, tactics=python, **method)
    previews = []
    if moves or isinstance(found, api.Fight):
        with suppress(api.IllegalMove):
            subject = found if isinstance(found, api.Fight) else api.load(found, settings)
            previews = api.preview(subject, seed=seed)
    if as_json:
        show_json({**result.to_json(), "moves": [asdict(each) for each in previews]})
    else:
        show_odds.odds(result)
        if previews:
            show("")
            show_odds.previews(previews, said=result.notes)
    fuller = good_play.odds(result, found, settings, simulate, seed, jobs) if waits else ()
    _finish(report, result, api.load(found).title or Path(source).stem, fuller)


def advise(
    source: Source,
    fighter: Annotated[
        str | None, typer.Option("--for", metavar="NAME", help="Who, if several are due.")
    ] = None,
    exact: Exact = False,
    seconds: Annotated[float, typer.Option(help="Time for rollouts, if it can't be solved.")] = 2.0,
    seed: Seed = 0,
    changes: Changes = None,
    campaign: InCampaign = None,
    as_json: AsJson = False,
) -> None:
    """Rank the moves open now by the chance of winning the fight."""
    found = as_it_stands(source, changes, campaign)
    with progress("Advice") as report:
        advice = api.advise(
            found, fighter, exact=exact, seconds=seconds, seed=seed, progress=report
        )
    if as_json:
        show_json(advice.to_json())
    else:
        show_odds.advice(advice)


def balance(
    source: Source,
    vary: Annotated[
        str,
        typer.Option(metavar="NAME.TRAIT", help="The number to change: any that --set takes."),
    ],
    side: Annotated[str, typer.Option(help="The side whose chance is aimed at.")],
    target: Annotated[float, typer.Option(help="The chance wanted, from 0 to 1.")] = 0.5,
    exact: Exact = False,
    simulate: Simulate = None,
    seed: Seed = 0,
    jobs: Jobs = 1,
    expert: Expert = None,
    changes: Changes = None,
    campaign: InCampaign = None,
    report: Report = None,
    as_json: AsJson = False,
) -> None:
    """Find the value of a trait that brings a side closest to a chance of winning."""
    encounter = changed(source, changes, campaign)
    with _working("Balancing", jobs, exact, simulate, seed) as method:
        method["expert"] = bool(expert and as_json)
        result = api.balance(encounter, vary, side=side, target=target, **method)
    if as_json:
        show_json(result.to_json())
    else:
        show_odds.balance(result)
        found = f"{result.key}={result.value}"
        applying.offer(source, encounter, [*(changes or ()), found], campaign)
    waits = not (as_json or expert is False)
    fuller = good_play.balance(result, encounter, simulate, seed, jobs) if waits else ()
    _finish(report, result, encounter.title or Path(source).stem, fuller)


def sweep(
    source: Source,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="KEY[=VALUES]", help="Once or twice: Ara.willpower=4..8, a switch or a figure."
        ),
    ],
    exact: Exact = False,
    simulate: Simulate = None,
    seed: Seed = 0,
    jobs: Jobs = 1,
    changes: Changes = None,
    campaign: InCampaign = None,
    report: Report = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    as_json: AsJson = False,
) -> None:
    """Tabulate odds, length and harm over one or two things that --set can change."""
    from mindfray.odds.lab.vary import read_axis

    encounter = changed(source, changes, campaign)
    axes = dict(map(read_axis, vary))
    with _working("Sweeping", jobs, exact, simulate, seed) as method:
        result = api.sweep(encounter, axes, **method)
    if as_json:
        show_json(result.to_json())
    elif as_csv:
        show_odds.sweep_csv(result)
    else:
        show_odds.sweep(result)
        any_cell = [f"{key}=VALUE" for key in result.axes]
        applying.offer(source, encounter, [*(changes or ()), *any_cell], campaign, "one")
    _write_report(report, result, encounter.title or Path(source).stem)


def compare(
    source: Source,
    other: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="Another build, as B.")
    ] = None,
    a: Annotated[
        list[str] | None, typer.Option("--a", metavar="KEY=VALUE", help="A change for A.")
    ] = None,
    b: Annotated[
        list[str] | None, typer.Option("--b", metavar="KEY=VALUE", help="A change for B.")
    ] = None,
    exact: Exact = False,
    simulate: Simulate = None,
    seed: Seed = 0,
    jobs: Jobs = 1,
    changes: Changes = None,
    campaign: InCampaign = None,
    report: Report = None,
    as_json: AsJson = False,
) -> None:
    """Set two rulings, house rules, tactics or builds side by side."""
    if not (other or a or b):
        raise api.BadInput("Give a second file, or say what differs, as in --b all.tactic=plain.")
    sides = [(source, a or []), (other or source, b or [])]
    first, second = (changed(file, [*(changes or []), *own], campaign) for file, own in sides)
    label_a, label_b = (
        ", ".join([file] * bool(other) + own) or "as written" for file, own in sides
    )
    with _working("Comparing", jobs, exact, simulate, seed) as method:
        result = api.compare(first, second, labels=(label_a, label_b), **method)
    if as_json:
        show_json(result.to_json())
    else:
        show_odds.comparison(result)
        applying.offer(other or source, second, [*(changes or ()), *(b or ())], campaign, "B")
    _write_report(report, result, first.title or Path(source).stem)


@contextmanager
def _working(
    label: str, jobs: int, exact: bool, simulate: int | None, seed: int
) -> Iterator[dict[str, Any]]:
    """The keyword arguments that all analysis takes."""
    from mindfray.odds.workers import processes

    with progress(label) as report, processes(jobs) as executor:
        yield {
            "exact": exact,
            "simulate": simulate,
            "seed": seed,
            "executor": executor,
            "progress": report,
        }


def _finish(report: Path | None, result: Any, title: str, fuller: Iterable[Any]) -> None:
    """Wait for each fuller result. If that is stopped, the report still gets the last."""
    try:
        for each in fuller:
            result = each
    finally:
        _write_report(report, result, title)


def _write_report(path: Path | None, result: Any, title: str) -> None:
    if path:
        write_file(path, api.report(result, title))


def by_fighter(options: list[str] | None) -> dict[str, str]:
    parts = (each.rpartition("=") for each in options or ())
    return {who or "all": value for who, _, value in parts}


@dataclass(frozen=True)
class _FileTactic:
    """FILE.py:FUNCTION, which each worker process loads for itself."""

    where: str

    def __call__(self, turn: api.Turn) -> str:
        try:
            line: str = _load_tactic(self.where)(turn)
        except api.MindfrayError:
            raise
        except Exception as error:
            raise api.BadInput(f"The tactic {self.where} failed: {error!r}") from error
        return line


@cache
def _load_tactic(where: str) -> Any:
    path, _, name = where.rpartition(":")
    if not callable(function := runpy.run_path(path).get(name)):
        raise api.BadInput(f"{path} has no function called {name}.")
    return function
