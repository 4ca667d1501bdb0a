"""A character, and the rulings that fill the page's gaps."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from mindfray import core
from mindfray.core import Name, Sum, switch, trait
from mindfray.systems.vers.ladders import CLEAR, TOP, Condition, Ladder, Track

Rank = Annotated[int, Field(ge=-10, le=30)]
Skill = Annotated[int, Field(ge=0, le=30)]
Attribute = Literal[
    "logic",
    "intuition",
    "resolve",
    "strength",
    "agility",
    "stamina",
    "presence",
    "charisma",
    "composure",
]

DICE = Sum(3, 6)
UNTRAINED = -2
COLUMNS: dict[str, Track] = {"mental": "focus", "social": "morale", "physical": "health"}
POWER: dict[Track, Attribute] = {"focus": "logic", "morale": "presence", "health": "strength"}
FINESSE: dict[Track, Attribute] = {"focus": "intuition", "morale": "charisma", "health": "agility"}
RESISTANCE: dict[Track, Attribute] = {
    "focus": "resolve",
    "morale": "composure",
    "health": "stamina",
}
USUAL_ATTRIBUTE: dict[str, Attribute] = {
    "deception": "charisma", "influence": "charisma", "animal_handling": "charisma",
    "intimidation": "presence", "leadership": "presence", "tactics": "logic", "meditation": "resolve",
    "insight": "intuition", "perception": "intuition",
    "close_combat": "agility", "ranged_combat": "agility", "athletics": "stamina",
}  # fmt: skip
COMMON_SKILLS = (
    "academics", "acrobatics", "computers", "crafts", "disguise", "driving", "engineering",
    "investigation", "knowledge", "larceny", "lore", "medicine", "occult", "performance", "persuasion",
    "piloting", "riding", "science", "sleight_of_hand", "stealth", "streetwise", "survival",
    "technology",
)  # fmt: skip
"""Not the book's list. A file may write these beside the other skills, and they go into `skills`."""


class Rulings(core.Settings):
    base_target: int = switch(
        10,
        page="It names the rolls, but not the number that 3d6 must come under.",
        ours="Every target number starts from this, which may be 8 to 11.",
        ge=8,
        le=11,
    )
    attacks_per_turn: Literal[3, 1] = switch(
        3,
        page="It does not say what kind of action an attack is.",
        ours="3: an attack is a Simple Action, and extra ones are allowed. 1: an attack ends the turn.",
    )
    opposed: bool = switch(
        False,
        page="Deception is rolled against Discipline. It does not say whether the target rolls too.",
        ours="false: the defence lowers the attacker's target. true: both roll, and degrees are compared.",
    )
    skill_adds_damage: bool = switch(
        False,
        page="It starts from the NDV, without saying how that is worked out.",
        ours="false: a skill attack's DV is the power attribute. true: the skill's rank is added.",
    )
    attribute_resists: bool = switch(
        True,
        page="It does not say what resists mental damage.",
        ours="true: Resolve, Composure or Stamina adds to RV. false: only armour and Protection count.",
    )
    ndv_nine: Literal["distraught", "disoriented"] = switch(
        "distraught",
        page="One band ends at 8 and the next starts above 9.",
        ours="The level of condition that an NDV of exactly 9 gives.",
    )
    out_at_level_four: bool = switch(
        False,
        page="A Distraught character is all but disabled, yet may still try to act.",
        ours="false: they fight on until a failed roll or one more condition. true: level 4 ends it.",
    )


Ask = core.Ask[Rulings]


