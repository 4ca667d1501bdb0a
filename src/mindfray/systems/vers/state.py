"""A fighter in mid-fight."""

from dataclasses import dataclass

from mindfray import core
from mindfray.systems.vers.ladders import CLEAR, TOP, Ladder, Track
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
    group_roll: int = 0
    """The one roll of a trick, while it is tried on each target."""

    def ladder(self, track: Track) -> Ladder:
        ladder: Ladder = getattr(self, track)
        return ladder

    @property
    def distraught(self) -> bool:
        return bool(self.focus[TOP - 1])

    @property
    def overcome(self) -> bool:
        """Whether any track is at level 4."""
        return self.distraught or bool(self.morale[TOP - 1] or self.health[TOP - 1])
