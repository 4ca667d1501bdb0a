"""A fighter in mid-fight, and the Q that they have committed."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from mindfray import core
from mindfray.core import FoeName, Signed, ledger
from mindfray.systems.supermen.figures import Figures
from mindfray.systems.supermen.profile import most_mental_vp, most_physical_vp, profile
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import Sheet

UNCONSCIOUS = "unconscious"
DEAD = "dead"
MINDLESS = "mindless"
YIELDED = "yielded"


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

    def on(self, use: str) -> int:
        """The Q on the use of this name."""
        return self[self._fields.index(use)]


@dataclass(frozen=True, kw_only=True)
class Fighter(core.Fighter[Sheet]):
    sheet: Sheet
    vp_lost: int
    """[page] One tally, for body and mind. Either total counts as 0 when it is below 0."""
    dp: Signed
    ep: int
    """Never below 0. What is spent beyond that is `overdraft`."""

    q: Signed | None = None
    """The Q of a roll that is waiting to be divided."""
    split: Split | None = None
    """The Q of the action under way."""
    opponent: FoeName = ""
    """Whom that action attacks."""
    concealed: bool = False
    power: str = ""
    """The power that Q has bought."""
    pr: int = 0
    """Its PR, which outlasts the split."""
    extra_time: Signed = 0
    """What powers add to the Performance Time of an action that is not yet on the clock."""
    shaping: str = ""
    """The terrain that the action will add."""
    late: int = 0
    """Segments by which passive actions have put it back."""
    landed: bool = False
    """The action is done, but its Defense holds against the rest of this segment's attacks."""

    saved: int = 0
    """Pool for the next roll."""
    quickened: int = 0
    """Learning for the next roll."""
    surprise: int = 0
    """Segments before the first roll."""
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
        """For programs, by the page's own figures. Rules and the card go by the encounter's."""
        return max(0, most_mental_vp(Figures(), self.sheet) - self.vp_lost)

    @property
    def physical_vp(self) -> int:
        return max(0, most_physical_vp(self.sheet) - self.vp_lost)

    @property
    def spare_q(self) -> int:
        """The Q that there is to divide: none without a roll, or after a failed one."""
        return max(0, self.q or 0)

    def idle(self) -> "Fighter":
        """The same fighter with no roll in hand and nothing under way."""
        return self.between_rolls().but(power="", pr=0)

    def between_rolls(self) -> "Fighter":
        """[ruling] A power that Q bought is held until the next roll is made, and counts in it."""
        return self.but(q=None, split=None, opponent="", concealed=False, shaping="", landed=False)

    def dropped(self, how: str) -> "Fighter":
        """[ruling] Whoever goes out of the fight loses the action under way."""
        return self.idle().but(late=0, out=how)


def mental_vp(ask: Ask, fighter: Fighter) -> int:
    return max(0, profile(ask, fighter.sheet).mental_vp - fighter.vp_lost)


def physical_vp(ask: Ask, fighter: Fighter) -> int:
    return fighter.physical_vp


def most_dp(ask: Ask, fighter: Fighter) -> int:
    """[ruling] Permanent Damage never heals."""
    return max(0, profile(ask, fighter.sheet).mind_dp - fighter.permanent)


def vp_and_dp(ask: Ask, fighter: Fighter) -> int:
    """The damage that the mind can take and still stand."""
    return mental_vp(ask, fighter) + max(0, fighter.dp)


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    """[core] Someone who is surprised may cut the wait short, at -1 on rolls for each segment."""
    return Fighter(
        sheet=sheet,
        vp_lost=sheet.vp_lost,
        dp=profile(ask, sheet).mind_dp,
        ep=profile(ask, sheet).endurance,
        surprise=sheet.surprise - sheet.hurry,
        hurried=sheet.hurry,
    )


def from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """A power's PR was the Q on it, and no power changed an action's time."""
    return {"pr": saved["split"]["power"] if saved["split"] else 0, "extra_time": 0} | saved
