"""Quick Recovery, in the fight and after it, and the daily Recovery Action."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import Deed, step
from mindfray.systems.vers import ladders
from mindfray.systems.vers.actions import SIMPLE_ACTIONS, More
from mindfray.systems.vers.conditions import DEFEATS, YIELDED, recoverable, remove, skill_penalty
from mindfray.systems.vers.ladders import NAMES, TRACKS, Track
from mindfray.systems.vers.rolling import degrees
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import RESISTANCE
from mindfray.systems.vers.state import Fighter

IN_COMBAT = -4
RECOVERY_PENALTIES = (-1, -2, -4, -6)


class Recover(NamedTuple):
    more: More = False


def slight(fighter: Fighter) -> dict[Track, int]:
    """The level 1 conditions that a Quick Recovery could clear, by track."""
    return {track: held for track in TRACKS if (held := recoverable(fighter, track)[0])}


def recover_objections(ask: Ask, fighter: Fighter, move: Recover) -> Iterator[str]:
    if fighter.overcome:
        yield f"At level 4, {fighter.name} has no Complex Action to recover with."
    elif fighter.actions:
        yield f"Recovering is a Complex Action, and {fighter.name} has already acted this turn."
    elif not slight(fighter):
        yield f"{fighter.name} has no level 1 condition that can be recovered."


def rallies(ask: Ask, track: Track, discipline: int) -> bool:
    terms = {"Discipline": discipline, "in combat": IN_COMBAT}
    return degrees(ask, f"{track}_recovery", f"{track.capitalize()} TN", terms) >= 0


@step
def recover(ask: Ask, fighter: Fighter, move: Recover) -> Fighter:
    """One Complex Action serves all three tracks, each with its own roll."""
    for track, held in slight(fighter).items():
        if rallies(ask, track, fighter.sheet.discipline):
            fighter = remove(ask, fighter, track, 1, held)
        else:
            ask.say(f"{fighter.name} is still {NAMES[track][0]}.")
    return fighter.plus(actions=SIMPLE_ACTIONS)


@step
def breather(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """After the fight, ten minutes clear level 1 with no roll."""
    for track, held in slight(fighter).items():
        fighter = remove(ask, fighter, track, 1, held)
    return _come_round(ask, fighter)


@step
def rest(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """A day's Recovery Action. Success removes the worst condition, and another for every 3 degrees."""
    tracks = [track for track in TRACKS if any(recoverable(fighter, track))]
    calm = _meditate(ask, fighter) if tracks and move.what == "meditate" else 0
    if not tracks:
        ask.say(f"{fighter.name} has nothing to roll for.")
    for track in tracks:
        worst = ladders.worst(fighter.ladder(track))
        terms = {
            RESISTANCE[track].capitalize(): fighter.sheet.score(RESISTANCE[track]),
            NAMES[track][worst - 1]: RECOVERY_PENALTIES[worst - 1],
            "Meditation": calm,
        }
        success = degrees(ask, f"{track}_recovery", f"{track.capitalize()} TN", terms)
        if success < 0:
            ask.say(f"{fighter.name}'s {track.capitalize()} is no better.")
        for _ in range(1 + success // 3):
            if level := ladders.worst(recoverable(fighter, track)):
                fighter = remove(ask, fighter, track, level)
    return _come_round(ask, fighter)


def _meditate(ask: Ask, fighter: Fighter) -> int:
    terms = {
        **fighter.sheet.skill_terms("meditation", "resolve"),
        "conditions": -skill_penalty(ask, fighter),
    }
    return max(0, degrees(ask, "meditation", "Meditation TN", terms)) // 2


def _come_round(ask: Ask, fighter: Fighter) -> Fighter:
    if fighter.out not in DEFEATS.values() or (fighter.overcome and ask.rulings.out_at_level_four):
        return fighter
    ask.say(f"{fighter.name} is no longer {fighter.out}.")
    return fighter.but(out="")


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter.but(actions=0, ambushing=False, group_roll=0)


def begin_scene(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter.but(out="") if fighter.out == YIELDED else fighter
