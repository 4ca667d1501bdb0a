"""The time that an action takes."""

from collections.abc import Iterator
from math import ceil
from typing import Annotated, NamedTuple

from mindfray.core import CONTINUES, Deed, Moves, Option, step
from mindfray.systems.supermen.endurance import ATTACK_EP, can_pay
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter


class Pass(NamedTuple):
    segments: Annotated[
        int, Option("How long to wait, if not a Performance Time", most=250, gm=True)
    ] = 0


def performance_time(base: int, speed: int) -> int:
    """Each 3 Q halve it, and each point left over takes off a tenth."""
    halvings, tenths = divmod(speed, 3)
    return ceil(base * (10 - tenths) / (10 << halvings))


def delay(ask: Ask, fighter: Fighter, moves: Moves) -> int:
    last = moves[-1]
    if isinstance(last, Pass):
        return fighter.late or last.segments or fighter.sheet.performance_time
    if hasattr(last, "speed"):
        return performance_time(fighter.sheet.performance_time, last.speed)
    return CONTINUES


def finish(ask: Ask, fighter: Fighter, moves: Moves) -> Fighter:
    return fighter.but(late=0)


def forced(ask: Ask, fighter: Fighter) -> Moves | None:
    """With no roll to divide, a fighter can only wait."""
    return (Pass(),) if fighter.q is None else None


@step
def stand_idle(ask: Ask, fighter: Fighter, move: Pass) -> Fighter:
    """The roll is set aside unpaid. Every two idle segments ease the penalty for hurrying by 1."""
    if fighter.late:
        ask.say(f"{fighter.name}'s action is still under way.")
        return fighter
    if not can_pay(ask, fighter, ATTACK_EP):
        ask.say(f"{fighter.name} is too tired to attack.")
    return fighter.idle().but(hurried=max(0, fighter.hurried - delay(ask, fighter, (move,)) // 2))


def passive_objections(ask: Ask, fighter: Fighter, move: Deed) -> Iterator[str]:
    if fighter.out or not fighter.split:
        yield f"{fighter.name} has no action under way for a passive one to put back."


@step
def passive(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name}'s action is put back a segment.")
    return fighter.plus(late=1)


@step
def steady(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} is over the surprise.")
    return fighter.but(hurried=0)
