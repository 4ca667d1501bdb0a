"""What a hit does: its NDV, and the condition that the NDV gives."""

from typing import Literal, NamedTuple

from mindfray.core import Role, step, struck
from mindfray.systems.vers.blows import Blow
from mindfray.systems.vers.conditions import afflict
from mindfray.systems.vers.guards import Guard, rv_terms
from mindfray.systems.vers.ladders import TOP, TrackName
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.state import Fighter


class Result(NamedTuple):
    kind: Literal["miss", "immune", "hit"]
    ndv: int = 0


MISS = Result("miss")
IMMUNE = Result("immune")


def damage_of(ask: Ask, blow: Blow, guard: Guard, degrees: int) -> Result:
    """[core] Immunity cancels damage, and degrees can buy points of it.

    [ruling] All the degrees do. The NDV is the DV and those points, less the RV.
    """
    if guard.immune:
        ask.detail("Immunity cancels it.", Role.TARGET)
        return IMMUNE
    terms = {
        **dict(blow.damage),
        f"for {degrees} degrees": degrees // ask.figures.degrees_per_damage,
        **{label: -part for label, part in rv_terms(ask, guard).items()},
    }
    return Result("hit", ask.total("NDV", terms))


def level_of(ask: Ask, result: Result) -> int | None:
    """[page] The level of condition that a hit gives, if any, is the band that its NDV is in.

    [ruling] An NDV below them all does nothing. The page leaves one NDV between its last two
    bands, and a switch says where that belongs.
    """
    if result.kind != "hit":
        return None
    if result.ndv == ask.figures.distraught_ndv and ask.rulings.ndv_nine == "disoriented":
        return TOP - 1
    return sum(result.ndv >= least for least in ask.figures.least_ndvs) or None


@step
def harm(ask: Ask, target: Fighter, track: TrackName, result: Result) -> Fighter:
    """[ruling] A miss does nothing. Any hit brings its powers, unless Immunity cancels it."""
    if result == MISS:
        return target
    ask.hit(max(0, result.ndv))
    level = level_of(ask, result)
    if level is None:
        ask.say(f"It hits {target.name}, to no effect.")
    else:
        target = afflict(ask, target, track, level)
    return target if result == IMMUNE else struck(ask, target)
