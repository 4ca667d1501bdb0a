"""One attack, by a skill or an ability: the roll, the NDV and the condition."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from mindfray.core import Option, Role, did_you_mean, listed, step
from mindfray.systems.vers.actions import More, extra_penalty, take_action
from mindfray.systems.vers.conditions import skill_penalty
from mindfray.systems.vers.damage import harm
from mindfray.systems.vers.ladders import Track
from mindfray.systems.vers.rolling import DICE
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import (
    FINESSE,
    POWER,
    RESISTANCE,
    USUAL_ATTRIBUTE,
    Ability,
    Attribute,
    Sheet,
    key,
)
from mindfray.systems.vers.state import Fighter

Terms = tuple[tuple[str, int], ...]

OtherSkill = Annotated[str, Option("Another skill to roll")]
OtherAttribute = Annotated[
    Literal["usual", Attribute], Option("Another attribute to roll", gm=True)
]
Bonus = Annotated[int, Option("A modifier to the target number", least=-20, gm=True)]
ExtraDV = Annotated[int, Option("A modifier to the damage", least=-20, gm=True)]
Kind = Annotated[str, Option("Its kind of damage, for Immunity")]
Interested = Annotated[bool, Option("The target finds the attacker Attractive", gm=True)]
Combined = Annotated[bool, Option("One deed with the attack before it, so it takes no action")]

METHODS: dict[str, tuple[str, Track]] = {
    "deceive": ("deception", "focus"),
    "intimidate": ("intimidation", "morale"),
    "influence": ("influence", "morale"),
    "strike": ("close_combat", "health"),
    "shoot": ("ranged_combat", "health"),
    "trick": ("tactics", "focus"),
    "ambush": ("tactics", "focus"),
}


class Attack(NamedTuple):
    method: str
    combined: Combined = False
    more: More = False
    skill: OtherSkill = ""
    attribute: OtherAttribute = "usual"
    bonus: Bonus = 0
    dv: ExtraDV = 0
    kind: Kind = ""
    interested: Interested = False


class Use(NamedTuple):
    ability: Annotated[str, Option("Which ability, if not the sheet's first")] = ""
    combined: Combined = False
    more: More = False
    attribute: OtherAttribute = "usual"
    bonus: Bonus = 0
    dv: ExtraDV = 0


class Blow(NamedTuple):
    """What the attacker brings: the terms of the target number, and of the damage."""

    track: Track
    kind: str
    aim: Terms
    damage: Terms


class Guard(NamedTuple):
    """What meets it."""

    defence: int
    resistance: int
    protection: int
    immune: bool


def attack(
    ask: Ask, attacker: Fighter, target: Fighter, move: Attack | Use
) -> tuple[Fighter, Fighter]:
    attacker = take_action(ask, attacker, move.combined)
    blow = prepare(ask, attacker, move)
    ndv = resolve(
        ask, hinder(ask, attacker, blow, skill_penalty(ask, attacker)), guard(ask, target, blow)
    )
    return attacker, harm(ask, target, blow.track, ndv)


def skill_objections(sheet: Sheet, skill: str) -> Iterator[str]:
    if skill and key(skill) not in sheet.ranks:
        yield f"{sheet.name}'s sheet has no skill called {skill!r}.{did_you_mean(skill, sheet.ranks)}"


def attack_objections(
    ask: Ask, attacker: Fighter, target: Fighter, move: Attack | Use
) -> Iterator[str]:
    sheet = attacker.sheet
    if isinstance(move, Attack):
        yield from skill_objections(sheet, move.skill)
    elif not sheet.abilities:
        yield f"{attacker.name}'s sheet has no abilities."
    elif not sheet.ability(move.ability):
        known = listed(each.name for each in sheet.abilities)
        yield f"{attacker.name} can use {known}, not {move.ability!r}."


@step
def prepare(ask: Ask, attacker: Fighter, move: Attack | Use) -> Blow:
    return blow_of(ask, attacker.sheet, move)


def blow_of(ask: Ask, sheet: Sheet, move: Attack | Use) -> Blow:
    track, kind, aim, damage = (
        _by_skill(ask, sheet, move) if isinstance(move, Attack) else _by_ability(sheet, move)
    )
    power = (POWER[track].capitalize(), sheet.score(POWER[track]))
    return Blow(
        track, key(kind), (*aim, ("modifier", move.bonus)), (power, *damage, ("modifier", move.dv))
    )


def _by_skill(ask: Ask, sheet: Sheet, move: Attack) -> Blow:
    usual_skill, track = METHODS[move.method]
    skill = key(move.skill) or usual_skill
    attribute = (
        USUAL_ATTRIBUTE.get(skill, FINESSE[track]) if move.attribute == "usual" else move.attribute
    )
    charm = 2 if skill == "influence" and sheet.attractive and move.interested else 0
    damage = (
        ("skill", sheet.ranks.get(skill, 0) if ask.rulings.skill_adds_damage else 0),
        ("weapon", sheet.weapon if track == "health" else 0),
    )
    return Blow(
        track,
        move.kind,
        (*sheet.skill_terms(skill, attribute).items(), ("Attractive", charm)),
        damage,
    )


def _by_ability(sheet: Sheet, move: Use) -> Blow:
    """An ability that the GM forces, though the sheet lacks it, attacks Focus at rank 0."""
    ability = sheet.ability(move.ability) or Ability(name="unlisted", rank=0)
    attribute = (
        (ability.attribute or POWER[ability.track]) if move.attribute == "usual" else move.attribute
    )
    rank = (f"for {ability.name}", ability.rank)
    if ability.skill:
        aim = tuple(sheet.skill_terms(key(ability.skill), attribute).items())
    else:
        aim = ((attribute.capitalize(), sheet.score(attribute)), rank)
    return Blow(ability.track, ability.kind or "", aim, (rank,))


@step
def hinder(ask: Ask, attacker: Fighter, blow: Blow, conditions: int) -> Blow | None:
    """The blow under the attacker's penalties, or None if they never got to make it."""
    return None if attacker.out else hindered(blow, conditions, attacker.actions)


