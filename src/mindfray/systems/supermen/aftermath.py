"""Leaving the fight, and healing after it. The rates of healing are our placeholders."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import Deed, Option, step
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import (
    DEAD,
    MINDLESS,
    UNCONSCIOUS,
    YIELDED,
    Fighter,
    mental_vp,
    most_dp,
)

MINUTE = 5  # [core] In rounds.
HOUR = 60 * MINUTE
DAY = 24 * HOUR
HOURS_IN_A_NIGHT = 8

LASTING = ("vp_lost", "dp", "injury", "permanent", "death_points", "ep", "overdraft", "weariness")
"""[ruling] Harm and lost EP go from fight to fight, until rest mends them."""


class Rest(NamedTuple):
    asleep: bool
    rounds: Annotated[int, Option("Rounds, of which five make a minute", most=1000)] = 0
    minutes: Annotated[int, Option("Minutes", most=1000)] = 0
    hours: Annotated[int, Option("Hours", most=1000)] = 0
    days: Annotated[int, Option("Days, with their nights' sleep", most=1000)] = 0

    @property
    def length(self) -> int:
        """In rounds. Unless told, a rest lasts an hour and a sleep lasts a night."""
        told = self.rounds + self.minutes * MINUTE + self.hours * HOUR + self.days * DAY
        usual = HOURS_IN_A_NIGHT * HOUR if self.asleep else HOUR
        return told or usual


def yield_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.out:
        yield f"{fighter.name} is already out."


@step
def give_in(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[ruling] Anyone may yield."""
    ask.say(f"{fighter.name} yields.")
    return fighter.dropped(YIELDED)


def depart(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter.dropped("left")


def rest_objections(ask: Ask, fighter: Fighter, move: Rest) -> Iterator[str]:
    if fighter.out in (DEAD, MINDLESS):
        yield f"{fighter.name} is {fighter.out}."


@step
def rest(ask: Ask, fighter: Fighter, move: Rest) -> Fighter:
    """[ruling] A round gives back 1 VP and 1 EP, an hour 1 DP, and a day heals 1 Injury.

    Short rests add up to hours and days.
    """
    rested = fighter.rested + move.length
    hours = rested // HOUR - fighter.rested // HOUR
    days = rested // DAY - fighter.rested // DAY
    hours_asleep = hours if move.asleep else HOURS_IN_A_NIGHT * move.days
    fighter = _regain_ep(ask, fighter, move.length, hours_asleep).but(
        vp_lost=max(0, fighter.vp_lost - move.length),
        dp=min(fighter.dp + hours, most_dp(ask, fighter)),
        injury=max(0, fighter.injury - days),
        rested=rested,
    )
    ask.detail(
        f"{fighter.name} has {mental_vp(ask, fighter)} VP, {fighter.dp} Mind DP and "
        f"{fighter.ep - fighter.overdraft} EP, at our placeholder rates."
    )
    if fighter.out == UNCONSCIOUS and fighter.dp >= 0:
        ask.say(f"{fighter.name} comes round.")
        return fighter.but(out="")
    return fighter


def _regain_ep(ask: Ask, fighter: Fighter, rounds: int, hours_asleep: int) -> Fighter:
    """[core] As lost EP heal, each multiple of 10 passed leaves 1 that takes an hour's sleep."""
    full = profile(ask, fighter.sheet).endurance
    lost = max(0, full - fighter.weariness - fighter.ep + fighter.overdraft)
    still_lost = max(0, lost - rounds)
    tens_passed = lost // 10 - still_lost // 10
    weariness = max(0, fighter.weariness + tens_passed - hours_asleep)
    ep = full - weariness - still_lost
    return fighter.but(ep=max(0, ep), overdraft=max(0, -ep), weariness=weariness)


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """Only harm and lost EP outlast the fight."""
    return fighter.idle().but(late=0, saved=0, quickened=0, surprise=0, hurried=0, terrain=())


def begin_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """Someone who yielded can fight again."""
    return fighter.but(rested=0, out="" if fighter.out == YIELDED else fighter.out)
