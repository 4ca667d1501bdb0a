"""The public Python API. docs/python.md describes it.

Analysis is imported on first use, so that playing never waits for NumPy.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from mindfray.campaign.campaign import Campaign
from mindfray.core import System
from mindfray.core.errors import (
    AmbiguousCommand,
    BadInput,
    CommandError,
    CommandFailed,
    Conflict,
    IllegalMove,
    MalformedCommand,
    MindfrayError,
    NotAllowed,
    NotFound,
    StaleCommand,
    StoreError,
    TooLarge,
    did_you_mean,
    listed,
)
from mindfray.fight.experts.play import expert_names
from mindfray.fight.fight import Fight
from mindfray.fight.history.interrupted import interruption, is_a_fighters_choice
from mindfray.fight.tactics import PythonPilot, PythonTactic, Turn
from mindfray.fight.views.differences import standing
from mindfray.files import load_encounter, tidy_encounter
from mindfray.library.library import Library
from mindfray.referee import autopilot, loop
from mindfray.referee.encounter import Answerer, Encounter, describe_sheets
from mindfray.referee.position import Position
from mindfray.referee.saved import resolved
from mindfray.store.fights import Store
from mindfray.store.records import Entry

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from mindfray.odds.lab.advise import Advice
    from mindfray.odds.lab.analyst import Analyst
    from mindfray.odds.lab.audit.result import Audit
    from mindfray.odds.lab.balance import Balance
    from mindfray.odds.lab.compare import Comparison
    from mindfray.odds.lab.decision import Decision
    from mindfray.odds.lab.good_play import Case
    from mindfray.odds.lab.preview import Preview
    from mindfray.odds.lab.review.result import Review
    from mindfray.odds.lab.sweep import Sweep
    from mindfray.odds.result import Odds
    from mindfray.odds.workers import Progress

__all__ = [
    "AmbiguousCommand",
    "BadInput",
    "Campaign",
    "CommandError",
    "CommandFailed",
    "Conflict",
    "Encounter",
    "Fight",
    "IllegalMove",
    "Library",
    "MalformedCommand",
    "MindfrayError",
    "NotAllowed",
    "NotFound",
    "StaleCommand",
    "Store",
    "StoreError",
    "TooLarge",
    "Turn",
    "advise",
    "audit",
    "balance",
    "compare",
    "learn",
    "load",
    "odds",
    "preview",
    "report",
    "review",
    "sheet",
    "sweep",
]


@dataclass(frozen=True)
class Snapshot:
    """A fight at one moment, which can be sent to another process."""

    encounter: Encounter
    position: Position
    before_action: bool = False
    """An action is waiting for an answer, and this is the fight as that action found it."""
    choice: Entry | None = None
    """That action's entry, if what it waits for is a fighter's choice."""

    @classmethod
    def of(cls, fight: Fight) -> Snapshot:
        if fight.table.camp:
            raise BadInput(f"{fight.title} is a campaign. Name an encounter for its party to face.")
        waiting = fight.waiting
        choice = waiting if waiting and is_a_fighters_choice(waiting.question) else None
        return cls(fight.encounter, fight.position, waiting is not None, choice)

    def choice_of(self, fighter: str | None) -> Entry | None:
        """`choice`, unless someone other than its chooser is named."""
        chooser = self.choice.question.fighter if self.choice and self.choice.question else ""
        return self.choice if (fighter or chooser).casefold() == chooser.casefold() else None


Subject = str | Path | Mapping[str, Any] | Encounter | Fight | Snapshot
"""A file, an example's name, the tables of a file, an encounter, or a fight."""
Figures = TypeVar("Figures", "Odds", "Advice", "Preview")
_QUICK_SHARE = 0.05
"""Of the work, when good play's answer is wanted too."""
BEFORE_ACTION = "These figures are from before the action that is waiting for an answer."


