"""What an audit finds. Chances run from 0 to 1, and margins are 95% half-widths."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

USUALLY, WELL = "as usually played", "with good play"
Effect = Literal["unread", "none", "unclear", "clear"]
"""No rule read it, it changed no fight, its gain is within its margin, or it is beyond that."""


@dataclass(frozen=True, kw_only=True)
class Worth:
    gain: float
    margin: float
    effect: Effect
    fights: int
    """The pairs of fights behind it, or those in which nothing read it."""


@dataclass(frozen=True, kw_only=True)
class TraitWorth(Worth):
    """What +1 adds to the chance of the fighter's side."""

    fighter: str
    trait: str
    value: float
    written: bool
    """Whether the sheet gives it, and does not leave it at its default."""


@dataclass(frozen=True, kw_only=True)
class PowerWorth(Worth):
    """What having it adds to the chance of the fighter's side."""

    fighter: str
    power: str


@dataclass(frozen=True, kw_only=True)
class RuleWorth(Worth):
    """What another value adds to the chance of the audit's side."""

    key: str
    value: Any
    to: Any
    """None for a house rule, which is taken away."""
    longer: float = 0
    longer_margin: float = 0
    """What it adds to the fight's length in time, as a share of that."""


@dataclass(frozen=True, kw_only=True)
class GoingFirst(Worth):
    """The side's chance if it has the best places that the opening rolls give, and the worst."""

    first: float
    last: float


@dataclass(frozen=True)
class MoveShare:
    fighter: str
    verb: str
    share: float
    """Of the fighter's moves that were not forced. One that was on offer and never made has 0."""
    usually: str
    """The commonest action with it, in the game's words."""


@dataclass(frozen=True)
class Pace:
    """Averages for one fight."""

    actions: float
    long: int
    """One fight in ten takes more actions than this."""
    rolls: float
    time: float
    unit: str
    idle_attacks: float | None
    """The share of attacks that deal no damage. None if there were none, or none ever hit."""
    idle_margin: float
    stalemate: float
    drags: bool
    with_good_play: float | None = None
    """The actions, where good play was learnt besides."""


@dataclass(frozen=True, kw_only=True)
class Audit:
    findings: list[str] = field(default_factory=list)
    side: str
    win: float
    margin: float
    fights: int
    played: str
    """How the fights behind all but `moves` were played, such as "as usually played"."""
    traits: list[TraitWorth]
    powers: list[PowerWorth]
    rules: list[RuleWorth]
    first: GoingFirst
    moves: list[MoveShare]
    dominant: str | None
    """The verb that is nearly always chosen, where others were on offer."""
    good_play: Worth | None
    """What good play by all adds to the side's chance. With it, `moves` are good play's."""
    pace: Pace
    untried: list[str]
    """The changes that the work did not reach, as `--set` names them."""
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
