"""A fighter in mid-fight."""

from dataclasses import dataclass

from mindfray import core
from mindfray.systems.vers.ladders import CLEAR, TOP, Ladder, TrackName
from mindfray.systems.vers.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Fighter(core.Fighter[Sheet]):
    sheet: Sheet
    focus: Ladder = CLEAR
    morale: Ladder = CLEAR
    health: Ladder = CLEAR
    pinned: Ladder = CLEAR
    """The Focus conditions that the surroundings are causing."""
    actions: int = 0
    """Simple Actions taken this turn."""
    tricks_seen: frozenset[str] = frozenset()
    ambushing: bool = False
    """Their ambush has put their side first."""
    group_roll: int = 0
    """The one roll of a trick, while it is tried on each target."""

    def ladder(self, track: TrackName) -> Ladder:
        match track:
            case "focus":
                return self.focus
            case "morale":
                return self.morale
            case "health":
                return self.health

    @property
    def distraught(self) -> bool:
        return self.focus[TOP - 1] > 0

    @property
    def demoralized(self) -> bool:
        return self.morale[TOP - 1] > 0

    @property
    def disabled(self) -> bool:
        return self.health[TOP - 1] > 0

    @property
    def overcome(self) -> bool:
        """Whether any track is at level 4."""
        return self.distraught or self.demoralized or self.disabled
