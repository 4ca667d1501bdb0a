"""`python -m bench.advice [POSITIONS [ENCOUNTER...]]`: do advice's margins hold?

Each position comes from a seeded fight, some way in. It is advised on twice, from cold and for the
default time. The truth is taken from other dice: thirty times as many rollouts of each move as the
advice gave that move. A position takes about half a minute.
"""

import os
import sys
import time
from itertools import chain, count, cycle, islice
from math import hypot, inf
from random import Random
from statistics import mean, median
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from bench.measure import ENCOUNTERS
from mindfray import api
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.lab.advise import Adviser
from mindfray.odds.lab.decision import which_move
from mindfray.odds.lab.rollouts import Rollouts
from mindfray.odds.lab.standings import Standings
from mindfray.referee import loop
from mindfray.referee.encounter import Answerer

VETERANS = ENCOUNTERS / "mindscape-veterans.toml"
FIGHTS = (VETERANS, "vers-party", VETERANS, "guild-party", VETERANS, "dream-party", VETERANS)
FIGHTS += ("supermen-party", VETERANS, "mindscape-party")
TIMES_AS_LONG, TRIES, BATCH = 30, 2, 20_000
OPEN = (0.1, 0.9)
"""A position is used only if the mover's chance is in this range, so that its move can matter."""


class Verdict(NamedTuple):
    loss: float
    """How far the first move truly is below the best."""
    worst_tie: float
    """The same, for the worst move that was called tied."""
    wins_covered: list[bool]
    gaps_covered: list[bool]
    rollouts: int
    seconds: float


def decisions(sources):
    for seed, source in zip(count(), cycle(sources)):
        fight = api.Fight.start(api.load(source), seed=seed)
        for _ in range(Random(seed).randrange(4 * len(fight.position.fighters))):
            while not fight.position.decided and fight.question:
                fight.do(fight.question.options[0])
            if not fight.position.decided:
                fight.do("go")
        due = [] if fight.question else loop.ready(Answerer(fight.encounter), fight.position)
        if due:
            decision = which_move(fight.encounter, fight.position, due[0], every_target=False)
            chance = api.odds(fight, simulate=200).win[fight.position.sides[decision.side]]
            if len(decision.candidates) > 1 and OPEN[0] < chance < OPEN[1]:
                yield getattr(source, "stem", source), fight.encounter, decision


def from_cold(encounter, decision, seed):
    """The advice, each move's number of rollouts, and the seconds taken."""
    began = time.monotonic()
    adviser = Adviser(encounter, StepTables(encounter), decision, seed)
    advice = adviser.advise()
    return advice, adviser._race.standings.counts, time.monotonic() - began


def truth(encounter, decision, wanted):
    rollouts = Rollouts(StepTables(encounter), decision, seed=TRIES)
    standings = Standings(len(wanted))
    while len(short := np.flatnonzero(standings.counts < wanted)):
        counts = standings.counts[short]
        copies = min(BATCH // len(short), int((wanted[short] - counts).min()))
        standings.add(short, rollouts.fight(short, counts, copies, inf, lambda: True))
    commands = (each.command for each in decision.candidates)
    return dict(zip(commands, standings.each, strict=True))


def judged(advice, seconds, true):
    """The truth has a little error of its own, which is allowed for."""
    first, allowance = true[advice.moves[0].command], hypot(1, TIMES_AS_LONG**-0.5)
    pairs = [(move, true[move.command]) for move in advice.moves]
    return Verdict(
        first.behind,
        max(real.behind for move, real in pairs if move.tied),
        [abs(move.win - real.win) <= allowance * move.margin for move, real in pairs],
        [
            abs(move.behind - (first.win - real.win)) <= allowance * move.behind_margin
            for move, real in pairs[1:]
        ],
        advice.rollouts,
        seconds,
    )


def verdicts(encounter, decision):
    tries = [from_cold(encounter, decision, seed) for seed in range(TRIES)]
    if tries[0][0].method == "exact":
        return []
    most = np.max([counts for _, counts, _ in tries], axis=0)
    true = truth(encounter, decision, TIMES_AS_LONG * most)
    return [judged(advice, seconds, true) for advice, _, seconds in tries]


def summary(found):
    def share(lists):
        every = [each for some in lists for each in some]
        return f"{mean(every):.1%} of {len(every)}"

    def points(gaps):
        return f"{100 * mean(gaps):.2f} on average, {100 * max(gaps):.1f} at worst"

    yield "Points that the first move is below the best", points([v.loss for v in found]), "1.5"
    yield "The same for the worst move called tied", points([v.worst_tie for v in found]), "4"
    yield "Chances within their margins", share(v.wins_covered for v in found), "95%"
    yield "Gaps within their margins", share(v.gaps_covered for v in found), "95%"
    yield "Rollouts of the leader, median", f"{median(v.rollouts for v in found):,.0f}", ""
    yield "Seconds, with the try at solving, median", f"{median(v.seconds for v in found):.1f}", ""


def checked(sources):
    for name, encounter, decision in decisions(sources):
        if found := verdicts(encounter, decision):
            tries = (
                f"first {v.loss:.1%} behind, ties {v.worst_tie:.1%}, {v.rollouts:,} rollouts"
                for v in found
            )
            print(f"{name}, {len(decision.candidates)} moves: {'; '.join(tries)}", flush=True)
            yield found


def main(positions="10", *sources):
    found = list(chain(*islice(checked(sources or FIGHTS), int(positions))))
    print(f"\n| Over {positions} positions | Figure | Target |\n|---|---|---|")
    for row in summary(found):
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
