"""What meets an attack: a defence against the roll, and an RV against the damage."""

from typing import NamedTuple

from mindfray.core import Role
from mindfray.systems.vers.blows import Blow
from mindfray.systems.vers.ladders import TrackName
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import RESISTANCE, Sheet, key


class Guard(NamedTuple):
    """One track's, before any power adds to it."""

    track: TrackName
    defence: int
    resistance: int
    protection: int
    immune: bool = False

    @property
    def defence_name(self) -> str:
        return "Dodge" if self.track == "health" else "Discipline"


def guard_of(ask: Ask, sheet: Sheet, track: TrackName) -> Guard:
    """[page] Discipline meets a mental attack. [core] And a social one. Dodge meets a physical one.

    [ruling] The RV is the track's resistance attribute, and armour or Protection.
    """
    return Guard(
        track,
        defence=sheet.dodge if track == "health" else sheet.discipline,
        resistance=sheet.score(RESISTANCE[track]) if ask.rulings.attribute_resists else 0,
        protection=sheet.protection(track),
    )


def is_immune(sheet: Sheet, blow: Blow) -> bool:
    return any(key(each) in (blow.track, blow.kind) for each in sheet.immune)


def defence(ask: Ask, guard: Guard) -> int:
    # The total can't be called just Discipline: `discipline=11` types the dice of the roll to act.
    total = "Dodge" if guard.track == "health" else "Discipline defence"
    return ask.boosted(total, guard.defence, of=Role.TARGET)


def rv_terms(ask: Ask, guard: Guard) -> dict[str, int]:
    """The RV by its parts, or as one figure if a power has changed it."""
    parts = {RESISTANCE[guard.track].capitalize(): guard.resistance, "protection": guard.protection}
    rv = ask.boosted(f"{guard.track.capitalize()} RV", sum(parts.values()), of=Role.TARGET)
    return parts if rv == sum(parts.values()) else {"RV": rv}
