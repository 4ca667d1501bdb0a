"""Rank the moves open now by the chance of winning the fight."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np

from mindfray.core.errors import BadInput, TooLarge
from mindfray.odds.batch.cast import Cast
from mindfray.odds.batch.columns import Sampler
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.lab.rollouts import roll_out
from mindfray.odds.result import margin_of
from mindfray.odds.solve import best_play
from mindfray.odds.solve.budget import PATIENT, game_budget
from mindfray.odds.solve.forecast import BEST_PLAY
from mindfray.odds.workers import Progress
from mindfray.referee import autopilot
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.notation import spell_action
from mindfray.referee.position import Position
from mindfray.referee.wording import label_action
from mindfray.text import percent, plus_or_minus

MOST_SECONDS = 600
MOST_TARGETS = 6
_ROLLOUTS = (
    "After the move, everyone follows their tactic. Others on the same tick then act as their "
    "tactics would, and results land together."
)
_CUT_SHORT = (
    "Time ran out with {} of the rollouts unfinished. Those were judged by each side's strength, "
    "which widens the margin. 'mindfray advise --seconds N' allows longer."
)
_TIES = "Moves that are tied can't be told apart, and are listed in smart's order."
_EXACT_TIE = 1e-9


@dataclass(frozen=True)
class RankedMove:
    command: str
    win: float
    margin: float
    tied: bool
    """Whether it can't be told from the best. The best move is tied with itself."""
    label: str = ""
    """The command in the game's words."""


@dataclass(frozen=True)
class Advice:
    method: Literal["exact", "simulated"]
    fighter: str
    side: str
    moves: list[RankedMove]
    """Those tied for best come first, in `smart`'s order, and then the rest by their chances."""
    notes: list[str]
    states: int | None = None
    rollouts: int | None = None
    """For each move."""
    unfinished: float = 0
    """The share of the rollouts that time cut short."""

    @property
    def ranked(self) -> bool:
        """Whether enough rollouts ended for the figures to be chances of winning."""
        return self.unfinished < 0.5

    before_action: bool = False
    """An action is waiting for an answer, and these figures are from before it."""

    @property
    def clear_best(self) -> RankedMove | None:
        """The best move, if it stands apart from all the others."""
        return self.moves[0] if len(self.moves) > 1 and not self.moves[1].tied else None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def how(self) -> str:
        if self.method == "exact":
            return f"solved for best play by both sides, over {self.states:,} states"
        if not self.ranked:
            return "too long a fight to rank its moves in this time"
        margin = max(move.margin for move in self.moves)
        return f"{self.rollouts:,} rollouts a move, 95% margin {plus_or_minus(margin)} points"


def advise(
    encounter: Encounter,
    position: Position,
    seat: int,
    *,
    exact: bool = False,
    seconds: float = 2.0,
    seed: int = 0,
    progress: Progress | None = None,
) -> Advice:
    """Solved if there are two sides and the game fits its budget, or else by rollouts."""
    if not 0 < seconds <= MOST_SECONDS:
        raise BadInput(f"The time for rollouts must be above 0 and at most {MOST_SECONDS} seconds.")
    ask, fighter = Answerer(encounter), position.fighters[seat]
    side = position.sides.index(fighter.side)
    actions = autopilot.menu(ask, position, seat, None if exact else MOST_TARGETS)
    commands = [spell_action(encounter.system, position, action) for action in actions]
    labels = [label_action(encounter.system, position, action) for action in actions]
    notes = list(encounter.system.caveats(ask))
    if not exact and len(position.foes(seat)) > MOST_TARGETS:
        notes.insert(0, f"Only moves on the {MOST_TARGETS} likeliest targets were weighed.")

    try:
        budget = PATIENT if exact else game_budget(len(position.standing))
        solved = best_play.solve(encounter, position, budget, actions, progress)
    except TooLarge as error:
        if exact:
            raise TooLarge(
                f"Best play is too much to solve here ({error}). Leave out --exact for rollouts."
            ) from None
    else:
        moves = _ranked(commands, labels, solved.chances(side).tolist(), [0.0] * len(actions))
        notes = [BEST_PLAY, *notes]
        return Advice("exact", fighter.name, fighter.side, moves, notes, states=len(solved))

    loop = BatchLoop(
        Cast(Sampler(StepTables(encounter), np.random.default_rng(abs(seed))), position)
    )
    found = roll_out(loop, actions, side, seconds, progress)
    wins = found.wins.tolist()
    margins = [min(1.0, margin_of(win, found.each) + found.unfinished) for win in wins]
    cut_short = [_CUT_SHORT.format(percent(found.unfinished))] if found.unfinished else []
    return Advice(
        "simulated",
        fighter.name,
        fighter.side,
        _ranked(commands, labels, wins, margins),
        [_ROLLOUTS, *cut_short, _TIES, *notes],
        rollouts=found.each,
        unfinished=found.unfinished,
    )


def _ranked(
    commands: list[str], labels: list[str], wins: list[float], margins: list[float]
) -> list[RankedMove]:
    best = wins.index(max(wins))
    # Luck flatters the best of many noisy figures, so the gap must pass both margins in full.
    moves = []
    for command, label, win, margin in zip(commands, labels, wins, margins, strict=True):
        tied = wins[best] - win <= margins[best] + margin + _EXACT_TIE
        moves.append(RankedMove(command, win, margin, tied, label))
    return sorted(moves, key=lambda move: -2 if move.tied else -move.win)