def key(name: str) -> str:
    """A skill, an ability, a trick or a kind of damage, however it was typed."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


class Ability(core.Settings):
    name: Name = Field(description="What it is called", examples=["Mind fog"])
    rank: Skill = Field(description="Adds to the roll and to the damage", examples=[2])
    track: Track = Field("focus", description="What it harms")
    attribute: Attribute | None = Field(
        None, description="What it rolls, if not the track's power attribute"
    )
    skill: Name | None = Field(None, description="A skill to roll in place of its rank")
    kind: Name | None = Field(None, description="Its kind of damage, for Immunity")


class Sheet(core.Sheet):
    logic: Rank = trait("Attributes", "Mental power: damage to Focus", 0, example=2)
    intuition: Rank = trait("Attributes", "Mental finesse: turn order and Dodge", 0, example=1)
    resolve: Rank = trait(
        "Attributes", "Mental resistance: Discipline, and RV for Focus", 0, example=1
    )
    strength: Rank = trait("Attributes", "Physical power: damage to Health", 0)
    agility: Rank = trait("Attributes", "Physical finesse: physical attacks and Dodge", 0)
    stamina: Rank = trait("Attributes", "Physical resistance: RV for Health", 0)
    presence: Rank = trait("Attributes", "Social power: damage to Morale", 0)
    charisma: Rank = trait("Attributes", "Social finesse: Deception and Influence", 0, example=2)
    composure: Rank = trait(
        "Attributes", "Social resistance: Discipline, and RV for Morale", 0, example=1
    )
    mental: Rank | None = trait("Simple NPC", "Stands for Logic, Intuition and Resolve", None)
    physical: Rank | None = trait("Simple NPC", "Stands for Strength, Agility and Stamina", None)
    social: Rank | None = trait("Simple NPC", "Stands for Presence, Charisma and Composure", None)

    deception: Skill = trait("Skills", "Attacks Focus", 0, example=2)
    tactics: Skill = trait("Skills", "For an ambush or a trick", 0)
    leadership: Skill = trait("Skills", "For an ambush or a trick", 0)
    influence: Skill = trait("Skills", "Attacks Morale, or makes a trick of a remark", 0)
    intimidation: Skill = trait("Skills", "Attacks Morale", 0)
    animal_handling: Skill = trait("Skills", "Attacks an animal's Morale", 0)
    close_combat: Skill = trait("Skills", "Attacks Health", 0)
    ranged_combat: Skill = trait("Skills", "Attacks Health from afar", 0)
    meditation: Skill = trait("Skills", "Helps the daily recovery", 0)
    insight: Skill = trait("Skills", "For Danger Sense", 0)
    perception: Skill = trait("Skills", "Rolled only if a move names it", 0)
    athletics: Skill = trait("Skills", "Rolled only if a move names it", 0)
    skills: dict[Name, Skill] = trait("Skills", "Any others, with their ranks", {}, max_length=100)

    abilities: tuple[Ability, ...] = trait(
        "Abilities and gear", "Abilities that attack", (), max_length=20
    )
    weapon: Skill = trait("Abilities and gear", "Added to the DV of physical skill attacks", 0)
    armour: Skill = trait("Abilities and gear", "Armour and Protection: RV for Health", 0)
    focus_protection: Skill = trait("Abilities and gear", "Protection: RV for Focus", 0)
    morale_protection: Skill = trait("Abilities and gear", "Protection: RV for Morale", 0)
    immune: tuple[Name, ...] = trait(
        "Abilities and gear", "Tracks or kinds of damage that Immunity cancels", (), max_length=20
    )

    danger_sense: bool = trait("Advantages", "A roll to escape an ambush", False)
    aura_of_command: bool = trait("Advantages", "+2 Leadership", False)
    attractive: bool = trait("Advantages", "+2 Influence on those who are interested", False)

    conditions: tuple[Condition, ...] = trait(
        "This fight", "Conditions already held", (), max_length=18
    )

    aliases: ClassVar[Mapping[str, str]] = {
        "armor": "armour",
        "health_protection": "armour",
        **{skill: f"skills.{skill}" for skill in COMMON_SKILLS},
    }

    @model_validator(mode="after")
    def _fill_columns(self) -> Self:
        """What a column fills in does not count as written, so it follows when the column is changed."""
        for column, track in COLUMNS.items():
            if (rank := getattr(self, column)) is not None:
                unwritten = {
                    POWER[track],
                    FINESSE[track],
                    RESISTANCE[track],
                } - self.model_fields_set
                self.__dict__.update(dict.fromkeys(unwritten, rank))
        return self

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        taken = {*Sheet.model_fields, "discipline", "dodge"}
        if clashes := [key(name) for name in self.skills if key(name) in taken]:
            raise ValueError(f"{clashes[0]} is already on the sheet, so take it out of skills")
        if len({key(ability.name) for ability in self.abilities}) < len(self.abilities):
            raise ValueError("two abilities have the same name")
        return self

    @property
    def discipline(self) -> int:
        return self.resolve + self.composure

    @property
    def dodge(self) -> int:
        return self.intuition + self.agility

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Every skill that the sheet knows of."""
        others = {key(name): rank for name, rank in self.skills.items()}
        return {skill: getattr(self, skill) for skill in USUAL_ATTRIBUTE} | others

    def score(self, attribute: str) -> int:
        rank: int = getattr(self, attribute)
        return rank

    def protection(self, track: Track) -> int:
        return {
            "focus": self.focus_protection,
            "morale": self.morale_protection,
            "health": self.armour,
        }[track]

    def ability(self, name: str) -> Ability | None:
        """The first ability whose name starts like this, unless one has just that name."""
        alike = [ability for ability in self.abilities if key(ability.name).startswith(key(name))]
        return min(alike, key=lambda ability: key(ability.name) != key(name), default=None)

    def skill_terms(self, skill: str, attribute: str) -> dict[str, int]:
        """What an attribute and a skill add to a target number."""
        rank = self.ranks.get(skill, 0)
        return {
            attribute.capitalize(): self.score(attribute),
            skill.replace("_", " ").title() if rank else "untrained": rank or UNTRAINED,
            "Aura of Command": 2 if skill == "leadership" and self.aura_of_command else 0,
        }


@dataclass(frozen=True, kw_only=True)
class Fighter(core.Fighter[Sheet]):
    sheet: Sheet
    focus: Ladder = CLEAR
    morale: Ladder = CLEAR
    health: Ladder = CLEAR
    pinned: Ladder = CLEAR
    """The Focus conditions that the surroundings are causing."""
    actions: int = 0
    """Simple Actions taken this turn."""
    tricks_seen: frozenset[str] = frozenset()
    ambushing: bool = False
    group_roll: int = 0
    """The one roll of a trick, while it is tried on each target."""

    def ladder(self, track: Track) -> Ladder:
        ladder: Ladder = getattr(self, track)
        return ladder

    @property
    def distraught(self) -> bool:
        return bool(self.focus[TOP - 1])

    @property
    def overcome(self) -> bool:
        """Whether any track is at level 4."""
        return self.distraught or bool(self.morale[TOP - 1] or self.health[TOP - 1])
