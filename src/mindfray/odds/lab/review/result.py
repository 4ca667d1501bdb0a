"""What a review finds. Chances run from 0 to 1, and margins are 95% half-widths."""

from dataclasses import asdict, dataclass
from typing import Any, Literal


@dataclass(frozen=True, kw_only=True)
class Step:
    """An action, some dice that were rolled as time passed, or something that the GM did."""

    number: int
    kind: Literal["action", "time", "gm"]
    when: str
    fighter: str | None
    command: str
    label: str
    """The command in the game's words."""
    decision: float
    luck: float
    """What each of these two added to the chance of the review's side."""
    margin: float
    chance: float
    """Afterwards."""
    gm: float
    """The part of `decision` that was the GM's doing."""
    override: str
    """What the GM did, if anything."""
    rolls: list[str]

    @property
    def swing(self) -> float:
        return self.decision + self.luck


@dataclass(frozen=True, kw_only=True)
class Mistake:
    number: int
    """Its step's."""
    fighter: str
    played: str
    better: str
    command: str
    """The better one, as it is typed."""
    cost: float
    """To the fighter's side. A draw counts as a share of a win."""
    margin: float


@dataclass(frozen=True)
class Rolls:
    """All of a fighter's rolls for one purpose."""

    purpose: str
    count: int
    total: float
    expected: float


@dataclass(frozen=True, kw_only=True)
class Tally:
    fighter: str
    side: str
    decisions: float
    luck: float
    """What their choices, and the dice of their actions, added to their own side's chance."""
    decisions_margin: float
    luck_margin: float
    attacks: int
    hits: int
    damage: int | None
    """None where it is a secret."""
    spent: dict[str, int]
    rolls: list[Rolls]


@dataclass(frozen=True, kw_only=True)
class Review:
    """`start`, with every step's `decision` and `luck`, comes to `end`."""

    title: str
    side: str
    start: float
    end: float
    actions: list[Step]
    turning_points: list[int]
    luckiest: list[int]
    """These two are the numbers of steps."""
    mistakes: list[Mistake]
    """The costliest is first."""
    fighters: list[Tally]
    method: Literal["exact", "simulated"]
    shared: bool
    """Whether it holds only what the players could see."""
    notes: list[str]

    @property
    def heading(self) -> str:
        return f"A review of {self.title}" if self.shared else f"The GM's review of {self.title}"

    def step(self, number: int) -> Step:
        return self.actions[number - 1]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
