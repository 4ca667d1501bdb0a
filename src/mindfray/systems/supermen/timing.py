"""Segments: surprise, who divides first, how long an action takes, waiting and passive actions."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import CONTINUES, Deed, Invoke, Moves, Option, step
from mindfray.systems.supermen.endurance import attack_ep, can_pay
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.quality import Act, Attack, performance_time
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter

MOST_PRECEDENCE = 1000
"""The most that the clock takes, either way."""


class Pass(NamedTuple):
    segments: Annotated[
        int, Option("How long to wait, if not a Performance Time", most=250, gm=True)
    ] = 0


def readiness(ask: Ask, fighter: Fighter) -> int:
    """[core] Nobody rolls initiative, but surprise costs segments. [ruling] The sheet has them."""
    return -ask.boosted("Surprise", fighter.surprise, least=0)


def first_segment(ask: Ask, best_readiness: int, own_readiness: int) -> int:
    """[core] The clock starts at segment 0, however surprised everyone is."""
    return -own_readiness


def lowest_q_first(ask: Ask, fighter: Fighter) -> int:
    """[ruling] Rolls made on one segment are divided in turn, from the lowest Q."""
    return max(-MOST_PRECEDENCE, min(fighter.q or 0, MOST_PRECEDENCE))


def forced(ask: Ask, fighter: Fighter) -> Moves | None:
    """With no roll to divide, a fighter can only wait."""
    return (Pass(),) if fighter.q is None else None


def delay(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    """[core] An action takes its Performance Time. [ruling] Reducing takes no time."""
    match moves[-1]:
        case Attack(speed=speed) | Act(speed=speed):
            return _time_taken(ask, fighter, speed)
        case Invoke():
            return _time_taken(ask, fighter, speed=0)
        case Pass() as move:
            return _wait(ask, fighter, move)
        case _:
            return CONTINUES


def finish(ask: Ask, fighter: Fighter, moves: Moves) -> Fighter:
    """Any segments that passive actions or powers added are now on the clock."""
    return fighter.but(late=0, extra_time=0)


def _time_taken(ask: Ask, fighter: Fighter, speed: int) -> int:
    before_speed = profile(ask, fighter.sheet).performance_time + fighter.extra_time
    return performance_time(ask, before_speed, speed)


def _wait(ask: Ask, fighter: Fighter, move: Pass) -> int:
    """Until an action that was put back is due, or as the GM says, or a Performance Time."""
    return fighter.late or move.segments or profile(ask, fighter.sheet).performance_time


@step
def stand_idle(ask: Ask, fighter: Fighter, move: Pass) -> Fighter:
    """[ruling] The roll is set aside, unpaid. [core] Each two idle segments ease hurrying by 1."""
    if fighter.late:
        ask.say(f"{fighter.name}'s action is still under way.")
        return fighter
    if not can_pay(ask, fighter, attack_ep(ask)):
        ask.say(f"{fighter.name} is too tired to attack.")
    eased = _wait(ask, fighter, move) // 2
    return fighter.idle().but(hurried=max(0, fighter.hurried - eased))


@step
def steady(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[core] A Perception save ends the penalty for hurrying. The GM rolls it."""
    ask.say(f"{fighter.name} is over the surprise.")
    return fighter.but(hurried=0)


def passive_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.out or not fighter.split:
        yield f"{fighter.name} has no action under way for a passive one to put back."


@step
def passive(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[core] Starting a passive action puts the one under way back a segment."""
    ask.say(f"{fighter.name}'s action is put back a segment.")
    return fighter.plus(late=1)
