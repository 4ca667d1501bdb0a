"""The moves or answers that are open, ranked by the chance of winning the fight."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from mindfray.text import plus_or_minus


@dataclass(frozen=True)
class RankedMove:
    command: str
    win: float
    margin: float
    tied: bool
    """Whether it can't be told from the best. The best move is tied with itself."""
    label: str = ""
    """The command in the game's words."""
    behind: float = 0
    """How far its chance is below the best one's."""
    behind_margin: float = 0
    """The margin of that gap. The moves have the same dice, so it is known better than `win`."""
    reason: str = ""
    """What sets it apart, such as "drops Pell 40% of the time", if anything soon does."""


@dataclass(frozen=True)
class Advice:
    method: Literal["exact", "simulated"]
    fighter: str
    side: str
    moves: list[RankedMove]
    """Those tied for best come first. Each group is by its chances, and then in `smart`'s order."""
    notes: list[str]
    states: int | None = None
    rollouts: int | None = None
    """For each of the leading moves. Those that fell far behind had fewer."""
    unfinished: float = 0
    """The share of the rollouts that time cut short."""
    before_action: bool = False
    """An action is waiting for an answer, and these figures are from before it."""
    question: str = ""
    """If the moves are answers to the open question, its prompt."""
    settled: bool = True
    """Whether more time would tell nothing more."""

    @property
    def ranked(self) -> bool:
        """Whether enough rollouts ended for the figures to be chances of winning."""
        return self.unfinished < 0.5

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
        margin = plus_or_minus(self.moves[0].margin)
        return f"up to {self.rollouts:,} rollouts a move, 95% margin {margin} points"
