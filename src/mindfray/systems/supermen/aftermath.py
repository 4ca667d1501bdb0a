"""Yielding, and healing after the fight. The rates of healing are our placeholders."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import Deed, Option, step
from mindfray.systems.supermen.injury import DEAD, MINDLESS, UNCONSCIOUS
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter

MINUTE, HOUR, DAY = 5, 300, 7200  # In rounds.
YIELDED = "yielded"


class Rest(NamedTuple):
    asleep: bool
    rounds: Annotated[int, Option("Rounds, of which five make a minute", most=1000)] = 0
    minutes: Annotated[int, Option("Minutes", most=1000)] = 0
    hours: Annotated[int, Option("Hours", most=1000)] = 0
    days: Annotated[int, Option("Days, with their nights' sleep", most=1000)] = 0

    @property
    def length(self) -> int:
        """In rounds. Unless told, a rest lasts an hour and a sleep eight."""
        told = self.rounds + self.minutes * MINUTE + self.hours * HOUR + self.days * DAY
        return told or (8 if self.asleep else 1) * HOUR


def yield_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.out:
        yield f"{fighter.name} is already out."


@step
def give_in(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} yields.")
    return fighter.idle().but(late=0, out=YIELDED)


def rest_objections(ask: Ask, fighter: Fighter, move: Rest) -> Iterator[str]:
    if fighter.out in (DEAD, MINDLESS):
        yield f"{fighter.name} is {fighter.out}."


@step
def rest(ask: Ask, fighter: Fighter, move: Rest) -> Fighter:
    """A round gives back 1 VP and 1 EP, an hour 1 DP, and a day heals 1 Injury."""
    before, figures = fighter.rested, fighter.sheet.figures
    hours, days = ((before + move.length) // unit - before // unit for unit in (HOUR, DAY))
    fighter = _regain_ep(fighter, move.length, hours if move.asleep else 8 * move.days).but(
        vp_lost=max(0, fighter.vp_lost - move.length),
        dp=min(fighter.dp + hours, max(0, figures.mind_dp - fighter.permanent)),
        injury=max(0, fighter.injury - days),
        rested=before + move.length,
    )
    ask.detail(
        f"{fighter.name} has {fighter.mental_vp} VP, {fighter.dp} Mind DP and "
        f"{fighter.ep - fighter.overdraft} EP, at our placeholder rates."
    )
    if fighter.out == UNCONSCIOUS and fighter.dp >= 0:
        ask.say(f"{fighter.name} comes round.")
        return fighter.but(out="")
    return fighter


def _regain_ep(fighter: Fighter, rounds: int, hours_asleep: int) -> Fighter:
    """Each multiple of 10 that the EP lost pass as they heal leaves 1 EP that takes an hour's sleep."""
    full = fighter.sheet.figures.endurance
    lost = max(0, full - fighter.weariness - fighter.ep + fighter.overdraft)
    still_lost = max(0, lost - rounds)
    weariness = max(0, fighter.weariness + lost // 10 - still_lost // 10 - hours_asleep)
    ep = full - weariness - still_lost
    return fighter.but(ep=max(0, ep), overdraft=max(0, -ep), weariness=weariness)


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter.idle().but(late=0, saved=0, quickened=0, surprise=0, hurried=0, terrain=())


def begin_scene(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter.but(rested=0, out="" if fighter.out == YIELDED else fighter.out)
