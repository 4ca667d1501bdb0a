"""The odds of a position, by whichever method suits it."""

from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mindfray.core.errors import BadInput, TooLarge
from mindfray.core.system import OPTIMAL
from mindfray.odds.batch.meter import Meter
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.expert import lessons
from mindfray.odds.expert.loop import ExpertLoop
from mindfray.odds.expert.one_fight import OneFight
from mindfray.odds.expert.player import Expert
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
PILOTED_FIGHTS, _SLOGS = 1_000, 300
BEST_PLAY = (
    "Best play is over the system's menu of moves. Moves on one tick are taken in turn, each "
    "seeing the last, and defences follow the fighters' tactics."
)
EXPERTS = (
    "An expert has learnt this encounter by practice, and sees all that the GM does. "
    "These figures are not from the fights that it practised on."
)
_AGAINST_PYTHON = (
    "An expert can't practise against a Python tactic, so it learnt against the tactic on that "
    "fighter's sheet. Here it makes no opening move, and defends as smart does."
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
    kept: StepTables | None = None,
    spread: bool = False,
) -> Odds:
    """Exact if that is asked for or fits a small budget, and otherwise simulated.

    Tables that were `kept` from other positions make a simulation quicker, and change no figure.
    With `spread` it finds what each fighter has left, and the spread of lengths, by simulation.
    """
    check_method(exact, simulate, seed)
    position = position or Position.before(encounter)
    if pilots and exact:
        raise BadInput("A tactic written in Python can only be simulated.")
    fights = simulate or (PILOTED_FIGHTS if pilots else USUAL_FIGHTS)
    simulation = Simulation(encounter, position, fights, seed, pilots or {}, reads_cards=spread)
    experts = set(lessons.experts(encounter, position)) - set(simulation.pilots)
    if experts and not position.decided:
        found = _with_experts(simulation, sorted(experts), exact, executor, progress, kept)
    else:
        found = _by_its_method(simulation, exact, simulate is None, executor, progress, kept)
    fates = [
        replace(fate, tactic="python") if seat in simulation.pilots else fate
        for seat, fate in enumerate(found.fighters)
    ]
    found = replace(found, fighters=fates)
    if not spread or found.fights:
        return found
    fights = _SLOGS if found.warning else USUAL_FIGHTS
    return _with_a_sample(found, odds(encounter, position, simulate=fights, seed=seed, spread=True))


def _with_a_sample(exact: Odds, sample: Odds) -> Odds:
    fates = zip(exact.fighters, sample.fighters, strict=True)
    note = f"What is left, and the spread of lengths, are from {sample.fights:,} simulated fights."
    return replace(
        exact,
        fighters=[replace(fate, left=sampled.left) for fate, sampled in fates],
        length=replace(exact.length, spread=sample.length.spread),
        notes=[*exact.notes, note],
    )


def _with_experts(
    simulation: Simulation,
    seats: list[int],
    exact: bool,
    executor: Executor | None,
    progress: Progress | None,
    kept: StepTables | None,
) -> Odds:
    encounter, position, notes = simulation.encounter, simulation.position, [EXPERTS]
    lesson = lessons.learn(encounter, position, seed=simulation.seed, progress=progress)
    assert lesson
    if simulation.pilots:
        experts = dict.fromkeys(seats, OneFight(encounter, lesson).action)
        simulation = replace(simulation, pilots={**experts, **simulation.pilots})
        notes.append(_AGAINST_PYTHON)
    simulation = replace(simulation, loop=partial(ExpertLoop, [partial(Expert, lesson, seats)]))
    found = _by_its_method(simulation, exact, False, executor, progress, kept)
    playbook = {position.fighters[seat].name: list(lesson.playbook[seat]) for seat in seats}
    return replace(found, notes=[*found.notes, *notes], playbook=playbook)


def _by_its_method(
    simulation: Simulation,
    exact: bool,
    exact_if_quick: bool,
    executor: Executor | None,
    progress: Progress | None,
    kept: StepTables | None,
) -> Odds:
    encounter, position = simulation.encounter, simulation.position
    if simulation.pilots:
        return simulation.run(executor, progress)
    if any(position.fighters[seat].sheet.tactic == OPTIMAL for seat in position.standing):
        return _with_best_play(simulation, exact or exact_if_quick, progress)
    solve = partial(exact_odds, position=position, progress=progress, make_loop=simulation.loop)
    if exact:
        try:
            return without_ledgers(encounter, PATIENT, solve)
        except TooLarge as error:
            raise TooLarge(
                f"This fight is too large to solve exactly ({error}). "
                "Simulate it instead (--simulate N)."
            ) from None
    if not exact_if_quick:
        return simulation.run(executor, progress, kept)

    def solve_or_simulate(tables: StepTables) -> Odds:
        with suppress(TooLarge):
            return solve(tables)
        return simulation.run(executor, progress, kept or tables)

    return without_ledgers(encounter, QUICK, solve_or_simulate)


def check_method(exact: bool, simulate: int | None, seed: int) -> None:
    if exact and simulate is not None:
        raise BadInput("Ask for --exact or for --simulate, not both.")
    if simulate is not None and not 1 <= simulate <= MOST_FIGHTS:
        raise BadInput(f"--simulate takes a number of fights from 1 to {MOST_FIGHTS:,}.")
    check_seed(seed)


def check_seed(seed: int) -> None:
    if seed < 0:
        raise BadInput("The seed must not be negative.")


def _with_best_play(simulation: Simulation, exact: bool, progress: Progress | None) -> Odds:
    encounter, position = simulation.encounter, simulation.position
    try:
        solved = best_play.solve(encounter, position, PATIENT, progress=progress)
    except TooLarge as error:
        raise TooLarge(
            f"This fight is too large for the optimal tactic ({error}). "
            "Use expert, which learns to play well in a fight of any size."
        ) from None
    solved.tables.meter = Meter()
    if exact:
        found = exact_odds(solved.tables, position, progress, solved.policy, simulation.loop)
    else:
        block = partial(simulation.together, tables=solved.tables, policy=solved.policy)
        found = simulation.tally(block, progress=progress).simulated(
            encounter, position, simulation.seed
        )
    return replace(found, notes=[*found.notes, BEST_PLAY])
