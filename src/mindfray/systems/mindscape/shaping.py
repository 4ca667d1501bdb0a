"""A shaping attack. The page allows shaping combat, but gives none of its rules.

graces.py has the defender's side, and figures.py each Grace's figures.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import step
from mindfray.systems.exalted.dice import Roll
from mindfray.systems.exalted.sheet import titled
from mindfray.systems.mindscape.attack import (
    Blow,
    damage_dice,
    follow_through,
    roll_against_mdv,
    suffer,
)
from mindfray.systems.mindscape.defence import DEFEND, final_mdv
from mindfray.systems.mindscape.figures import VIRTUE_OF, figures
from mindfray.systems.mindscape.graces import soak
from mindfray.systems.mindscape.moves import UNAIMED, Attack, Defence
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
    """The Grace or the Virtue that would take the damage."""


def shape(ask: Ask, shaper: Fighter, target: Fighter, move: Attack) -> tuple[Fighter, Fighter]:
    """[page] Those whose Graces are shaped may use shaping combat instead."""
    threat = begin_shaping(ask, shaper, move)
    defence = DEFEND(ask, target, threat)
    resistance = resist(ask, target, threat, defence)
    blow = reshape(ask, threat, resistance)
    target = suffer(ask, target, defence, blow)
    shaper = follow_through(ask, shaper, move, blow)
    return shaper, target


def shaping_objections(ask: Ask, shaper: Fighter, target: Fighter, move: Attack) -> Iterator[str]:
    """[ruling] It needs a dot in the Grace, and can't choose its aim."""
    grace = move.method
    virtue = VIRTUE_OF[grace]
    if not shaper.sheet.grace(grace):
        yield f"{shaper.name} has no shaped {titled(grace)} Grace."
    if move.aim not in (UNAIMED, virtue):
        yield f"The {titled(grace)} can only strike at {titled(virtue)}."
    if track_struck(target.sheet, grace) == virtue:
        yield from virtue_objections(target, virtue)
    yield from pool_objections(ask, shaper, move)


def track_struck(target: Sheet, grace: str) -> str:
    """[ruling] Shaping strikes a shaper's Grace, and anyone else's matching Virtue."""
    return grace if target.is_shaper else VIRTUE_OF[grace]


@step
def begin_shaping(ask: Ask, shaper: Fighter, move: Attack) -> ShapingThreat:
    """[core] Base damage is an Attribute + weapon damage. [ruling] Focus helps the attack."""
    sheet = shaper.sheet
    row = figures(ask, move.method)
    force = Force(sheet.rating(row.damage) + row.weapon_damage, sheet.essence, sheet.doubles_tens)
    return ShapingThreat(move, attack_roll(ask, shaper, move), force)


@step
def resist(ask: Ask, target: Fighter, threat: ShapingThreat, defence: Defence) -> Resistance:
    grace = threat.move.method
    return Resistance(
        dv=final_mdv(ask, target, threat.move, defence, modifiers={}),
        soak=soak(ask, target.sheet, grace),
        track=track_struck(target.sheet, grace),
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
    if not dice:
        return 0
    return ask.roll("damage", damage_dice(ask, dice, force.doubles_tens))