def load(
    subject: Subject,
    changes: Mapping[str, Any] | None = None,
    *,
    system: System | None = None,
    campaign: Campaign | None = None,
) -> Encounter:
    """An encounter, with any changes such as `{"Ara.willpower": 6, "rulings.damage": "halved"}`.

    With `system`, it is read under that in place of the one that it names. With `campaign`, that
    party stands in for its players' side, hurt as they are.
    """
    if isinstance(subject, Fight | Snapshot):
        subject = subject.as_begun() if isinstance(subject, Fight) else subject.encounter
    if system and isinstance(subject, Encounter):
        subject = subject.to_data()
    if isinstance(subject, Mapping):
        subject = tidy_encounter(subject, system, opposed=campaign is None)
    elif not isinstance(subject, Encounter):
        subject = load_encounter(subject, system=system, opposed=campaign is None)
    if campaign:
        subject = campaign.facing(subject)
    if not changes:
        return subject
    from mindfray.odds.lab.vary import vary

    return vary(subject, changes)


def sheet(subject: Subject) -> dict[str, Any]:
    """Every fighter's traits, the figures derived from them, their powers and how they stand."""
    if isinstance(subject, Fight):
        subject = Snapshot(subject.encounter, subject.position)
    now = _snapshot(subject, None)
    cast = _with_cast(now)
    described = describe_sheets(cast, cast.sheets)
    for fighter, each in zip(described["fighters"], now.position.fighters, strict=True):
        fighter["powers"] = [resolved(power) for power in each.sheet.known_powers()]
        fighter["standing"] = standing(Answerer(cast), each)
    return described


def learn(
    subject: Subject, changes: Mapping[str, Any] | None = None, *, progress: Progress | None = None
) -> dict[str, list[str]]:
    """Have the experts learn an encounter or a fight, for play. It gives how each will fight."""
    from mindfray.odds.expert import lessons

    now = _snapshot(subject, changes)
    as_saved = replace(now.encounter, varied_from=None)
    lesson = lessons.learn(as_saved, now.position, progress=progress)
    if lesson is None:
        raise BadInput(
            "Nobody here is an expert, so there is nothing to learn. Make one with "
            f"--set {now.position.sides[-1]}.tactic=expert, or in a fight with 'auto WHO expert'."
        )
    names = expert_names(now.encounter, now.position)
    return {name: list(lesson.playbook[now.position.seat(name)]) for name in names}


