"""An attack lands: the hit, Skin Temper, VP and DP, and injury."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from mindfray.core import Role, step
from mindfray.systems.supermen.quality import damage_bonus, defense
from mindfray.systems.supermen.roll import complete
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, Split


class Blow(NamedTuple):
    attacker: str
    attack: int
    damage: int
    """The attacker's base damage."""
    strength: int
    bonus: int


def aimed_at(ask: Ask, fighter: Fighter) -> str | None:
    return fighter.opponent if fighter.opponent and not fighter.late else None


def deliver(ask: Ask, attacker: Fighter, target: Fighter) -> tuple[Fighter, Fighter]:
    damage = connect(
        ask, blow(ask, attacker), target.name, defense_against(ask, target, attacker.name)
    )
    target = suffer(ask, target, temper(ask, target, damage))
    return complete(ask, attacker), target


@step
def blow(ask: Ask, attacker: Fighter) -> Blow:
    """Mental Strength counts as Charisma for this one hit."""
    sheet, split = attacker.sheet, attacker.split or Split()
    stronger = (sheet.mental_strength + split.strength) // 4 - sheet.mental_strength // 4
    return Blow(
        sheet.name, split.attack, sheet.figures.base_damage, stronger, damage_bonus(ask, split)
    )


@step
def defense_against(ask: Ask, target: Fighter, attacker: str) -> int:
    """Defense helps against one opponent only, but a poor one hurts against all."""
    held = defense(target.split)
    return held if target.opponent == attacker else min(0, held)


@step
def connect(ask: Ask, blow: Blow, target: str, defense: int) -> int | None:
    """The damage dealt, or None for a miss."""
    hits = blow.attack >= defense
    ask.say(f"{blow.attacker}'s attack {'hits' if hits else 'misses'} {target}.")
    ask.detail(f"Attack {blow.attack} against Defense {defense}")
    if not hits:
        return None
    terms = {"": blow.damage, "mental Strength": blow.strength, "for Q": blow.bonus}
    return ask.total("Mental damage", terms, least=0, of=Role.ACTOR)


def skin_temper(ask: Ask, row: int) -> Fraction:
    divisors = ask.rulings.skin_temper
    if divisors == "formula":
        return 1 + Fraction(row, 5)
    return Fraction(str(divisors[min(row, len(divisors) - 1)]))


@step
def temper(ask: Ask, target: Fighter, damage: int | None) -> int | None:
    if damage is None:
        return None
    if ignored := target.sheet.ignore_damage:
        damage = ask.total("Damage felt", {"": damage, "ignored": -ignored}, least=0)
    divisor = skin_temper(ask, target.sheet.figures.skin_temper_row)
    taken = floor(damage / divisor + Fraction(1, 2))
    if divisor != 1:
        ask.detail(f"{damage} / {float(divisor):g} Skin Temper = {taken}")
    return taken


@step
def suffer(ask: Ask, target: Fighter, damage: int | None) -> Fighter:
    """VP go first, and the rest comes off Mind DP."""
    if damage is None:
        return target
    ask.hit(damage)
    if vp := min(damage, target.mental_vp):
        ask.detail(f"{target.name}'s VP {target.mental_vp} - {vp} = {target.mental_vp - vp}")
    if dp := damage - vp:
        ask.detail(f"{target.name}'s Mind DP {target.dp} - {dp} = {target.dp - dp}")
    return target.plus(vp_lost=vp, dp=-dp)
