"""One attack: a pool against MDV, and the margin rolled as damage."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mindfray.core import Role, step, struck
from mindfray.systems.exalted.dice import BOTCH, Roll, Successes, successes
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape.charms import learn_charms
from mindfray.systems.mindscape.defence import DEFEND, final_mdv, keep_stunt
from mindfray.systems.mindscape.effort import settle
from mindfray.systems.mindscape.harm import hurt
from mindfray.systems.mindscape.methods import five_attacks, mdv_penalty
from mindfray.systems.mindscape.moves import Attack, Defence
from mindfray.systems.mindscape.pools import attack_roll, pool_objections
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.virtues import virtue_objections

Outcome = Literal["hit", "miss", "botch"]


class Threat(NamedTuple):
    """An attack on its way."""

    move: Attack
    roll: Roll
    appearance: int
    """The attacker's."""


class Result(NamedTuple):
    """How the roll fared against MDV."""

    outcome: Outcome
    margin: int = 0


class Blow(NamedTuple):
    """What reaches the target."""

    outcome: Outcome
    damage: int
    aim: str
    more_to_come: bool
    """The same flurry holds another attack on this target."""


def attack(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> tuple[Fighter, Fighter]:
    """[page] The attack is rolled against MDV, and what is left of it is rolled as damage."""
    attacker, move = learn_charms(ask, attacker, move)
    threat = threaten(ask, attacker, move)
    target, defence = learn_charms(ask, target, DEFEND(ask, target, threat))
    mdv = defend(ask, target, threat, defence)
    blow = strike(ask, threat, mdv)
    target = suffer(ask, target, defence, blow)
    attacker = follow_through(ask, attacker, move, blow)
    return attacker, target


def attack_objections(ask: Ask, attacker: Fighter, target: Fighter, move: Attack) -> Iterator[str]:
    """[page] It aims at Willpower or at one Virtue. Attacks with Occult need the ritual."""
    if five_attacks(ask)[move.method].needs_ritual and not attacker.ritual:
        price = f"{ask.figures.ritual_cost} Willpower"
        yield f"{attacker.name} needs the ritual first, for {price}: 'ritual + {move.method}'."
    if move.aim != "willpower":
        yield from virtue_objections(target, move.aim)
    yield from pool_objections(ask, attacker, move)


@step
def threaten(ask: Ask, attacker: Fighter, move: Attack) -> Threat:
    return Threat(move, attack_roll(ask, attacker, move), attacker.sheet.appearance)


@step
def defend(ask: Ask, target: Fighter, threat: Threat, defence: Defence) -> int:
    """[page] Two of the attacks lower the target's MDV. [ruling] That is for this attack alone."""
    method = five_attacks(ask)[threat.move.method]
    modifiers = {titled(method.attribute): -method.lowers_mdv}
    if ask.rulings.appearance:
        modifiers["Appearance"] = appearance_modifier(
            ask, threat.appearance, target.sheet.appearance
        )
    return final_mdv(ask, target, threat.move, defence, modifiers)


def appearance_modifier(ask: Ask, attacker: int, defender: int) -> int:
    """[core] The difference, up to 3 either way. [ruling] It counts only under its switch."""
    most: int = ask.figures.most_appearance
    return max(-most, min(defender - attacker, most))


@step
def strike(ask: Ask, threat: Threat, mdv: int) -> Blow:
    return roll_blow(ask, threat.roll, mdv, threat.move.aim, threat.move.more_to_come)


@step
def roll_blow(ask: Ask, roll: Roll, mdv: int, aim: str, more_to_come: bool) -> Blow:
    """[page] Only a hit rolls damage."""
    outcome, margin = roll_against_mdv(ask, roll, mdv)
    damage = roll_damage(ask, margin, roll.tens_double) if outcome == "hit" else 0
    return Blow(outcome, damage, aim, more_to_come)


@step
def roll_against_mdv(ask: Ask, roll: Roll, mdv: int) -> Result:
    """[page] What is left after MDV is the margin. [core] With nothing left, it misses."""
    if ask.is_negated():
        return Result("miss")
    scored = successes(ask, "attack", roll, Role.ACTOR)
    if scored == BOTCH:
        ask.say("It is botched.")
        return Result("botch")
    margin = ask.total("Margin", {"": scored, "MDV": -mdv}) if scored > 0 else 0
    if margin <= 0:
        ask.say("It misses.")
        return Result("miss")
    return Result("hit", margin)


@step
def roll_damage(ask: Ask, margin: int, attack_doubles_tens: bool) -> int:
    """[page] Roll the margin, with no soak. Each two successes are a point, rounded down.

    [ruling] There is no least damage, so a hit can do nothing. A switch skips the roll.
    """
    dice = _past_soak(ask, margin)
    if ask.rulings.damage == "rolled":
        scored = ask.roll("damage", damage_dice(ask, dice, attack_doubles_tens))
    else:
        scored = dice
    per_point: int = ask.figures.successes_per_point
    damage = scored // per_point
    ask.detail(f"Damage {scored} / {per_point} = {damage}")
    return dealt(ask, damage)


def _past_soak(ask: Ask, margin: int) -> int:
    """[ruling] Only a power gives any soak here."""
    if soak := ask.boosted("Soak", 0, of=Role.TARGET):
        return ask.total("Damage dice", {"margin": margin, "soak": -soak}, least=0)
    return ask.boosted("Damage dice", margin, least=0)


def dealt(ask: Ask, damage: int) -> int:
    """A hit's damage, with what the attacker's powers add."""
    return ask.boosted("Damage dealt", damage, least=0)


def damage_dice(ask: Ask, count: int, attack_doubles_tens: bool) -> Successes:
    """[core] Damage can't botch, and a 10 counts once. [ruling] A switch counts it twice."""
    return Successes(count, attack_doubles_tens and ask.rulings.damage_tens_double)


@step
def suffer(ask: Ask, target: Fighter, defence: Defence, blow: Blow) -> Fighter:
    """The target pays for the defence, and takes any damage."""
    hit = blow.outcome == "hit"
    if hit:
        target = _take_hit(ask, target, blow)
    target = settle(ask, target, defence, succeeded=not hit)
    target = keep_stunt(target, defence, blow.more_to_come)
    return struck(ask, target) if hit else target


def _take_hit(ask: Ask, target: Fighter, blow: Blow) -> Fighter:
    damage = ask.boosted("Damage taken", blow.damage, least=0)
    ask.hit(damage)
    if damage:
        ask.say(f"{target.name}'s {titled(blow.aim)} is damaged.")
    else:
        ask.say(f"{target.name} is hit, but unharmed.")
    return hurt(target, blow.aim, damage)


@step
def follow_through(ask: Ask, attacker: Fighter, move: Attack, blow: Blow) -> Fighter:
    """The attacker pays for the attack, and loses MDV. [core] A botch costs 2 more."""
    penalty = mdv_penalty(ask, move.method)
    if blow.outcome == "botch":
        penalty += ask.figures.botch_penalty
    attacker = settle(ask, attacker, move, succeeded=blow.outcome == "hit")
    return attacker.plus(new_penalty=penalty)