def hindered(blow: Blow, conditions: int, actions: int) -> Blow:
    return blow._replace(
        aim=(*blow.aim, ("conditions", -conditions), ("extra action", -extra_penalty(actions)))
    )


@step
def guard(ask: Ask, target: Fighter, blow: Blow) -> Guard:
    return guard_of(ask, target.sheet, blow)


def guard_of(ask: Ask, sheet: Sheet, blow: Blow) -> Guard:
    return Guard(
        sheet.dodge if blow.track == "health" else sheet.discipline,
        sheet.score(RESISTANCE[blow.track]) if ask.rulings.attribute_resists else 0,
        sheet.protection(blow.track),
        immune=any(key(each) in (blow.track, blow.kind) for each in sheet.immune),
    )


@step
def resolve(ask: Ask, blow: Blow | None, guard: Guard, rolled: int | None = None) -> int | None:
    """The NDV, or None for a miss."""
    if blow is None:
        return None
    defence = "Dodge" if blow.track == "health" else "Discipline"
    terms = {"": ask.rulings.base_target, **dict(blow.aim)}
    target = ask.total("TN", terms if ask.rulings.opposed else {**terms, defence: -guard.defence})
    success = target - (ask.roll("attack", DICE, Role.ACTOR) if rolled is None else rolled)
    if ask.rulings.opposed and success >= 0:
        to_resist = ask.total("Defence TN", {"": terms[""], defence: guard.defence}, of=Role.TARGET)
        resisted = max(0, to_resist - ask.roll("defence", DICE, Role.TARGET))
        ask.detail(f"{success} degrees against {resisted}")
        success -= resisted
    if success < 0:
        ask.say("It misses.")
        return None
    if guard.immune:
        ask.detail("Immunity cancels it.", Role.TARGET)
        return -1
    resistance = {
        RESISTANCE[blow.track].capitalize(): -guard.resistance,
        "protection": -guard.protection,
    }
    return ask.total(
        "NDV", {**dict(blow.damage), f"for {success} degrees": success // 2, **resistance}
    )
