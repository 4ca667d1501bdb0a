"""An attack lands: the hit, Skin Temper, VP and DP, and injury."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from typing import Annotated, NamedTuple

from mindfray.core import Choice, Option, Role, step
from mindfray.systems.supermen.charts import ActionDice
from mindfray.systems.supermen.fighter import Fighter, Split
from mindfray.systems.supermen.quality import damage_bonus, defense
from mindfray.systems.supermen.roll import complete, pay
from mindfray.systems.supermen.sheet import Ask, Sheet

UNCONSCIOUS, DEAD, MINDLESS = "unconscious", "dead", "mindless"


class Blow(NamedTuple):
    attacker: str
    attack: int
    damage: int
    """The attacker's base damage."""
    strength: int
    bonus: int


class Injury(NamedTuple):
    injured: Annotated[int, Option("Injury Damage", most=1000)] = 0
    permanent: Annotated[int, Option("Permanent Damage", most=1000)] = 0
    death: Annotated[int, Option("Death Points", most=1000)] = 0
    dies: Annotated[bool, Option("The character dies")] = False


class Strain(NamedTuple):
    vp: Annotated[int, Option("VP that the body loses", most=1000)] = 0
    ep: Annotated[int, Option("EP that the body spends", most=1000)] = 0


INJURY = Choice(
    "verdict",
    "What does the book's injury roll give? For example: injured 4 permanent 1 death 0. Add 'dies' if so.",
    Injury(),
    lambda *_: [Injury()],
    gm=True,
)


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


def land(ask: Ask, fighter: Fighter) -> Fighter:
    """Attacks that fall due together all strike before anyone drops."""
    if fighter.landed:
        fighter = fighter.idle()
    if fighter.dp >= 0:
        return fighter
    ask.say(f"{fighter.name} falls unconscious.")
    if ask.rulings.injury == "manual":
        return injure(ask, fighter, INJURY(ask, fighter, -fighter.dp))
    return injure(
        ask, fighter, stand_in_injury(ask, fighter.sheet.figures.resist_death, -fighter.dp)
    )


def stand_in_injury(ask: Ask, resist_death: int, below_zero: int) -> Injury:
    """Our own invention, in place of the book's procedure."""
    ask.say("The injury roll is Mindfray's stand-in, not the book's.")
    target = ask.total(
        "Injury target", {"": 10, "Resist Death": resist_death, "DP below 0": -below_zero}
    )
    miss = max(0, ask.roll("injury", ActionDice()) - target)
    death = max(0, miss - 5)
    return Injury(below_zero, min(below_zero, ceil(miss / 2)), death, dies=death > 0)


def injure(ask: Ask, fighter: Fighter, result: Injury) -> Fighter:
    in_mind = ask.scene.mode == "mind"
    if any(result):
        ask.detail(
            f"{result.injured} Injury Damage, {result.permanent} Permanent Damage and "
            f"{result.death} Death Points to {fighter.name}'s Mind{' and Head' if in_mind else ''}"
        )
    if result.dies:
        fate = "dies, in body too" if in_mind else "is gone: the body lives, with nobody in it"
        ask.say(f"{fighter.name} {fate}.")
    hurt = fighter.plus(
        injury=result.injured, permanent=result.permanent, death_points=result.death
    )
    return hurt.idle().but(
        late=0, out=(DEAD if in_mind else MINDLESS) if result.dies else UNCONSCIOUS
    )


def head_dp(ask: Ask, fighter: Fighter) -> int:
    """Only Mind Combat harms the head."""
    harm = (
        fighter.injury + fighter.permanent + fighter.death_points if ask.scene.mode == "mind" else 0
    )
    return max(0, fighter.sheet.figures.head_dp - harm)


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    stand_in = " (stand-in roll)" if ask.rulings.injury == "stand_in" else ""
    borne = {"injury": fighter.injury, "permanent damage": fighter.permanent}
    return tuple(harm + stand_in for harm, points in borne.items() if points)


def caveats(ask: Ask) -> Iterator[str]:
    sheets = [sheet for sheet in ask.encounter.sheets if isinstance(sheet, Sheet)]
    if ask.rulings.injury == "stand_in":
        yield "Injury, permanent damage and death or mindlessness come from our stand-in injury roll, not the book's."
    else:
        yield "Only knock-outs are counted, because injuries are left to the GM."
    if ask.rulings.skin_temper == "formula" and any(
        sheet.figures.skin_temper_row for sheet in sheets
    ):
        yield "Skin Temper uses our formula, not the book's chart."
    if guessed := [sheet.name for sheet in sheets if sheet.endurance is None]:
        yield f"EP are our placeholder (2 x Constitution + Agility) for {', '.join(guessed)}."


@step
def strain(ask: Ask, fighter: Fighter, move: Strain) -> Fighter:
    """Body and mind share their losses. Harm beyond the body's VP is for the physical rules."""
    if move.vp:
        lost = min(move.vp, fighter.physical_vp)
        ask.detail(
            f"{fighter.name}'s physical VP {fighter.physical_vp} - {lost} = {fighter.physical_vp - lost}"
        )
        fighter = fighter.plus(vp_lost=lost)
    return pay(ask, fighter, move.ep) if move.ep else fighter
