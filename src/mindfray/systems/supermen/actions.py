"""Starting an attack or another mental action, and completing it some segments later."""

from collections.abc import Iterator

from mindfray.core import Invoke, Moves, step
from mindfray.systems.supermen.endurance import attack_ep, can_pay, pay
from mindfray.systems.supermen.gaining import gain_objections, note_if_unwritten
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.quality import (
    Act,
    Attack,
    asked_for,
    describe,
    divide,
    division_objections,
    mental_agility,
    performance_time,
    saved_pool,
)
from mindfray.systems.supermen.reducing import Reduce
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, Split


def turn_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    """[core] Each action needs a roll of its own."""
    if not all(isinstance(move, Reduce) for move in moves[:-1]):
        yield "One roll makes one action. Only reducing can go with it, and that comes first."


def attack_objections(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> Iterator[str]:
    """[page] Range is no objection: whatever is in mental sight can be attacked."""
    if not can_pay(ask, attacker, attack_ep(ask)):
        yield f"An attack costs {attack_ep(ask)} EP, and {attacker.name} has {attacker.ep}."
    yield from act_objections(ask, attacker, move)


def act_objections(ask: Ask, fighter: Fighter, move: Attack | Act) -> Iterator[str]:
    yield from division_objections(ask, fighter, move)
    yield from gain_objections(ask, fighter, move)


def attack(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> tuple[Fighter, Fighter]:
    """[core] Divide the Q and pay at once, hit or miss. The attack lands later."""
    attacker = wind_up(ask, attacker, move)
    attacker = face(ask, attacker, target.name)
    return pay(ask, attacker, attack_ep(ask)), target


@step
def wind_up(ask: Ask, attacker: Fighter, move: Attack) -> Fighter:
    return _begin(ask, attacker, divide(ask, attacker.q or 0, move), move)


@step
def face(ask: Ask, attacker: Fighter, opponent: str) -> Fighter:
    """[core] Attack and Defense count against one opponent only."""
    return attacker.but(opponent=opponent)


@step
def act(ask: Ask, fighter: Fighter, move: Act) -> Fighter:
    """[page] The same roll serves most other mental actions. [core] A Q of 0 or more succeeds.

    The GM judges what a success achieves, from the Q that is left.
    """
    q = fighter.q or 0
    split = asked_for(ask, move)
    note = ask.secret if move.concealed else ask.say
    note(f"It succeeds, with {q - sum(split)} Q to spare." if q >= 0 else f"It fails by {-q}.")
    fighter = _begin(ask, fighter, split, move).but(opponent="")
    return pay(ask, fighter, ask.figures.roll_ep)


@step
def invoke(ask: Ask, fighter: Fighter, move: Invoke) -> Fighter:
    """[ruling] A power that is an action works at once, and takes a roll's time, Q and EP."""
    fighter, segments = _timed(ask, fighter, speed=0)
    ask.say(f"It takes {segments}.")
    return pay(ask, fighter.but(q=None, split=Split(), opponent=""), ask.figures.roll_ep)


def _begin(ask: Ask, fighter: Fighter, split: Split, move: Attack | Act) -> Fighter:
    """[ruling] The split is open, unless the GM conceals it."""
    fighter, segments = _timed(ask, fighter, split.speed)
    note = ask.secret if move.concealed else ask.say
    note(f"It takes {segments}, with {describe(ask, split)}.")
    if move.power:
        note_if_unwritten(ask, fighter, move.power)
    return fighter.but(
        q=None,
        split=split,
        concealed=move.concealed,
        power=move.power,
        pr=move.pr,
        shaping=move.terrain,
    )


def _timed(ask: Ask, fighter: Fighter, speed: int) -> tuple[Fighter, str]:
    """The fighter with the action's time settled, and that time in words."""
    before_speed = time_before_speed(ask, fighter)
    extra_time = before_speed - profile(ask, fighter.sheet).performance_time
    segments = performance_time(ask, before_speed, speed)
    return fighter.but(extra_time=extra_time), f"{segments} segment{'s' * (segments > 1)}"


def time_before_speed(ask: Ask, fighter: Fighter) -> int:
    """[ruling] No power brings the Performance Time below a segment."""
    return ask.boosted("Performance Time", profile(ask, fighter.sheet).performance_time, least=1)


@step
def complete(ask: Ask, fighter: Fighter) -> Fighter:
    """The action under way is done. Of its Q, only the Defense is still needed.

    [page] The terrain includes everybody's features. [ruling] They are description only.
    """
    split = fighter.split
    if not split:
        return fighter
    if split.terrain:
        ask.say(f"The terrain now includes {fighter.name}'s {fighter.shaping!r}.")
        fighter = fighter.but(terrain=(*fighter.terrain, fighter.shaping))
    if split.save or split.agility:
        fighter = fighter.but(saved=saved_pool(ask, split), quickened=mental_agility(ask, split))
    return fighter.but(split=Split(defense=split.defense), landed=True)
