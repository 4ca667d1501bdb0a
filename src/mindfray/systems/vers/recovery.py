"""Quick Recovery, in the fight and after it, and the daily Recovery Action.

[page] Both cover all three tracks, each with its own roll. [ruling] One action or rest serves all.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import Deed, step
from mindfray.systems.vers import ladders
from mindfray.systems.vers.actions import More
from mindfray.systems.vers.conditions import DEFEATS, YIELDED, recoverable, remove
from mindfray.systems.vers.ladders import TRACKS, TrackName, held, name_of
from mindfray.systems.vers.rolling import Check, roll, roll_skill
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import RESISTANCE
from mindfray.systems.vers.state import Fighter

LASTING = (*TRACKS, "tricks_seen")
"""[page] Conditions stay until they are recovered. [ruling] A trick, once seen, is remembered."""


class Recover(NamedTuple):
    more: More = False


def slight(fighter: Fighter) -> dict[TrackName, int]:
    """The level 1 conditions that a Quick Recovery could clear, by track."""
    counts = {track: held(recoverable(fighter, track), 1) for track in TRACKS}
    return {track: count for track, count in counts.items() if count}


def recover_objections(ask: Ask, fighter: Fighter, move: Recover) -> Iterator[str]:
    """[page] In combat it takes a Complex Action. [ruling] Nobody at level 4 has one."""
    if fighter.overcome:
        yield f"At level 4, {fighter.name} has no Complex Action to recover with."
    elif fighter.actions:
        yield f"Recovering is a Complex Action, and {fighter.name} has already acted this turn."
    elif not slight(fighter):
        yield f"{fighter.name} has no level 1 condition that can be recovered."


def rallies(ask: Ask, track: TrackName, discipline: int) -> bool:
    """[page] In combat it takes a Discipline roll, at a penalty."""
    terms = {"Discipline": discipline, "in combat": -ask.figures.quick_recovery_penalty}
    return _roll_to_recover(ask, track, terms).succeeded


@step
def recover(ask: Ask, fighter: Fighter, move: Recover) -> Fighter:
    """[ruling] Success clears level 1 only."""
    for track, count in slight(fighter).items():
        if rallies(ask, track, fighter.sheet.discipline):
            fighter = remove(ask, fighter, track, 1, count)
        else:
            ask.say(f"{fighter.name} is still {name_of(track, 1)}.")
    return fighter.plus(actions=ask.figures.simple_actions)


@step
def breather(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[page] After the fight, ten minutes clear level 1. [ruling] That needs no roll."""
    for track, count in slight(fighter).items():
        fighter = remove(ask, fighter, track, 1, count)
    return _come_round(ask, fighter)


@step
def rest(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    return _recovery_action(ask, fighter, for_meditation=0)


@step
def meditate(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[page] A Meditation roll adds a share of its degrees. [ruling] One roll, rounded down."""
    if not _troubled(fighter):
        return rest(ask, fighter, move)
    meditation = roll_skill(ask, "meditation", "Meditation TN", fighter, "meditation")
    bonus = meditation.degrees // ask.figures.degrees_per_meditation_bonus
    return _recovery_action(ask, fighter, for_meditation=bonus)


def _troubled(fighter: Fighter) -> list[TrackName]:
    return [track for track in TRACKS if any(recoverable(fighter, track))]


def _recovery_action(ask: Ask, fighter: Fighter, for_meditation: int) -> Fighter:
    """[page] Once a day, after a long rest."""
    tracks = _troubled(fighter)
    if not tracks:
        ask.say(f"{fighter.name} has nothing to roll for.")
    for track in tracks:
        fighter = _recover_track(ask, fighter, track, for_meditation)
    return _come_round(ask, fighter)


def _recover_track(ask: Ask, fighter: Fighter, track: TrackName, for_meditation: int) -> Fighter:
    """[page] Roll Resolve. Success removes the worst condition, and its degrees remove more.

    [ruling] Those go worst first too. Morale rolls Composure, and Health rolls Stamina.
    """
    attribute = RESISTANCE[track]
    worst = ladders.worst(fighter.ladder(track))
    terms = {
        attribute.capitalize(): fighter.sheet.score(attribute),
        name_of(track, worst): -ask.figures.recovery_penalties[worst - 1],
        "Meditation": for_meditation,
    }
    recovery = _roll_to_recover(ask, track, terms)
    for_degrees = recovery.degrees // ask.figures.degrees_per_recovery
    removed = ask.figures.conditions_recovered + for_degrees if recovery.succeeded else 0
    if not removed:
        ask.say(f"{fighter.name}'s {track.capitalize()} is no better.")
        return fighter
    for _ in range(removed):
        level = ladders.worst(recoverable(fighter, track))
        if level:
            fighter = remove(ask, fighter, track, level)
    return fighter


def _roll_to_recover(ask: Ask, track: TrackName, terms: dict[str, int]) -> Check:
    return roll(ask, f"{track}_recovery", f"{track.capitalize()} TN", terms)


def _come_round(ask: Ask, fighter: Fighter) -> Fighter:
    """[ruling] Any rest brings the defeated round, with their other conditions intact."""
    defeated = fighter.out in DEFEATS.values()
    stays_out = fighter.overcome and ask.rulings.out_at_level_four
    if stays_out or not defeated:
        return fighter
    ask.say(f"{fighter.name} is no longer {fighter.out}.")
    return fighter.but(out="")


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """Conditions and spent tricks outlast the fight."""
    return fighter.but(actions=0, ambushing=False, group_roll=0)


def begin_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """Someone who yielded can fight again."""
    return fighter.but(out="") if fighter.out == YIELDED else fighter
