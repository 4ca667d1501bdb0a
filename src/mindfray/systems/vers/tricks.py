"""Tactics that work once: an ambush before the fight, or a trick in it."""

import unicodedata
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import Moves, Option, Using, step
from mindfray.systems.vers.actions import More, take_action
from mindfray.systems.vers.attack import guard, hinder, resolve, skill_objections
from mindfray.systems.vers.blows import (
    Attack,
    Blow,
    Bonus,
    Combined,
    ExtraDV,
    Interested,
    OtherAttribute,
    OtherSkill,
    blow_of,
)
from mindfray.systems.vers.conditions import skill_penalty
from mindfray.systems.vers.damage import MISS, Result, harm
from mindfray.systems.vers.rolling import dice, roll_skill
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import key
from mindfray.systems.vers.state import Fighter

_WORDY = "LMN"
"""Unicode's classes for letters, their marks and numbers."""


class Trick(NamedTuple):
    method: str
    called: Annotated[str, Option("Its name, since each one works once on a target", says="{}")] = (
        ""
    )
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
    using: Using = ""

    @property
    def name(self) -> str:
        """[ruling] Every unnamed trick is the same trick, and likewise every unnamed ambush."""
        return key(self.called) if any(map(str.isalnum, self.called)) else self.method

    @property
    def is_ambush(self) -> bool:
        return self.method == "ambush"

    @property
    def has_one_target(self) -> bool:
        return self.first and self.last


def has_seen(target: Fighter, move: Trick) -> bool:
    return _plainly(move.name) in map(_plainly, target.tricks_seen)


def _plainly(name: str) -> str:
    """[ruling] Case, spaces and punctuation make no new trick."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in folded if unicodedata.category(each)[0] in _WORDY)


def declare(ask: Ask, fighter: Fighter, moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    """Mark where each trick's run of targets begins and ends."""
    declared = list(moves)
    for place, move in enumerate(moves):
        if isinstance(move, Trick):
            first = place == 0 or moves[place - 1] != move
            last = place == len(moves) - 1 or moves[place + 1] != move
            declared[place] = move._replace(first=first, last=last)
    return tuple(declared)


def trick_objections(ask: Ask, attacker: Fighter, target: Fighter, move: Trick) -> Iterator[str]:
    if move.first:
        yield from skill_objections(attacker.sheet, move.skill)
    if move.has_one_target and has_seen(target, move):
        example = f'{move.method} called "false alarm"'
        yield f"{target.name} has seen that before. Name a new one: {example}."


def trick(ask: Ask, attacker: Fighter, target: Fighter, move: Trick) -> tuple[Fighter, Fighter]:
    """[page] A mental attack by a skill such as Tactics, which can unsettle a whole group.

    [ruling] One roll is compared with each target's own TN.
    """
    attacker = spring(ask, attacker, move)
    blow = devise(ask, attacker, move)
    made = hinder(ask, attacker, blow, skill_penalty(ask, attacker))
    unforeseen = unless_seen(ask, target, move, made)
    result = resolve(ask, unforeseen, guard(ask, target, blow), group_roll(ask, attacker))
    target = learn(ask, target, move, attacker.out)
    target = harm(ask, target, blow.track, result)
    attacker = take_the_lead(ask, attacker, move, result)
    return put_away(ask, attacker, move), target


@step
def spring(ask: Ask, attacker: Fighter, move: Trick) -> Fighter:
    """[ruling] An ambush takes no action, and a trick in mid-fight is a Simple Action."""
    if not move.first:
        return attacker
    attacker = take_action(ask, attacker, move.is_ambush or move.combined)
    if attacker.out:
        return attacker
    return attacker.but(group_roll=ask.roll("attack", dice(ask)))


@step
def take_the_lead(ask: Ask, attacker: Fighter, move: Trick, result: Result) -> Fighter:
    """[ruling] The ambushers go first if the ambush hits a foe, or as the switch has it."""
    earned = {"on_a_hit": result != MISS, "always": True, "never": False}
    if attacker.ambushing or not (move.is_ambush and earned[ask.rulings.ambush_leads]):
        return attacker
    ask.say(f"The ambush puts {attacker.name}'s side first.")
    return attacker.but(ambushing=True)


def leads(ask: Ask, fighter: Fighter) -> bool:
    return fighter.ambushing


@step
def devise(ask: Ask, attacker: Fighter, move: Trick) -> Blow:
    as_attack = Attack(
        move.method,
        skill=move.skill,
        attribute=move.attribute,
        bonus=move.bonus,
        dv=move.dv,
        interested=move.interested,
    )
    return blow_of(ask, attacker.sheet, as_attack)


@step
def group_roll(ask: Ask, attacker: Fighter) -> int | None:
    return attacker.group_roll or None


@step
def unless_seen(ask: Ask, target: Fighter, move: Trick, blow: Blow | None) -> Blow | None:
    """[page] Nobody falls for a trick twice. On one target, that is for the GM to overrule."""
    if blow is None:
        return None
    if has_seen(target, move) and not move.has_one_target:
        ask.say(f"{target.name} has seen that before.")
        return None
    if move.is_ambush and senses_danger(ask, target):
        ask.say(f"{target.name} senses it coming.")
        return None
    return blow


def senses_danger(ask: Ask, fighter: Fighter) -> bool:
    """[core] Danger Sense gives an Insight roll before an ambush. [ruling] Success escapes it."""
    if not fighter.sheet.danger_sense:
        return False
    return roll_skill(ask, "danger_sense", "Danger Sense TN", fighter, "insight").succeeded


@step
def learn(ask: Ask, target: Fighter, move: Trick, attacker_out: str) -> Fighter:
    """[ruling] A trick is spent even if it misses."""
    return target if attacker_out else target.but(tricks_seen=target.tricks_seen | {move.name})


@step
def put_away(ask: Ask, attacker: Fighter, move: Trick) -> Fighter:
    return attacker.but(group_roll=0) if move.last else attacker
