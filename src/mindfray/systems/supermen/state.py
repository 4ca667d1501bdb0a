"""A fighter in mid-fight, and the Q that they have committed."""

from dataclasses import dataclass
from typing import NamedTuple

from mindfray import core
from mindfray.core import ledger
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import Sheet


class Split(NamedTuple):
    """How a roll's Q is divided. A failed roll leaves the first three below 0."""

    attack: int = 0
    damage: int = 0
    defense: int = 0
    speed: int = 0
    save: int = 0
    strength: int = 0
    agility: int = 0
    power: int = 0
    terrain: int = 0


@dataclass(frozen=True, kw_only=True)
class Fighter(core.Fighter[Sheet]):
    sheet: Sheet
    vp_lost: int
    """One tally, for body and mind."""
    dp: int
    ep: int
    """Never below 0. What is spent beyond that is `overdraft`."""

    q: int | None = None
    """The Q of a roll that is waiting to be divided."""
    split: Split | None = None
    """The Q of the action under way."""
    opponent: str = ""
    """Whom that action attacks."""
    concealed: bool = False
    power: str = ""
    shaping: str = ""
    """The terrain that the action will add."""
    late: int = 0
    """Segments by which passive actions have put it back."""
    landed: bool = False

    saved: int = 0
    """Pool for the next roll."""
    quickened: int = 0
    """Learning for the next roll."""
    surprise: int = 0
    hurried: int = 0
    """The penalty for cutting surprise short."""
    terrain: tuple[str, ...] = ()

    injury: int = 0
    permanent: int = 0
    overdraft: int = ledger()
    weariness: int = ledger()
    """EP that only sleep gives back."""
    death_points: int = ledger()
    rested: int = ledger()
    """Rounds of rest since the last scene."""

    @property
    def mental_vp(self) -> int:
        return max(0, self.sheet.figures.mental_vp - self.vp_lost)

    @property
    def physical_vp(self) -> int:
        return max(0, self.sheet.figures.physical_vp - self.vp_lost)

    def idle(self) -> "Fighter":
        """The same fighter with no roll in hand and nothing under way."""
        return self.but(
            q=None, split=None, opponent="", concealed=False, power="", shaping="", landed=False
        )


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    return Fighter(
        sheet=sheet,
        vp_lost=sheet.vp_lost,
        dp=sheet.figures.mind_dp,
        ep=sheet.figures.endurance,
        surprise=sheet.surprise - sheet.hurry,
        hurried=sheet.hurry,
    )
