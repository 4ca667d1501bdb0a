"""Audit an encounter, within a budget of counted work."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from mindfray.core.system import EXPERT, OPTIMAL
from mindfray.odds.batch.same_dice import SameDice
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.expert import lessons
from mindfray.odds.expert.lesson import Lesson
from mindfray.odds.lab.audit import habits, reading, variants
from mindfray.odds.lab.audit.findings import findings
from mindfray.odds.lab.audit.pace import pace
from mindfray.odds.lab.audit.result import (
    USUALLY,
    WELL,
    Audit,
    GoingFirst,
    PowerWorth,
    RuleWorth,
    TraitWorth,
    Worth,
)
from mindfray.odds.lab.audit.trials import RESULT, TIME, Ends, Ring, Start, Trials, worth
from mindfray.odds.lab.audit.variants import Raised, Without
from mindfray.odds.lab.effort import Budget, check_effort
from mindfray.odds.lab.good_play import as_an_expert, as_experts
from mindfray.odds.lab.standings import margin_of_mean
from mindfray.odds.lab.twins import SECOND
from mindfray.odds.result import is_a_slog, margin_of, rules_in_force
from mindfray.odds.solve.forecast import check_seed
from mindfray.odds.workers import Progress, part_of
from mindfray.referee.encounter import Encounter


class _Plan(NamedTuple):
    """The work at an effort of 1."""

    seconds: float
    watched: int
    """The fights in which moves, and what the rules read, are noted."""
    fewest: int
    """The fights for any change. More effort goes to more changes before it adds to these."""
    counted: int
    """The actions in which rolls and hits are counted."""


_SMALL = _Plan(seconds=24, watched=1_000, fewest=200, counted=2_000)
_LARGE = _Plan(seconds=34, watched=300, fewest=60, counted=800)
_FEWEST_OF_ANYTHING, _MOST_FIGHTS = 20, 20_000
_LEARNING, _FOR_SHEETS = 0.35, 0.55
"""Shares: of the time, and of the budget."""
_COUNTED_BY_EXPERTS = 1 / 4
_SAME_LESSON = "Experts learnt the encounter as it is, and did not learn each change afresh."
_OPTIMAL = "Here expert stands in for optimal."
_COPIES = "Of fighters who differ only in name, the first stands for all."
_SLOW_TO_LEARN = (
    "Good play is slow to learn in a fight of this size, so it is left out unless asked for."
)


def audit(
    encounter: Encounter, expert: bool | None, effort: float, seed: int, progress: Progress | None
) -> Audit:
    check_effort(effort)
    check_seed(seed)
    sheets = (as_an_expert(each) if each.tactic == OPTIMAL else each for each in encounter.sheets)
    played, taught = replace(encounter, sheets=tuple(sheets)), as_experts(encounter)
    is_small = lessons.is_soon_learnt(encounter)
    adds_good_play = (is_small if expert is None else expert) and taught != played
    has_experts = any(map(encounter.system.is_expert, played.sheets))

    first, both = _LEARNING * has_experts, _LEARNING * (has_experts + adds_good_play)
    lesson = lessons.learn_afresh(played, seed, part_of(progress, 0, first))
    good_play = None
    if adds_good_play:
        report = part_of(progress, first, both)
        good_play = taught, lessons.learn_afresh(taught, seed, report, briefly=not expert)
    examiner = _Examiner(played, lesson, is_small, effort, seed, part_of(progress, both, 1))
    found = examiner.run(good_play)
    notes = {
        _SAME_LESSON: has_experts,
        _OPTIMAL: played != encounter,
        _SLOW_TO_LEARN: expert is None and not is_small and taught != played,
        _COPIES: len(variants.seats_to_weigh(encounter)) < len(encounter.sheets),
    }
    said = [*filter(notes.get, notes), *rules_in_force(encounter)]
    return replace(found, findings=findings(found), notes=said)


class _Examiner:
    def __init__(
        self,
        encounter: Encounter,
        lesson: Lesson | None,
        is_small: bool,
        effort: float,
        seed: int,
        progress: Progress | None,
    ) -> None:
        plan = _SMALL if is_small else _LARGE
        self._encounter, self._seed = encounter, seed
        self._side = encounter.sides.index(encounter.players_side() or encounter.sides[0])
        self._budget = Budget(plan.seconds * SECOND * effort, progress)
        self._untried: list[str] = []
        self._watched, self._counted = _scaled(plan.watched, effort), _scaled(plan.counted, effort)
        fewest, most = _scaled(plan.fewest, min(1, effort)), _scaled(_MOST_FIGHTS, effort)
        with reading.watched(encounter) as (counting, self._read):
            self._ring = Ring(SameDice(StepTables(counting), seed), lesson, self._budget)
            ends = self._ring.watch(self._watched)
        drags = is_a_slog(encounter.system.clock, ends[:, TIME].mean())
        self._trials = Trials(self._ring, fewest, most, is_strict=drags or not is_small)

    def run(self, taught: tuple[Encounter, Lesson | None] | None) -> Audit:
        ring, encounter = self._ring, self._encounter
        counted = round(self._counted * (_COUNTED_BY_EXPERTS if ring.lesson else 1))
        its_pace = pace(ring, encounter, counted, self._seed)
        well_played = ring.under(*taught) if taught else ring
        good_play = well_played.watch(self._watched) if taught else None
        moves = well_played.habits.shares()
        if taught:
            its_pace = replace(its_pace, with_good_play=float(well_played.habits.actions.mean()))
        (first, last), traits, powers = self._weigh_sheets()
        rules = self._weigh_rules()

        ends = ring.as_it_is()
        win = self._chance(ends)
        return Audit(
            side=encounter.sides[self._side],
            win=win,
            margin=margin_of(win, len(ends)),
            fights=len(ends),
            played=_how_played(encounter),
            traits=traits,
            powers=powers,
            rules=rules,
            first=self._going_first(first, last),
            moves=moves,
            dominant=habits.dominant(moves),
            good_play=None if good_play is None else worth(good_play, ends, self._side),
            pace=its_pace,
            untried=self._untried,
        )

    def _weigh_sheets(self) -> tuple[tuple[Ends, Ends], list[TraitWorth], list[PowerWorth]]:
        """These changes leave the rules alone, so they share step tables and batches."""
        encounter, ring = self._encounter, self._ring
        seats = variants.seats_to_weigh(encounter)
        raised = [each for seat in seats for each in variants.raised(encounter, seat, self._read)]
        lacking = [each for seat in seats for each in variants.without_each_power(encounter, seat)]
        changes = self._in_order_of_interest(raised, lacking)
        starts = [ring.with_sheet(each.seat, each.sheet) for each in changes if each.sheet]
        work = _FOR_SHEETS * self._budget.left
        first, last, *others = self._trials.of(ring, [*self._first_and_last(), *starts], work)
        ends = dict(zip(changes, others, strict=False))
        self._untried += [each.key(encounter) for each in changes if each not in ends]

        return (
            (first, last),
            [
                self._trait(each, ends.get(each))
                for each in raised
                if each in ends or not each.sheet
            ],
            [self._power(each, ends[each]) for each in lacking if each in ends],
        )

    def _in_order_of_interest(
        self, raised: Sequence[Raised], lacking: Sequence[Without]
    ) -> list[Raised | Without]:
        """Powers, then the traits that sheets give, then the rest. The players' come first."""
        read = [each for each in raised if each.sheet]
        read.sort(key=lambda each: (not each.written, self._side_of(each.seat) != self._side))
        return [*lacking, *read]

    def _trait(self, change: Raised, ends: Ends | None) -> TraitWorth:
        side, name = self._side_of(change.seat), self._encounter.sheets[change.seat].name
        found = self._unread() if ends is None else worth(ends, self._ring.as_it_is(), side)
        _, trait, value, written, _ = change
        return TraitWorth(**asdict(found), fighter=name, trait=trait, value=value, written=written)

    def _power(self, change: Without, ends: Ends) -> PowerWorth:
        found = worth(self._ring.as_it_is(), ends, self._side_of(change.seat))
        return PowerWorth(**asdict(found), fighter=change.sheet.name, power=change.power)

    def _going_first(self, first: Ends, last: Ends) -> GoingFirst:
        lead = asdict(worth(first, last, self._side))
        return GoingFirst(**lead, first=self._chance_beside(first), last=self._chance_beside(last))

    def _first_and_last(self) -> list[Start]:
        seats = range(len(self._encounter.sheets))
        is_theirs = [self._side_of(seat) == self._side for seat in seats]
        return [
            self._ring.start._replace(precedence=tuple(lead * each for each in is_theirs))
            for lead in (-1, 1)
        ]

    def _weigh_rules(self) -> list[RuleWorth]:
        others = list(variants.other_rules(self._encounter, self._read))
        left = sum(each.encounter is not None for each in others)
        rules = []
        for key, value, to, encounter in others:
            about = {"key": key, "value": value, "to": to}
            if encounter is None:
                rules.append(RuleWorth(**asdict(self._unread()), **about))
            elif self._trials.is_strict and self._budget.left < 0:
                self._untried.append(key)
            else:
                rules.append(RuleWorth(**self._under(encounter, self._budget.left / left), **about))
                left -= 1
        return rules

    def _under(self, encounter: Encounter, work: float) -> dict[str, Any]:
        ring = self._ring.under(encounter, self._ring.lesson)
        (ends,) = self._trials.of(ring, [ring.start], work)
        usual = self._ring.as_it_is(len(ends))
        added = (ends[:, TIME] - usual[:, TIME]) / max(1, usual[:, TIME].mean())
        lengths = {"longer": float(added.mean()), "longer_margin": margin_of_mean(added)}
        return asdict(worth(ends, usual, self._side)) | lengths

    def _unread(self) -> Worth:
        return Worth(gain=0.0, margin=0.0, effect="unread", fights=self._watched)

    def _side_of(self, seat: int) -> int:
        return self._encounter.sides.index(self._encounter.sheets[seat].side)

    def _chance_beside(self, ends: Ends) -> float:
        """Bad dice count against nobody: it is the usual chance, and their gain on those dice."""
        usual = self._ring.as_it_is()
        return min(1, max(0, self._chance(usual) + worth(ends, usual, self._side).gain))

    def _chance(self, ends: Ends) -> float:
        return float((ends[:, RESULT] == self._side).mean())


def _scaled(count: int, effort: float) -> int:
    return max(_FEWEST_OF_ANYTHING, round(count * effort))


def _how_played(encounter: Encounter) -> str:
    tactics = {sheet.tactic for sheet in encounter.sheets}
    if len(tactics) > 1:
        return "with these tactics"
    (tactic,) = tactics
    return {"smart": USUALLY, EXPERT: WELL}.get(tactic, f"played as {tactic}")
