"""What goes into an attack: the attacker's skill or ability, and the target's defences."""

from typing import Annotated, Literal, NamedTuple

from mindfray.core import Option, Using
from mindfray.systems.vers.actions import More, extra_penalty
from mindfray.systems.vers.ladders import TrackName
from mindfray.systems.vers.rolling import skill_terms
from mindfray.systems.vers.rulings import Ask
from mindfray.systems.vers.sheet import (
    FINESSE,
    POWER,
    USUAL_ATTRIBUTE,
    Ability,
    Attribute,
    Sheet,
    key,
)

Terms = tuple[tuple[str, int], ...]

OtherSkill = Annotated[str, Option("Another skill to roll")]
OtherAttribute = Annotated[
    Literal["usual", Attribute], Option("Another attribute to roll", gm=True, says="Attribute: {}")
]
Bonus = Annotated[
    int,
    Option(
        "A modifier to the target number",
        least=-20,
        gm=True,
        label="TN modifier",
        says="{:+} to the TN",
    ),
]
ExtraDV = Annotated[
    int, Option("A modifier to the damage", least=-20, gm=True, label="DV modifier", says="{:+} DV")
]
Kind = Annotated[str, Option("Its kind of damage, for Immunity", label="Kind of damage")]
Interested = Annotated[
    bool,
    Option("The target finds the attacker Attractive", gm=True, says="Attractive to the target"),
]
Combined = Annotated[
    bool,
    Option(
        "One deed with the attack before it, so it takes no action",
        says="Combined with the attack before",
    ),
]


class Method(NamedTuple):
    skill: str
    track: TrackName


METHODS = {
    "deceive": Method("deception", "focus"),  # [page]
    "trick": Method("tactics", "focus"),  # [page]
    "ambush": Method("tactics", "focus"),  # [page]
    "intimidate": Method("intimidation", "morale"),  # [core]
    "influence": Method("influence", "morale"),  # [core]
    "strike": Method("close_combat", "health"),  # [core]
    "shoot": Method("ranged_combat", "health"),  # [ruling] The skill's name is ours.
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
    using: Using = ""


def _say_ability(sheet: Sheet, move: "Use") -> str:
    return ability_used(sheet, move).name


class Use(NamedTuple):
    ability: Annotated[
        str, Option("Which ability, if not the sheet's first", says=_say_ability, always=True)
    ] = ""
    combined: Combined = False
    more: More = False
    attribute: OtherAttribute = "usual"
    bonus: Bonus = 0
    dv: ExtraDV = 0
    using: Using = ""


class Blow(NamedTuple):
    """What the attacker brings: the terms of the target number, and of the DV."""

    track: TrackName
    kind: str
    aim: Terms
    damage: Terms


def blow_of(ask: Ask, sheet: Sheet, move: Attack | Use) -> Blow:
    """[core] An ability's DV starts from a power attribute. [ruling] So does a skill's."""
    blow = _by_ability(ask, sheet, move) if isinstance(move, Use) else _by_skill(ask, sheet, move)
    power = POWER[blow.track]
    return blow._replace(
        aim=(*blow.aim, ("modifier", move.bonus)),
        damage=((power.capitalize(), sheet.score(power)), *blow.damage, ("modifier", move.dv)),
    )


def _by_skill(ask: Ask, sheet: Sheet, move: Attack) -> Blow:
    """[core] A skill has a usual attribute, which the GM may swap.

    [ruling] One that we don't know rolls the track's finesse. A weapon adds to physical damage.
    """
    usual_skill, track = METHODS[move.method]
    skill = key(move.skill) or usual_skill
    usual_attribute = USUAL_ATTRIBUTE.get(skill, FINESSE[track])
    attribute = usual_attribute if move.attribute == "usual" else move.attribute
    charming = skill == "influence" and sheet.attractive and move.interested
    aim = skill_terms(ask, sheet, skill, attribute)
    damage = {
        "skill": sheet.ranks.get(skill, 0) if ask.rulings.skill_adds_damage else 0,
        "weapon": sheet.weapon if track == "health" else 0,
    }
    attractive = ("Attractive", ask.figures.attractive_bonus if charming else 0)
    return Blow(track, key(move.kind), (*aim.items(), attractive), tuple(damage.items()))


def _by_ability(ask: Ask, sheet: Sheet, move: Use) -> Blow:
    """[core] Its ranks add to the damage, and to the roll unless it has a skill to roll."""
    ability = ability_used(sheet, move)
    usual_attribute = ability.attribute or POWER[ability.track]
    attribute = usual_attribute if move.attribute == "usual" else move.attribute
    ranks = (f"for {ability.name}", ability.rank)
    if ability.skill:
        aim = tuple(skill_terms(ask, sheet, key(ability.skill), attribute).items())
    else:
        aim = ((attribute.capitalize(), sheet.score(attribute)), ranks)
    return Blow(ability.track, key(ability.kind or ""), aim, damage=(ranks,))


def ability_used(sheet: Sheet, move: Use) -> Ability:
    """One that the GM forces, though the sheet lacks it, attacks Focus at rank 0."""
    return sheet.ability(move.ability) or Ability(name="unlisted", rank=0)


def hindered(ask: Ask, blow: Blow, conditions: int, actions: int) -> Blow:
    """The blow under the penalties for conditions, and for being this action of the turn."""
    penalties = (("conditions", -conditions), ("extra action", -extra_penalty(ask, actions)))
    return blow._replace(aim=(*blow.aim, *penalties))
