"""Weigh a decision: by solving the game if that can be done, and otherwise by rollouts."""

import time
from dataclasses import replace
from functools import cached_property, partial

from mindfray.core.errors import BadInput, TooLarge
from mindfray.odds.batch.loop import BatchLoop, LoopMaker
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.expert import lessons
from mindfray.odds.expert.loop import ExpertLoop
from mindfray.odds.expert.player import Expert
from mindfray.odds.lab import stand_in
from mindfray.odds.lab.advice import Advice, RankedMove
from mindfray.odds.lab.decision import Decision
from mindfray.odds.lab.race import Race
from mindfray.odds.lab.reasons import Reasons
from mindfray.odds.lab.rollouts import Rollouts
from mindfray.odds.lab.standings import Standing
from mindfray.odds.solve import best_play
from mindfray.odds.solve.budget import PATIENT, game_budget
from mindfray.odds.solve.forecast import BEST_PLAY
from mindfray.odds.workers import Progress
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.text import percent

__all__ = ["Advice", "Adviser", "RankedMove"]

MOST_SECONDS = 600
_A_CROWD, _LAST_EXTENSION = 12, 4
"""With no more fighters, rough advice gets its time again, until it has had so many times that."""
_ROLLOUTS = (
    "After the move, everyone follows their tactic. Others on the same tick then act as their "
    "tactics would, and results land together."
)
_CUT_SHORT = (
    "Time ran out with {} of the rollouts unfinished. Those were judged by each side's strength, "
    "which widens the margin. 'mindfray advise --seconds N' allows longer."
)
_TIES = "Every move has the same dice. One is tied if it is behind by no more than the margin."
_REASONS = "A reason tells what has happened by {}'s next turn."
_DECIMALS = 9
"""Exact chances that agree so far are equal."""


class Adviser:
    """Each time that it is asked, it goes on from where it stopped."""

    def __init__(
        self, encounter: Encounter, tables: StepTables, decision: Decision, seed: int
    ) -> None:
        self._tables, self._decision, self._seed = tables, decision, abs(seed)
        self._encounter, self._position = encounter, decision.position
        self._fighter = decision.position.fighters[decision.seat]
        self._experts = lessons.experts(self._encounter, self._position)
        self._lesson = self._experts and (
            lessons.known(self._encounter, self._position, seed=self._seed)
            or lessons.known(self._encounter, self._position)
        )
        self._solved: Advice | None = None
        self._is_too_large = False

    @property
    def is_out_of_date(self) -> bool:
        """Whether the experts have learnt the fight since `smart` began to stand in for them."""
        stands_in = bool(self._experts) and not self._lesson
        return stands_in and not stand_in.untaught(self._encounter, self._position)

    def advise(
        self, *, exact: bool = False, seconds: float = 2.0, progress: Progress | None = None
    ) -> Advice:
        if not 0 < seconds <= MOST_SECONDS:
            raise BadInput(
                f"The time for rollouts must be above 0 and at most {MOST_SECONDS} seconds."
            )
        if not self._solved and (exact or not self._is_too_large):
            try:
                self._solved = self._solve(exact, progress)
            except TooLarge as error:
                self._is_too_large = True
                if exact:
                    raise TooLarge(
                        f"Best play is too much to solve here ({error}). "
                        "Leave out --exact for rollouts."
                    ) from None
        return self._solved or self._roll_out(seconds, progress)

    def _solve(self, is_patient: bool, progress: Progress | None) -> Advice:
        decision = self._decision
        budget = PATIENT if is_patient else game_budget(len(self._position.standing))
        game = best_play.solve(self._encounter, self._position, budget, decision, progress)
        wins = game.chances(decision.side).tolist()
        standings = [Standing(win, 0, round(max(wins) - win, _DECIMALS)) for win in wins]
        advice = self._advice(standings, self._reasons, [BEST_PLAY])
        return replace(advice, method="exact", states=len(game))

    def _roll_out(self, seconds: float, progress: Progress | None) -> Advice:
        began = time.monotonic()
        reasons = self._reasons
        standings = self._race.run(seconds, progress, began)
        is_a_crowd = len(self._position.standing) > _A_CROWD
        while standings.is_rough and not is_a_crowd:
            if (now := time.monotonic()) > began + _LAST_EXTENSION * seconds:
                break
            standings = self._race.run(seconds, progress, now)
        notes = [_ROLLOUTS]
        if standings.unfinished:
            notes.append(_CUT_SHORT.format(percent(standings.unfinished)))
        if self._experts and not self._lesson:
            notes.append(stand_in.note(self._position, self._experts))
        return replace(
            self._advice(standings.each, reasons, [*notes, _TIES], standings.unfinished < 0.5),
            rollouts=int(standings.counts.max()),
            unfinished=standings.unfinished,
            settled=not len(standings.contenders()),
        )

    def _advice(
        self, standings: list[Standing], reasons: Reasons, notes: list[str], is_ranked: bool = True
    ) -> Advice:
        decision, fighter = self._decision, self._fighter
        ranking = list(range(len(standings)))
        if is_ranked:
            ranking.sort(key=lambda each: (not standings[each].is_tied, standings[each].behind))
        moves = []
        for number, reason in zip(ranking, reasons.of(ranking), strict=True):
            (command, label), standing = decision.candidates[number], standings[number]
            figures = {**vars(standing), "tied": standing.is_tied}
            moves.append(RankedMove(command, label=label, reason=reason, **figures))
        if any(move.reason for move in moves):
            notes = [*notes, _REASONS.format(fighter.name)]
        caveats = self._encounter.system.caveats(Answerer(self._encounter))
        notes = [*notes, *decision.notes, *caveats]
        return Advice(
            "simulated", fighter.name, fighter.side, moves, notes, question=decision.question
        )

    @cached_property
    def _rollouts(self) -> Rollouts:
        make_loop: LoopMaker = BatchLoop
        if self._lesson:
            make_loop = partial(ExpertLoop, [partial(Expert, self._lesson, self._experts)])
        return Rollouts(self._tables, self._decision, self._seed, make_loop)

    @cached_property
    def _race(self) -> Race:
        return Race(self._rollouts)

    @cached_property
    def _reasons(self) -> Reasons:
        return Reasons(self._rollouts)
