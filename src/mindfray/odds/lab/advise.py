"""Rank the moves open now by the chance of winning the fight."""

import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np

from mindfray.core.errors import BadInput, TooLarge
from mindfray.odds.batch import endings
from mindfray.odds.batch.arrays import Floats
from mindfray.odds.batch.columns import Sampler
from mindfray.odds.batch.fights import Fights
from mindfray.odds.batch.loop import BatchLoop
from mindfray.odds.batch.step_tables import StepTables
from mindfray.odds.result import margin_of
from mindfray.odds.solve import best_play
from mindfray.odds.solve.budget import GAME, PATIENT
from mindfray.odds.solve.forecast import BEST_PLAY
from mindfray.odds.solve.simulate import fight_out
from mindfray.odds.workers import Progress
from mindfray.referee import autopilot
from mindfray.referee.action import Action
from mindfray.referee.encounter import Answerer, Encounter
from mindfray.referee.notation import spell_action
from mindfray.referee.position import Position
from mindfray.text import plus_or_minus

MOST_SECONDS = 600
_ROLLOUTS = (
    "After the move, everyone follows their tactic. Others on the same tick then act as their tactics would, "
    "and results land together."
)
_FIRST_BATCH, _LARGEST_BATCH = 1_000, 20_000
_EXACT_TIE = 1e-9


@dataclass(frozen=True)
class RankedMove:
    command: str
    win: float
    margin: float
    tied: bool
    """Whether it can't be told from the best. The best move is tied with itself."""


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

    @property
    def clear_best(self) -> RankedMove | None:
        """The best move, if it stands apart from all the others."""
        return self.moves[0] if len(self.moves) > 1 and not self.moves[1].tied else None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def how(self) -> str:
        if self.method == "exact":
            return f"solved for best play by both sides, over {self.states:,} states"
        margin = max(move.margin for move in self.moves)
        return f"{self.rollouts:,} rollouts a move, 95% margin {plus_or_minus(margin)} points"


class _OutOfTime(Exception):
    pass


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
    """Solved if there are two sides and the game fits its budget, and otherwise by rollouts for `seconds`."""
    if not 0 < seconds <= MOST_SECONDS:
        raise BadInput(f"The time for rollouts must be above 0 and at most {MOST_SECONDS} seconds.")
    ask, fighter = Answerer(encounter), position.fighters[seat]
    actions, side = autopilot.menu(ask, position, seat), position.sides.index(fighter.side)
    commands = [spell_action(encounter.system, position, action) for action in actions]
    caveats = list(encounter.system.caveats(ask))
    try:
        solved = best_play.solve(encounter, position, PATIENT if exact else GAME, actions, progress)
        moves = _ranked(commands, solved.chances(side).tolist(), [0.0] * len(actions))
        return Advice(
            "exact", fighter.name, fighter.side, moves, [BEST_PLAY, *caveats], states=len(solved)
        )
    except TooLarge as error:
        if exact:
            raise TooLarge(
                f"Best play is too much to solve here ({error}). Leave out --exact for rollouts."
            ) from None
    loop = BatchLoop(Sampler(StepTables(encounter), np.random.default_rng(abs(seed))), position)
    wins, rollouts = _roll_out(loop, actions, side, seconds, progress)
    moves = _ranked(commands, wins.tolist(), [margin_of(win, rollouts) for win in wins.tolist()])
    return Advice(
        "simulated", fighter.name, fighter.side, moves, [_ROLLOUTS, *caveats], rollouts=rollouts
    )


def _roll_out(
    loop: BatchLoop, actions: list[Action], side: int, seconds: float, progress: Progress | None
) -> tuple[Floats, int]:
    """Each action's share of wins, over as many whole batches as there is time for. There is always one."""
    began, wins, rollouts = time.monotonic(), np.zeros(len(actions)), 0
    copies = -(-_FIRST_BATCH // len(actions))

    def check() -> None:
        spent = time.monotonic() - began
        if progress:
            progress(min(100, int(100 * spent / seconds)), 100)
        if rollouts and spent > seconds:
            raise _OutOfTime

    def advance(fights: Fights) -> None:
        check()
        loop.advance(fights)

    with suppress(_OutOfTime):
        while copies:
            batch_began = time.monotonic()
            fights = loop.after(actions, copies)
            loop.pass_time(fights)
            fights = fight_out(loop, fights, advance)[0]
            wins += np.bincount(fights.origin, endings.results(loop, fights) == side)
            rollouts += copies
            check()
            room = 0.8 * (began + seconds - time.monotonic()) / (time.monotonic() - batch_began)
            copies = min(int(copies * min(room, 8)), _LARGEST_BATCH // len(actions))
    return wins / rollouts, rollouts


def _ranked(commands: list[str], wins: list[float], margins: list[float]) -> list[RankedMove]:
    best = wins.index(max(wins))
    # The best of many noisy figures is flattered by luck, so the gap must pass both margins in full.
    moves = [
        RankedMove(
            command, win, margin, tied=wins[best] - win <= margins[best] + margin + _EXACT_TIE
        )
        for command, win, margin in zip(commands, wins, margins, strict=True)
    ]
    return sorted(moves, key=lambda move: -2 if move.tied else -move.win)
