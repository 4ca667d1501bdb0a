"""An attack lands: the hit, Mental Damage, Skin Temper, and VP and DP."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from mindfray.core import Role, step, struck
from mindfray.systems.supermen.actions import complete
from mindfray.systems.supermen.profile import damage_for, profile
from mindfray.systems.supermen.quality import attack_bonus, damage_bonus, defense, mental_strength
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, Split, mental_vp


class Blow(NamedTuple):
    """An Attack, and the three parts of its damage."""

    attack: int
    base_damage: int
    for_strength: int
    for_q: int


class Result(NamedTuple):
    hit: bool
    damage: int = 0


MISS = Result(hit=False)


def aimed_at(ask: Ask, fighter: Fighter) -> str | None:
    """Whom the fighter's attack reaches when its time is up, unless it has been put back."""
    return fighter.opponent if fighter.opponent and not fighter.late else None


def deliver(ask: Ask, attacker: Fighter, target: Fighter) -> tuple[Fighter, Fighter]:
    """[core] An attack that falls due meets the Defense of the target's latest roll."""
    attacker_name = attacker.name
    blow = blow_of(ask, attacker)
    defended = defense_against(ask, target, is_facing(ask, target, attacker_name))
    hit = connects(ask, blow, defended)
    announce(ask, target, attacker_name, hit)
    target = suffer(ask, target, mental_damage(ask, blow, defended, hit))
    return complete(ask, attacker), target


@step
def blow_of(ask: Ask, attacker: Fighter) -> Blow:
    split = attacker.split or Split()
    charisma = attacker.sheet.mental_strength
    raised = charisma + mental_strength(ask, split)
    return Blow(
        attack=ask.boosted("Attack", attack_bonus(ask, split)),
        base_damage=profile(ask, attacker.sheet).base_damage,
        for_strength=damage_for(ask, raised) - damage_for(ask, charisma),
        for_q=damage_bonus(ask, split.damage),
    )


@step
def is_facing(ask: Ask, fighter: Fighter, name: str) -> bool:
    """[ruling] A roll's Defense is against the opponent whom it attacks."""
    return fighter.opponent == name


@step
def defense_against(ask: Ask, target: Fighter, facing: bool) -> int:
    """[core] Defense helps against one opponent only.

    [ruling] One below 0 hurts against all, and what powers add counts against all.
    """
    held = defense(ask, target.split)
    return ask.boosted("Defense", held if facing else min(0, held))


def hits(attack: int, defended: int) -> bool:
    """[core] An Attack hits when it is at least the Defense, even if both are below 0."""
    return attack >= defended


@step
def connects(ask: Ask, blow: Blow, defended: int) -> bool:
    return not ask.is_negated() and hits(blow.attack, defended)


@step
def announce(ask: Ask, target: Fighter, attacker_name: str, hit: bool) -> None:
    ask.say(f"{attacker_name}'s attack {'hits' if hit else 'misses'} {target.name}.")


@step
def mental_damage(ask: Ask, blow: Blow, defended: int, hit: bool) -> Result:
    """[core] Damage is a flat number. [ruling] So is Mental Damage, and it is never below 0."""
    ask.detail(f"Attack {blow.attack} against Defense {defended}")
    if not hit:
        return MISS
    terms = {"": blow.base_damage, "mental Strength": blow.for_strength, "for Q": blow.for_q}
    return Result(hit=True, damage=ask.total("Mental damage", terms, least=0, of=Role.ACTOR))


@step
def suffer(ask: Ask, target: Fighter, result: Result) -> Fighter:
    """[core] Damage comes off VP first. [ruling] The rest of the same hit comes off Mind DP."""
    if not result.hit:
        return target
    damage = temper(ask, target, result.damage)
    ask.hit(damage)
    had = mental_vp(ask, target)
    vp = min(damage, had)
    dp = damage - vp
    if vp:
        ask.detail(f"{target.name}'s VP {had} - {vp} = {had - vp}")
    if dp:
        ask.detail(f"{target.name}'s Mind DP {target.dp} - {dp} = {target.dp - dp}")
    return struck(ask, target.plus(vp_lost=vp, dp=-dp))


def temper(ask: Ask, target: Fighter, damage: int) -> int:
    """[ruling] Ignore Damage comes off first. Skin Temper divides the rest, and halves round up."""
    ignored = target.sheet.ignore_damage
    if ignored:
        damage = ask.total("Damage felt", {"": damage, "ignored": -ignored}, least=0)
    else:
        damage = ask.boosted("Damage felt", damage, least=0)
    row = ask.boosted("Skin Temper row", profile(ask, target.sheet).skin_temper_row, least=0)
    divisor = skin_temper(ask, row)
    if divisor == 1:
        return damage
    taken = floor(damage / divisor + Fraction(1, 2))
    ask.detail(f"{damage} / {float(divisor):g} Skin Temper = {taken}")
    return taken


def skin_temper(ask: Ask, row: int) -> Fraction:
    """[page] Row 0 is worth 1. [ruling] Each row adds a fifth, unless the table gives a chart."""
    chart = ask.rulings.skin_temper
    if chart == "formula":
        return 1 + Fraction(row, 5)
    last_row = len(chart) - 1
    return Fraction(str(chart[min(row, last_row)]))
