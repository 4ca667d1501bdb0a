"""A character's sheet: attributes, skills, abilities and what is figured from them."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from mindfray import core
from mindfray.core import Name, Power, trait
from mindfray.systems.vers.ladders import MOST_SLOTS, TOP, TRACKS, Condition, TrackName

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

# [core] Each column of attributes has a power, a finesse and a resistance.
POWER: dict[TrackName, Attribute] = {"focus": "logic", "morale": "presence", "health": "strength"}
FINESSE: dict[TrackName, Attribute] = {
    "focus": "intuition",
    "morale": "charisma",
    "health": "agility",
}
RESISTANCE: dict[TrackName, Attribute] = {
    "focus": "resolve",
    "morale": "composure",
    "health": "stamina",
}

USUAL_ATTRIBUTE: dict[str, Attribute] = {
    "deception": "charisma",  # [core]
    "influence": "charisma",  # [ruling]
    "animal_handling": "charisma",  # [ruling]
    "intimidation": "presence",  # [ruling]
    "leadership": "presence",  # [ruling]
    "tactics": "logic",  # [ruling]
    "meditation": "resolve",  # [ruling]
    "insight": "intuition",  # [core] As Danger Sense rolls it.
    "perception": "intuition",  # [ruling]
    "close_combat": "agility",  # [core]
    "ranged_combat": "agility",  # [ruling]
    "athletics": "stamina",  # [core]
}
COMMON_SKILLS = (
    "academics", "acrobatics", "computers", "crafts", "disguise", "driving", "engineering",
    "investigation", "knowledge", "larceny", "lore", "medicine", "occult", "performance",
    "persuasion", "piloting", "riding", "science", "sleight_of_hand", "stealth", "streetwise",
    "survival", "technology",
)  # fmt: skip
"""Not the book's list. A file may write these beside the other skills, and they go in `skills`."""


def key(name: str) -> str:
    """A skill, an ability, a trick or a kind of damage, however it was typed."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


class Ability(core.Settings):
    name: Name = Field(description="What it is called", examples=["Mind fog"])
    rank: Skill = Field(description="Adds to the roll and to the damage", examples=[2])
    track: TrackName = Field("focus", description="What it harms")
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
    aura_of_command: bool = trait("Advantages", "A bonus to Leadership", False)
    attractive: bool = trait("Advantages", "A bonus to Influence on the interested", False)

    conditions: tuple[Condition, ...] = trait(
        "This fight", "Conditions already held", (), max_length=len(TRACKS) * TOP * MOST_SLOTS
    )

    aliases: ClassVar[Mapping[str, str]] = {
        "armor": "armour",
        "health_protection": "armour",
        **{skill: f"skills.{skill}" for skill in COMMON_SKILLS},
    }

    @model_validator(mode="after")
    def _fill_columns(self) -> Self:
        """[core] A simple NPC has three attributes. [ruling] Each stands for its whole column.

        What a column fills in does not count as written, so it follows when the column is changed.
        """
        ranks = {"focus": self.mental, "morale": self.social, "health": self.physical}
        for track in TRACKS:
            if ranks[track] is not None:
                column = {POWER[track], FINESSE[track], RESISTANCE[track]}
                self.__dict__.update(dict.fromkeys(column - self.model_fields_set, ranks[track]))
        return self

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        taken = {*Sheet.model_fields, "discipline", "dodge"}
        clashes = [key(name) for name in self.skills if key(name) in taken]
        if clashes:
            raise ValueError(f"{clashes[0]} is already on the sheet, so take it out of skills")
        if len({key(ability.name) for ability in self.abilities}) < len(self.abilities):
            raise ValueError("two abilities have the same name")
        return self

    @property
    def discipline(self) -> int:
        """[core] The defence against mental and social attacks."""
        return self.resolve + self.composure

    @property
    def dodge(self) -> int:
        """[core] The defence against physical attacks."""
        return self.intuition + self.agility

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Every skill that the sheet knows of."""
        others = {key(name): rank for name, rank in self.skills.items()}
        return {skill: getattr(self, skill) for skill in USUAL_ATTRIBUTE} | others

    def score(self, attribute: str) -> int:
        rank: int = getattr(self, attribute)
        return rank

    def protection(self, track: TrackName) -> int:
        return {
            "focus": self.focus_protection,
            "morale": self.morale_protection,
            "health": self.armour,
        }[track]

    def ability(self, name: str) -> Ability | None:
        """The first ability whose name starts like this, unless one has just that name."""
        alike = [ability for ability in self.abilities if key(ability.name).startswith(key(name))]
        return min(alike, key=lambda ability: key(ability.name) != key(name), default=None)

    def effect_of(self, ability: Ability) -> Power | None:
        """[ruling] An attack power with an ability's name goes into each use of that ability."""
        attacking = (power for power in self.powers if power.use == "attack")
        return next((power for power in attacking if key(power.name) == key(ability.name)), None)
