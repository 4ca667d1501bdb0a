"""Find each swing in a fight's odds, and how much of it was down to decisions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from mindfray.core.errors import IllegalMove
from mindfray.fight.review.retrace import Trace, retrace
from mindfray.odds.lab.effort import check_effort
from mindfray.odds.lab.good_play import as_an_expert, as_experts
from mindfray.odds.lab.review.appraise import Appraiser, Chances, Estimate, Standard, Verdict
from mindfray.odds.lab.review.made import MoveMade
from mindfray.odds.solve.forecast import check_seed
from mindfray.odds.workers import Progress
from mindfray.referee.encounter import Encounter
from mindfray.referee.position import Position
from mindfray.store.records import Entry, TableState


class Judged(NamedTuple):
    fighter: str
    is_a_move: bool
    """Or else it is an answer in the middle of one."""
    verdict: Verdict


@dataclass
class Swing:
    entry: Entry
    before: Position
    after: Position
    """Once any time has passed in which no dice were rolled."""
    trace: Trace | None
    """None for the GM's commands, and for what today's rules would play otherwise."""
    judged: list[Judged] = field(default_factory=list)
    change: Chances = field(default_factory=dict)
    margin: float = 0

    @property
    def is_the_gms(self) -> bool:
        return self.entry.kind == "gm" or bool(self.trace and self.trace.overrides)

    @property
    def is_foregone(self) -> bool:
        """Whether all that happened followed from the decisions."""
        has_dice = any(answer.dice for answer in self.entry.answers)
        return self.trace is not None and not (has_dice or self.is_the_gms)


@dataclass(frozen=True)
class Story:
    """All that a review is told from, secrets included. It can be sent to another process."""

    encounter: Encounter
    position: Position
    table: TableState
    """These two are as the fight now stands."""
    start: Chances
    swings: list[Swing]
    standard: Standard
    rollouts: int


def go_over(
    encounter: Encounter,
    entries: Sequence[Entry],
    expert: bool | None,
    effort: float,
    seed: int,
    progress: Progress | None = None,
) -> Story:
    check_effort(effort)
    check_seed(seed)
    taught = as_experts(encounter)
    swings = list(_swings(taught, [each for each in entries if not each.question]))
    if all(each.entry.kind != "action" for each in swings):
        raise IllegalMove("Nobody has acted in this fight yet, so there is nothing to review.")
    unknown = [each for each in swings if not (each.is_foregone or _is_over(each.after))]
    made = [(swing, each) for swing in swings if swing.trace for each in swing.trace.made]
    positions = [swings[0].before, *(each.after for each in unknown)]
    actions = sum(each.entry.kind == "action" for each in swings)
    appraiser = Appraiser(taught, positions, [each for _, each in made])
    found = appraiser.appraise(actions, expert, effort, seed, progress)

    for (swing, each), verdict in zip(made, found.verdicts, strict=True):
        if verdict:
            name = each.position.fighters[each.seat].name
            swing.judged.append(Judged(name, isinstance(each, MoveMade), verdict))
    start, *later = found.estimates
    _chain(start, swings, {id(swing): each for swing, each in zip(unknown, later, strict=True)})
    for swing in swings:
        swing.trace = swing.trace and replace(swing.trace, made=[])  # Those hold the rules' code.
    now = Position.from_data(encounter.system, entries[-1].position)
    table = entries[-1].table
    return Story(encounter, now, table, start.chances, swings, found.standard, found.rollouts)


def _swings(encounter: Encounter, entries: Sequence[Entry]) -> Iterator[Swing]:
    positions = [_taught(Position.from_data(encounter.system, e.position)) for e in entries]
    latest = None
    for (earlier, entry), (before, after) in zip(
        pairwise(entries), pairwise(positions), strict=True
    ):
        is_between_scenes = _is_over(before) and _is_over(after) and before.winner == after.winner
        if is_between_scenes or (entry.kind == "gm" and before == after):
            continue
        trace = None
        if entry.kind != "gm":
            trace = retrace(encounter, before, earlier.table, entry, after)
        swing = Swing(entry, before, after, trace)
        if not (trace and entry.kind == "clock" and swing.is_foregone and not trace.made):
            yield (latest := swing)
        elif latest:
            latest.after = after
            if latest.trace:
                latest.trace.facts += trace.facts


def _taught(position: Position) -> Position:
    fighters = (each.but(sheet=as_an_expert(each.sheet)) for each in position.fighters)
    return position.but(fighters=tuple(fighters))


def _is_over(position: Position) -> bool:
    return position.stage == "ended" or position.decided


def _chain(start: Estimate, swings: Sequence[Swing], estimates: dict[int, Estimate]) -> None:
    """Give each swing its change. Where no dice fell, there is no luck, and so no new estimate."""
    now = start
    for swing in swings:
        after = estimates.get(id(swing)) or _without_an_estimate(now, swing)
        sides = {**now.chances, **after.chances}
        swing.change = {s: after.chances.get(s, 0) - now.chances.get(s, 0) for s in sides}
        margins = [each.verdict.margin for each in swing.judged]
        swing.margin = hypot(*margins, *(() if swing.is_foregone else (now.margin, after.margin)))
        now = after


def _without_an_estimate(now: Estimate, swing: Swing) -> Estimate:
    if swing.after.as_fought.decided:
        return Estimate({side: float(side == swing.after.winner) for side in swing.after.sides}, 0)
    chances = defaultdict(float, now.chances)
    for each in swing.judged:
        for side, change in each.verdict.change.items():
            chances[side] = min(1, max(0, chances[side] + change))
    return Estimate(dict(chances), hypot(now.margin, *(j.verdict.margin for j in swing.judged)))
