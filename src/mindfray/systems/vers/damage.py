"""What a hit does: its NDV, and the condition that the NDV gives."""

from typing import Literal, NamedTuple

from mindfray.core import Role, step
from mindfray.systems.vers.blows import Blow, Guard
from mindfray.systems.vers.conditions import afflict
from mindfray.systems.vers.ladders import TrackName
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import RESISTANCE
from mindfray.systems.vers.state import Fighter

DEGREES_FOR_DAMAGE = 2  # [core]


class Result(NamedTuple):
    kind: Literal["miss", "immune", "hit"]
    ndv: int = 0


MISS = Result("miss")
IMMUNE = Result("immune")


def damage_of(ask: Ask, blow: Blow, guard: Guard, degrees: int) -> Result:
    """[core] Immunity cancels damage, and 2 degrees can buy a point of it.

    [ruling] All the degrees do. The NDV is the DV and those points, less the RV.
    """
    if guard.immune:
        ask.detail("Immunity cancels it.", Role.TARGET)
        return IMMUNE
    terms = {
        **dict(blow.damage),
        f"for {degrees} degrees": degrees // DEGREES_FOR_DAMAGE,
        RESISTANCE[blow.track].capitalize(): -guard.resistance,
        "protection": -guard.protection,
    }
    return Result("hit", ask.total("NDV", terms))


def level_of(ask: Ask, result: Result) -> int | None:
    """[page] The level of condition that a hit gives, if any: 0-2, 3-5, 6-8, and over 9.

    [ruling] An NDV below 0 does nothing, and a switch says where 9 belongs.
    """
    if result.kind != "hit" or result.ndv < 0:
        return None
    if result.ndv <= 2:
        return 1
    if result.ndv <= 5:
        return 2
    if result.ndv <= 8:
        return 3
    if result.ndv == 9 and ask.rulings.ndv_nine == "disoriented":
        return 3
    return 4


@step
def harm(ask: Ask, target: Fighter, track: TrackName, result: Result) -> Fighter:
    """[ruling] A miss does nothing."""
    if result == MISS:
        return target
    ask.hit(max(0, result.ndv))
    level = level_of(ask, result)
    if level is None:
        ask.say(f"It hits {target.name}, to no effect.")
        return target
    return afflict(ask, target, track, level)
