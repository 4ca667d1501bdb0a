"""Attacks and other mental actions."""

from collections.abc import Iterator

from mindfray.core import step
from mindfray.systems.supermen.endurance import ATTACK_EP, ROLL_EP, can_pay, pay
from mindfray.systems.supermen.quality import (
    Act,
    Attack,
    asked_for,
    describe,
    divided,
    division_objections,
)
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, Split
from mindfray.systems.supermen.timing import performance_time


def attack_objections(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> Iterator[str]:
    if not can_pay(ask, attacker, ATTACK_EP):
        yield f"An attack costs {ATTACK_EP} EP, and {attacker.name} has {attacker.ep}."
    yield from division_objections(ask, attacker, move)


def attack(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> tuple[Fighter, Fighter]:
    return pay(ask, wind_up(ask, attacker, target.name, move), ATTACK_EP), target


@step
def wind_up(ask: Ask, attacker: Fighter, opponent: str, move: Attack) -> Fighter:
    return _begin(ask, attacker, divided(attacker.q or 0, move), move).but(opponent=opponent)


@step
def act(ask: Ask, fighter: Fighter, move: Act) -> Fighter:
    """The GM judges what a success achieves, from the Q that is left."""
    q, split = fighter.q or 0, asked_for(move)
    note = ask.secret if move.concealed else ask.say
    note(f"It succeeds, with {q - sum(split)} Q to spare." if q >= 0 else f"It fails by {-q}.")
    return pay(ask, _begin(ask, fighter, split, move).but(opponent=""), ROLL_EP)


def _begin(ask: Ask, fighter: Fighter, split: Split, move: Attack | Act) -> Fighter:
    note = ask.secret if move.concealed else ask.say
    segments = performance_time(fighter.sheet.performance_time, split.speed)
    note(f"It takes {segments} segment{'s' * (segments > 1)}, with {describe(ask, split)}.")
    return fighter.but(
        q=None, split=split, concealed=move.concealed, power=move.power, shaping=move.terrain
    )
