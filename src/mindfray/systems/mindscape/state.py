"""What changes during a fight."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mindfray.core import FoeName, ledger
from mindfray.systems.exalted.effort import Character
from mindfray.systems.exalted.sheet import Virtue
from mindfray.systems.mindscape.sheet import Sheet

Grace = Literal["cup", "staff", "ring", "sword"]


class Harm(NamedTuple):
    """Damage to a Virtue or a Grace, waiting for the end of the tick."""

    aim: str
    points: int


@dataclass(frozen=True, kw_only=True)
class Fighter(Character):
    sheet: Sheet
    ritual: bool = False
    """The ritual has been performed on this visit."""

    compassion_track: int = 0
    conviction_track: int = 0
    temperance_track: int = 0
    valor_track: int = 0
    cup_track: int = 0
    staff_track: int = 0
    ring_track: int = 0
    sword_track: int = 0
    ravished: frozenset[Virtue] = frozenset()
    shielded: bool = False
    """Ravished in this scene, so no Virtue can be damaged."""
    bested: frozenset[Grace] = frozenset()
    """The Graces in which a shaper has been defeated."""

    penalty: int = 0
    """What the fighter's own actions take off MDV."""
    new_penalty: int = 0
    """This and the next three wait for the end of the tick."""
    new_damage: int = 0
    new_harms: tuple[Harm, ...] = ()
    leaving: bool = False

    guarding: bool = False
    studying: FoeName = ""
    """The subject of a Monologue."""
    study: int = 0
    """The dice that it has earned."""
    early: bool = False
    """Acting before the fighter's tick."""
    cover: int = 0
    """A stunt that holds for the rest of an incoming flurry."""
    rewarded: bool = False
    """A stunt has paid since the fighter's last action came round."""

    lost: int = ledger()
    """Willpower lost as damage, which rest restores."""
    restored: int = 0
    """Willpower restored by rest, whose price the fighter has yet to learn."""
    bashing: int = 0
    """The levels that the body is known to have paid."""
    days_barred: int = 0
    """How much longer a native can't act."""

    def track(self, aim: str) -> int:
        """What is left of a Virtue's or a Grace's track."""
        left: int = getattr(self, f"{aim}_track")
        return left

    def with_track(self, aim: str, left: int) -> "Fighter":
        return self.with_tracks({aim: left})

    def with_tracks(self, tracks: Mapping[str, int]) -> "Fighter":
        return self.but(**{f"{aim}_track": left for aim, left in tracks.items()})

    def at_ease(self) -> "Fighter":
        """With nothing left over from their last action."""
        return self.but(
            penalty=0,
            new_penalty=0,
            leaving=False,
            guarding=False,
            studying="",
            study=0,
            willed=False,
            rewarded=False,
        )
