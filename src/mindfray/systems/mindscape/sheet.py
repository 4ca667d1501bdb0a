"""A character in the mindscape, and the rulings that fill the page's gaps."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field, field_validator

from mindfray import core
from mindfray.core import Name, ledger, switch, trait
from mindfray.systems.exalted import sheet as exalted
from mindfray.systems.exalted.effort import Character
from mindfray.systems.exalted.sheet import HIGHEST_RATING, Ability, Virtue, spelt


class Rulings(core.Settings):
    damage_tens_double: bool = switch(
        False,
        page="Damage is rolled. It does not say what a 10 is worth there.",
        ours="false: one success, as on the parent game's damage rolls. true: two, except for extras.",
    )
    damage: Literal["rolled", "halved"] = switch(
        "rolled",
        page="What is left of an attack is rolled as damage, at a point for each two successes.",
        ours="rolled: roll the margin and halve the successes. halved: halve the margin, with no roll.",
    )
    attack_mdv_penalty: int = switch(
        2,
        page="It gives each attack a Speed, but no penalty to its maker's MDV.",
        ours="What each attack takes off its maker's MDV, 0 to 3. Social attacks take 2, physical ones 1.",
        ge=0,
        le=3,
    )
    parry_rounding: Literal["up", "down"] = switch(
        "up",
        page="It uses Parry MDV without defining it, and accounts of the parent game differ.",
        ours="Which way an odd total is rounded when Parry MDV halves it.",
    )
    parry_focus: Literal["before_halving", "after_halving"] = switch(
        "before_halving",
        page="Focus is a defence bonus to Parry MDV.",
        ours="before_halving: it is halved with the rest, like a weapon's. after_halving: it counts in full.",
    )
    virtue_track: Literal["rating", "double"] = switch(
        "rating",
        page="It speaks of Virtues' tracks running out, but never says how long they are.",
        ours="rating: as long as the Virtue. double: twice that.",
    )
    ravishing_shields: Literal["all", "one"] = switch(
        "all",
        page="Someone ravished takes no more damage to their Virtues in that scene.",
        ours="all: every Virtue is safe, so a coma takes four scenes. one: only the ravished Virtue is.",
    )
    appearance: bool = switch(
        False,
        page="It never mentions Appearance.",
        ours="true: MDV gains the defender's Appearance less the attacker's, up to 3 either way.",
    )
    stunt_willpower: bool = switch(
        True,
        page="It never mentions stunts.",
        ours="true: a stunt of level 2 or 3 can return Willpower. false: stunts return only motes.",
    )
    bodily_tax: Literal["per_point", "per_two"] = switch(
        "per_point",
        page="Rest heals Willpower damage at a cost to the body, and it gives no figure.",
        ours="per_point: a bashing level for each point restored. per_two: one for every two points.",
    )


Ask = core.Ask[Rulings]
Grace = Literal["cup", "staff", "ring", "sword"]


class Charm(core.Settings):
    name: Name = Field(description="What moves call it", examples=["Whirling Blade"])
    cost: int = Field(0, ge=0, le=100, description="In motes")
    minimum: int = Field(ge=1, le=HIGHEST_RATING, description="Its Ability minimum", examples=[3])


class Graces(core.Settings):
    cup: int = Field(0, ge=0, le=HIGHEST_RATING, description="The Grace of Compassion")
    staff: int = Field(0, ge=0, le=HIGHEST_RATING, description="The Grace of Conviction")
    ring: int = Field(0, ge=0, le=HIGHEST_RATING, description="The Grace of Temperance")
    sword: int = Field(0, ge=0, le=HIGHEST_RATING, description="The Grace of Valor")
    heart: int = Field(0, ge=0, le=HIGHEST_RATING, description="The Grace of Willpower")


class Sheet(exalted.Sheet):
    focus: Ability | None = trait("Mindscape", "The Ability that its mental body acts out", None)
    native: bool = trait(
        "Mindscape", "Whether it was born in the mindscape or is bound to it", False
    )
    ritual: bool = trait("Mindscape", "Whether it has already performed the ritual", False)
    ravished: tuple[Virtue, ...] = trait(
        "Mindscape", "Virtues ravished before this fight", (), max_length=4
    )
    excellencies: tuple[Ability, ...] | None = trait(
        "Magic", "The Abilities that it has Excellencies for, if not all", None, max_length=100
    )
    charms: tuple[Charm, ...] = trait(
        "Magic",
        "Physical Charms that add to focus, each with a name, a cost and a minimum",
        (),
        max_length=100,
    )
    graces: Graces | None = trait(
        "Magic", "Its Graces, if shaped: cup, staff, ring, sword and heart", None
    )

    _spelt = field_validator("focus", "ravished", "excellencies", mode="before")(spelt)

    def grace(self, name: str) -> int:
        return getattr(self.graces, name, 0)


class Harm(NamedTuple):
    """Damage to a Virtue or a Grace, waiting for the end of the tick."""

    aim: str
    points: int


@dataclass(frozen=True, kw_only=True)
class Fighter(Character):
    sheet: Sheet
    ritual: bool = False

    compassion_track: int = 0
    conviction_track: int = 0
    temperance_track: int = 0
    valor_track: int = 0
    cup_track: int = 0
    staff_track: int = 0
    ring_track: int = 0
    sword_track: int = 0
    ravished: frozenset[Virtue] = frozenset()
    shielded: bool = False
    """Ravished in this scene, so no Virtue can be damaged."""
    bested: frozenset[Grace] = frozenset()
    """The Graces in which a shaper has been defeated."""

    penalty: int = 0
    """What the fighter's own actions take off MDV."""
    new_penalty: int = 0
    """This and the next three wait for the end of the tick."""
    new_damage: int = 0
    new_harms: tuple[Harm, ...] = ()
    leaving: bool = False

    guarding: bool = False
    studying: str = ""
    """The subject of a Monologue."""
    study: int = 0
    """The dice that it has earned."""
    early: bool = False
    """Acting before the fighter's tick."""
    cover: int = 0
    """A stunt that holds for the rest of an incoming flurry."""
    rewarded: bool = False
    """A stunt has paid since the fighter's last action came round."""

    lost: int = ledger()
    """Willpower lost as damage, which rest restores."""
    restored: int = 0
    """Willpower restored by rest, whose price the fighter has yet to learn."""
    bashing: int = 0
    """The levels that the body is known to have paid."""
    days_barred: int = 0

    def track(self, aim: str) -> int:
        """What is left of a Virtue's or a Grace's track."""
        left: int = getattr(self, f"{aim}_track")
        return left

    def with_track(self, aim: str, left: int) -> "Fighter":
        return self.but(**{f"{aim}_track": left})
