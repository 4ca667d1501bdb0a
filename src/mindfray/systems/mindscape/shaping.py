"""A shaping attack. The page allows shaping combat, but gives none of its rules.

graces.py has the defender's side, and grace_table.py each Grace's figures.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import step
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape.attack import (
    Blow,
    damage_dice,
    dealt,
    follow_through,
    roll_against_mdv,
    suffer,
)
from mindfray.systems.mindscape.charms import learn_charms
from mindfray.systems.mindscape.defence import DEFEND, final_mdv
from mindfray.systems.mindscape.grace_table import VIRTUE_OF, row_of
from mindfray.systems.mindscape.graces import soak
from mindfray.systems.mindscape.moves import Attack, Defence
from mindfray.systems.mindscape.pools import attack_roll, pool_objections
from mindfray.systems.mindscape.rulings import Ask
from mindfray.systems.mindscape.sheet import Sheet
from mindfray.systems.mindscape.state import Fighter
from mindfray.systems.mindscape.virtues import virtue_objections


class Force(NamedTuple):
    """What decides a shaping attack's damage, besides its margin."""

    base_damage: int
    essence: int
    doubles_tens: bool


class ShapingThreat(NamedTuple):
    """A shaping attack on its way."""

    move: Attack
    roll: Roll
    force: Force


class Resistance(NamedTuple):
    """What it meets."""

    dv: int
    soak: int
    track: str
    """What would take the damage: a Grace, a Virtue or Willpower."""


def shape(ask: Ask, shaper: Fighter, target: Fighter, move: Attack) -> tuple[Fighter, Fighter]:
    """[page] Those whose Graces are shaped may use shaping combat instead."""
    shaper, move = learn_charms(ask, shaper, move)
    threat = begin_shaping(ask, shaper, move)
    target, defence = learn_charms(ask, target, DEFEND(ask, target, threat))
    resistance = resist(ask, target, threat, defence)
    blow = reshape(ask, threat, resistance)
    target = suffer(ask, target, defence, blow)
    shaper = follow_through(ask, shaper, move, blow)
    return shaper, target


def at_its_virtue(grace: str) -> Attack:
    """A shaping attack that names no aim."""
    return Attack(grace, aim=VIRTUE_OF[grace])


def shaping_objections(ask: Ask, shaper: Fighter, target: Fighter, move: Attack) -> Iterator[str]:
    """[ruling] It needs a dot in the Grace, and can't be aimed at another Grace's Virtue."""
    grace = move.method
    virtue = VIRTUE_OF[grace]
    has_a_choice = reaches_willpower(ask, target.sheet)
    if not shaper.sheet.grace(grace):
        yield f"{shaper.name} has no shaped {titled(grace)} Grace."
    if move.aim not in ("willpower", virtue):
        aims = f"{titled(virtue)} or Willpower" if has_a_choice else titled(virtue)
        yield f"The {titled(grace)} can only strike at {aims}."
    if track_struck(ask, target.sheet, move) == virtue:
        way_out = " Add 'aim willpower' to strike that." if has_a_choice else ""
        yield from (reason + way_out for reason in virtue_objections(target, virtue))
    yield from pool_objections(ask, shaper, move)


def reaches_willpower(ask: Ask, target: Sheet) -> bool:
    """[page] Shapers are very dangerous. [ruling] So only Graces keep shaping from Willpower."""
    return ask.rulings.shaping_willpower and not target.is_shaper


def track_struck(ask: Ask, target: Sheet, move: Attack) -> str:
    """[ruling] Shaping strikes a shaper's Grace, and anyone else's matching Virtue or Willpower."""
    if move.aim == "willpower" and reaches_willpower(ask, target):
        return "willpower"
    return move.method if target.is_shaper else VIRTUE_OF[move.method]


@step
def begin_shaping(ask: Ask, shaper: Fighter, move: Attack) -> ShapingThreat:
    """[core] Base damage is an Attribute + weapon damage. [ruling] Focus helps the attack."""
    sheet = shaper.sheet
    row = row_of(ask, move.method)
    force = Force(sheet.rating(row.damage) + row.weapon_damage, sheet.essence, sheet.doubles_tens)
    return ShapingThreat(move, attack_roll(ask, shaper, move), force)


@step
def resist(ask: Ask, target: Fighter, threat: ShapingThreat, defence: Defence) -> Resistance:
    grace = threat.move.method
    return Resistance(
        dv=final_mdv(ask, target, threat.move, defence, modifiers={}),
        soak=ask.boosted("Soak", soak(ask, target.sheet, grace)),
        track=track_struck(ask, target.sheet, threat.move),
    )


@step
def reshape(ask: Ask, threat: ShapingThreat, resistance: Resistance) -> Blow:
    return roll_shaping(ask, threat.roll, threat.force, resistance, threat.move.more_to_come)


@step
def roll_shaping(
    ask: Ask, roll: Roll, force: Force, resistance: Resistance, more_to_come: bool
) -> Blow:
    """[ruling] It hits or misses as any other attack does."""
    outcome, margin = roll_against_mdv(ask, roll, resistance.dv)
    damage = roll_shaping_damage(ask, force, margin, resistance.soak) if outcome == "hit" else 0
    return Blow(outcome, damage, resistance.track, more_to_come)


@step
def roll_shaping_damage(ask: Ask, force: Force, margin: int, soaked: int) -> int:
    """[ruling] Roll base damage + margin - soak, as in physical combat. Each success is a point.

    Soak leaves at least the attacker's Essence in dice, if there were so many to begin with.
    """
    raw_damage = max(0, force.base_damage + margin)
    terms = {"base": force.base_damage, "margin": margin, "soak": -soaked}
    dice = ask.total("Damage dice", terms, least=min(force.essence, raw_damage))
    scored = ask.roll("damage", damage_dice(ask, dice, force.doubles_tens)) if dice else 0
    return dealt(ask, scored)