def odds(
    subject: Subject,
    changes: Mapping[str, Any] | None = None,
    *,
    exact: bool = False,
    simulate: int | None = None,
    seed: int = 0,
    tactics: Mapping[str, PythonTactic] | None = None,
    spread: bool = False,
    expert: bool = False,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Odds:
    """Who will win an encounter, or a fight from where it stands.

    `tactics` gives Python functions to fighters, by name, side or "all". With `spread`, it finds
    what each fighter has left, and exact odds get the spread of lengths too. With `expert`, the
    result's `good_play` has the odds if the foes play well, and if everyone does.
    """
    if expert:
        from mindfray.odds.lab.good_play import beside
        from mindfray.odds.workers import in_turn, part_of, side_by_side

        if tactics:
            raise BadInput("Good play can't be learnt against a tactic written in Python.")
        method: dict[str, Any] = {"exact": exact, "simulate": simulate, "seed": seed}
        first, then = part_of(progress, 0, _QUICK_SHARE), part_of(progress, _QUICK_SHARE, 1)
        usual = odds(subject, changes, **method, spread=spread, executor=executor, progress=first)
        cases = cases_of_good_play(subject, changes)
        tasks = [partial(case.weigh, simulate=simulate, seed=seed) for case in cases]
        return beside(usual, *in_turn(side_by_side(tasks, executor), then))

    from mindfray.odds.lab.knobs import knob
    from mindfray.odds.solve import forecast

    now = _snapshot(subject, changes)
    now = replace(now, position=now.position.as_fought)
    if now.position.stage == "ended" and not now.position.decided:
        raise IllegalMove("The scene has ended. Begin the next one with 'scene' to see its odds.")
    for who, tactic in (tactics or {}).items():
        if not callable(tactic):
            change = {f"{who}.tactic": tactic}
            raise BadInput(f"tactics takes functions. To name one, make the change {change}.")
    cast = _with_cast(now)
    pilots = {
        seat: PythonPilot(now.encounter, tactic)
        for who, tactic in (tactics or {}).items()
        for seat in knob(cast, f"{who}.tactic").seats
    }
    is_ongoing = isinstance(subject, Fight | Snapshot) and not changes
    find = _analyst(subject, now).odds if is_ongoing else partial(forecast.odds, now.encounter)
    found = find(
        now.position,
        exact=exact,
        simulate=simulate,
        seed=seed,
        pilots=pilots,
        spread=spread,
        executor=executor,
        progress=progress,
    )
    return _marked(found, now)


def advise(
    subject: Subject,
    fighter: str | None = None,
    *,
    exact: bool = False,
    seconds: float = 2.0,
    seed: int = 0,
    progress: Progress | None = None,
) -> Advice:
    """The moves open now, best first, or the answers to a fighter's choice if one is waiting.

    An encounter is first begun as a fight with this seed. Asked again about the same moment of a
    fight, it adds to its rollouts.
    """
    from mindfray.odds.lab.decision import which_move

    method: dict[str, Any] = {"exact": exact, "seconds": seconds, "seed": seed}
    if isinstance(subject, Fight | Snapshot) and (choice := _now(subject).choice_of(fighter)):
        now = _now(subject)
        about, decision = choice.model_dump_json(), partial(_which_answer, now, choice)
        with suppress(IllegalMove):  # What the GM has forced, no rollout can follow.
            return _analyst(subject, now).advise(about, decision, **method, progress=progress)

    now, seat = _decision(subject, fighter, seed)
    decision = partial(which_move, now.encounter, now.position, seat, every_target=exact)
    advice = _analyst(subject, now).advise(
        (now.position, seat), decision, **method, progress=progress
    )
    if isinstance(subject, Fight | Snapshot):
        return _marked(advice, now)
    return replace(
        advice, notes=[f"The opening rolls are those of a fight with seed {seed}.", *advice.notes]
    )


def preview(subject: Subject, fighter: str | None = None, *, seed: int = 0) -> list[Preview]:
    """Each move open now, with its chance to hit and the distribution of its damage."""
    now, seat = _decision(subject, fighter, seed)
    menu = autopilot.menu(Answerer(now.encounter), now.position, seat)
    return [_marked(each, now) for each in _analyst(subject, now).previews(now.position, menu)]


def balance(
    subject: Subject,
    vary: str,
    *,
    side: str,
    target: float = 0.5,
    expert: bool = False,
    exact: bool = False,
    simulate: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Balance:
    """The value of a trait, such as "Warden.willpower", that gives a side the closest chance.

    With `expert`, the result's `good_play` has it if the foes play well, and if everyone does.
    """
    from mindfray.odds.lab import rebalance
    from mindfray.odds.lab.balance import balance
    from mindfray.odds.lab.method import Method
    from mindfray.odds.workers import in_turn, part_of, side_by_side

    encounter = load(subject)
    first = part_of(progress, 0, _QUICK_SHARE) if expert else progress
    quick = balance(encounter, vary, side, target, Method(exact, simulate, seed, executor, first))
    if not expert:
        return quick
    tasks = [each.run for each in rebalance.searches(encounter, quick, simulate, seed)]
    then = part_of(progress, _QUICK_SHARE, 1)
    return rebalance.beside(quick, *in_turn(side_by_side(tasks, executor), then))


def sweep(
    subject: Subject,
    axes: Mapping[str, Sequence[Any] | None],
    *,
    exact: bool = False,
    simulate: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """The odds at every value of one or two keys of a change. None means all of a switch's."""
    from mindfray.odds.lab.method import Method
    from mindfray.odds.lab.sweep import sweep

    return sweep(load(subject), axes, Method(exact, simulate, seed, executor, progress))


def compare(
    a: Subject,
    b: Subject,
    *,
    labels: tuple[str, str] = ("A", "B"),
    exact: bool = False,
    simulate: int | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Two encounters side by side, and whether the difference exceeds the margin."""
    from mindfray.odds.lab.compare import compare
    from mindfray.odds.lab.method import Method

    return compare(load(a), load(b), labels, Method(exact, simulate, seed, executor, progress))


def audit(
    subject: Subject,
    changes: Mapping[str, Any] | None = None,
    *,
    expert: bool | None = None,
    effort: float = 1,
    seed: int = 0,
    progress: Progress | None = None,
) -> Audit:
    """What matters in an encounter: its traits, powers, moves and rulings, and how long it takes.

    Fights follow the sheets' tactics. The moves that it counts are good play's, if that is soon
    learnt or `expert` says so. Four times the `effort` halves the margins.
    """
    from mindfray.odds.lab.audit.examiner import audit

    return audit(load(subject, changes), expert, effort, seed, progress)


def review(
    fight: Fight,
    *,
    side: str | None = None,
    shared: bool = False,
    expert: bool | None = None,
    effort: float = 1,
    seed: int = 0,
    progress: Progress | None = None,
) -> Review:
    """What decided a fight: each swing in a side's chance, split into the decision and the dice.

    A `shared` one holds only what the players could see. Decisions are set beside best play's if
    that can be solved, or else an expert's, if one is soon learnt or `expert` says so.
    """
    from mindfray.fight.review.swings import go_over
    from mindfray.fight.review.telling import check_side, tell

    if not isinstance(fight, Fight):
        raise BadInput("Only a fight that has been played can be reviewed, and not an encounter.")
    check_side(side, fight.position)
    story = go_over(fight.encounter, fight.entries(), expert, effort, seed, progress)
    return tell(story, side, shared=shared)


def report(
    result: Odds | Balance | Sweep | Comparison | Audit | Review,
    title: str = "Mindfray odds",
    *,
    side: str | None = None,
) -> str:
    """A self-contained HTML page. A sweep of two things charts `side`, by default the players'."""
    from mindfray.odds.lab.report import page

    return page(result, title, side)


def cases_of_good_play(subject: Subject, changes: Mapping[str, Any] | None = None) -> list[Case]:
    """For the front ends, which show each as it is ready."""
    from mindfray.odds.lab.good_play import cases

    now = _snapshot(subject, changes)
    return cases(now.encounter, now.position)


def _analyst(subject: Subject, now: Snapshot) -> Analyst:
    """A fight keeps its analyst from move to move."""
    from mindfray.odds.lab.analyst import Analyst

    is_a_fight = isinstance(subject, Fight | Snapshot)
    return Analyst.of(now.encounter) if is_a_fight else Analyst(now.encounter)


def _which_answer(now: Snapshot, choice: Entry) -> Decision:
    from mindfray.odds.lab.decision import which_answer

    stopped = interruption(now.encounter, now.position, choice)
    if not (stopped and choice.question):
        raise IllegalMove("Only a choice in the middle of a move can be weighed.")
    return which_answer(now.encounter, now.position, stopped, choice.question.prompt)


def _marked(figures: Figures, now: Snapshot) -> Figures:
    if not now.before_action:
        return figures
    return replace(figures, before_action=True, notes=[BEFORE_ACTION, *figures.notes])


def _now(fight: Fight | Snapshot) -> Snapshot:
    return Snapshot.of(fight) if isinstance(fight, Fight) else fight


def _with_cast(now: Snapshot) -> Encounter:
    """The encounter with its fighters as they are now, latecomers and changed sheets included."""
    return replace(now.encounter, sheets=tuple(fighter.sheet for fighter in now.position.fighters))


def _snapshot(subject: Subject, changes: Mapping[str, Any] | None) -> Snapshot:
    if not isinstance(subject, Fight | Snapshot):
        encounter = load(subject, changes)
        return Snapshot(encounter, Position.before(encounter))
    now = _now(subject)
    if not changes:
        return now
    encounter = load(_with_cast(now), changes)
    fighters = (
        old.but(sheet=new) for old, new in zip(now.position.fighters, encounter.sheets, strict=True)
    )
    return Snapshot(encounter, now.position.but(fighters=tuple(fighters)), now.before_action)


def _decision(subject: Subject, fighter: str | None, seed: int) -> tuple[Snapshot, int]:
    """The position, and the seat whose move is in question."""
    if not isinstance(subject, Fight | Snapshot):
        subject = Fight.start(load(subject), seed=seed)
    now = _now(subject)
    due = {
        now.position.fighters[seat].name: seat
        for seat in loop.ready(Answerer(now.encounter), now.position)
    }
    names = [each.name for each in now.position.fighters]
    if fighter is not None and fighter.casefold() not in map(str.casefold, names):
        raise NotFound(f"Nobody here is called '{fighter[:60]}'.{did_you_mean(fighter, names)}")
    if now.position.decided:
        raise IllegalMove("This fight is over, so there are no moves to weigh.")
    if not due:
        raise IllegalMove("Nobody is due to act, so there are no moves to weigh.")
    for name, seat in due.items():
        if fighter is None or name.casefold() == fighter.casefold():
            return now, seat
    raise BadInput(f"Only {listed(due, 'and')} can act now.")
