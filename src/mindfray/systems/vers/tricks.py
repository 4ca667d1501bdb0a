"""Tactics that work once: an ambush before the fight, or a trick in it. One roll serves for every target."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import Option, step
from mindfray.systems.vers.actions import More, take_action
from mindfray.systems.vers.attack import (
    Attack,
    Blow,
    Bonus,
    Combined,
    ExtraDV,
    Interested,
    OtherAttribute,
    OtherSkill,
    blow_of,
    guard,
    hinder,
    resolve,
    skill_objections,
)
from mindfray.systems.vers.conditions import skill_penalty
from mindfray.systems.vers.damage import harm
from mindfray.systems.vers.rolling import DICE, degrees
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import key
from mindfray.systems.vers.state import Fighter


class Trick(NamedTuple):
    method: str
    called: Annotated[str, Option("Its name, since each one works once on a target")] = ""
    combined: Combined = False
    more: More = False
    skill: OtherSkill = ""
    attribute: OtherAttribute = "usual"
    bonus: Bonus = 0
    dv: ExtraDV = 0
    interested: Interested = False
    first: bool = True
    last: bool = True
    """It is tried on each target in turn, and these mark the ends of that run."""

    @property
    def name(self) -> str:
        return key(self.called) or self.method


def trick(ask: Ask, attacker: Fighter, target: Fighter, move: Trick) -> tuple[Fighter, Fighter]:
    attacker = spring(ask, attacker, move)
    blow = devise(ask, attacker, move)
    sprung = unless_seen(
        ask, target, move, hinder(ask, attacker, blow, skill_penalty(ask, attacker))
    )
    ndv = resolve(ask, sprung, guard(ask, target, blow), group_roll(ask, attacker))
    target = harm(ask, learn(ask, target, move, attacker.out), blow.track, ndv)
    return put_away(ask, attacker, move), target


def trick_objections(ask: Ask, attacker: Fighter, target: Fighter, move: Trick) -> Iterator[str]:
    if move.first:
        yield from skill_objections(attacker.sheet, move.skill)
    if move.first and move.last and move.name in target.tricks_seen:
        yield f'{target.name} has seen that before. Name a new one: {move.method} called "false alarm".'


@step
def spring(ask: Ask, attacker: Fighter, move: Trick) -> Fighter:
    """An ambush takes no action."""
    if not move.first:
        return attacker
    ambush = move.method == "ambush"
    attacker = attacker.but(ambushing=True) if ambush else take_action(ask, attacker, move.combined)
    return attacker if attacker.out else attacker.but(group_roll=ask.roll("attack", DICE))


@step
def devise(ask: Ask, attacker: Fighter, move: Trick) -> Blow:
    shared = {name: getattr(move, name) for name in Attack._fields if name in Trick._fields}
    return blow_of(ask, attacker.sheet, Attack(**shared))


@step
def group_roll(ask: Ask, attacker: Fighter) -> int | None:
    return attacker.group_roll or None


@step
def unless_seen(ask: Ask, target: Fighter, move: Trick, blow: Blow | None) -> Blow | None:
    """Nobody falls for a trick twice, and Danger Sense may see an ambush coming."""
    if blow is None:
        return None
    if move.name in target.tricks_seen and not (move.first and move.last):
        ask.say(f"{target.name} has seen that before.")
        return None
    if move.method == "ambush" and target.sheet.danger_sense:
        terms = {
            **target.sheet.skill_terms("insight", "intuition"),
            "conditions": -skill_penalty(ask, target),
        }
        if degrees(ask, "danger_sense", "Danger Sense TN", terms) >= 0:
            ask.say(f"{target.name} senses it coming.")
            return None
    return blow


@step
def learn(ask: Ask, target: Fighter, move: Trick, attacker_out: str) -> Fighter:
    """A trick is spent even if it misses."""
    return target if attacker_out else target.but(tricks_seen=target.tricks_seen | {move.name})


@step
def put_away(ask: Ask, attacker: Fighter, move: Trick) -> Fighter:
    return attacker.but(group_roll=0) if move.last else attacker
