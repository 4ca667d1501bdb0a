"""Damage."""

from mindfray.core import step
from mindfray.systems.vers.conditions import afflict, level_of
from mindfray.systems.vers.ladders import Track
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.state import Fighter


@step
def harm(ask: Ask, target: Fighter, track: Track, ndv: int | None) -> Fighter:
    if ndv is None:
        return target
    ask.hit(max(0, ndv))
    if level := level_of(ask, ndv):
        return afflict(ask, target, track, level)
    ask.say(f"It hits {target.name}, to no effect.")
    return target
