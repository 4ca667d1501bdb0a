"""The odds of a position, by whichever method suits it."""

from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mindfray.core.errors import BadInput, TooLarge
from mindfray.core.system import OPTIMAL
from mindfray.odds.batch.meter import Meter
from mindfray.odds.result import Odds
from mindfray.odds.solve import best_play
from mindfray.odds.solve.budget import PATIENT, QUICK
from mindfray.odds.solve.exact import exact_odds
from mindfray.odds.solve.explore import without_ledgers
from mindfray.odds.solve.simulate import Simulation
from mindfray.odds.workers import Progress
from mindfray.referee.autopilot import Pilot
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position

MOST_FIGHTS = 100_000_000
USUAL_FIGHTS = 5_000
"""Enough for a margin of 1.4 points."""
PILOTED_FIGHTS = 1_000
BEST_PLAY = (
    "Best play is over the system's menu of moves. Moves on one tick are taken in turn, each "
    "seeing the last, and defences follow the fighters' tactics."
)


def odds(
    encounter: Encounter,
    position: Position | None = None,
    *,
    exact: bool = False,
    simulate: int | None = None,
    seed: int = 0,
    pilots: Mapping[int, Pilot] | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Odds:
    """Exact if that is asked for or fits a small budget, and otherwise simulated."""
    check_method(exact, simulate, seed)
    position = position or Position.before(encounter)
    if pilots:
        if exact:
            raise BadInput("A tactic written in Python can only be simulated.")
        found = Simulation(encounter, position, simulate or PILOTED_FIGHTS, seed, pilots).run(
            executor, progress
        )
        fates = [
            replace(f, tactic="python") if s in pilots else f for s, f in enumerate(found.fighters)
        ]
        return replace(found, fighters=fates)
    simulation = Simulation(encounter, position, simulate or USUAL_FIGHTS, seed)
    if any(position.fighters[seat].sheet.tactic == OPTIMAL for seat in position.standing):
        return _with_best_play(simulation, simulate is None, progress)
    solve = partial(exact_odds, position=position, progress=progress)
    if exact:
        try:
            return without_ledgers(encounter, PATIENT, solve)
        except TooLarge as error:
            raise TooLarge(
                f"This fight is too large to solve exactly ({error}). "
                "Simulate it instead (--simulate N)."
            ) from None
    if simulate is None:
        with suppress(TooLarge):
            return without_ledgers(encounter, QUICK, solve)
    return simulation.run(executor, progress)


def check_method(exact: bool, simulate: int | None, seed: int) -> None:
    if exact and simulate is not None:
        raise BadInput("Ask for --exact or for --simulate, not both.")
    if simulate is not None and not 1 <= simulate <= MOST_FIGHTS:
        raise BadInput(f"--simulate takes a number of fights from 1 to {MOST_FIGHTS:,}.")
    if seed < 0:
        raise BadInput("The seed must not be negative.")


def _with_best_play(simulation: Simulation, exact: bool, progress: Progress | None) -> Odds:
    encounter, position = simulation.encounter, simulation.position
    try:
        solved = best_play.solve(encounter, position, PATIENT, progress=progress)
    except TooLarge as error:
        raise TooLarge(
            f"This fight is too large for the optimal tactic ({error}). Use smart."
        ) from None
    solved.tables.meter = Meter()
    if exact:
        found = exact_odds(solved.tables, position, progress, solved.policy)
    else:
        block = partial(simulation.together, tables=solved.tables, policy=solved.policy)
        found = simulation.tally(block, progress=progress).simulated(
            encounter, position, simulation.seed
        )
    return replace(found, notes=[*found.notes, BEST_PLAY])
