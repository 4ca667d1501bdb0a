"""A dreamer, their weapon, and the rulings that fill the page's gaps."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field, field_validator

from mindfray import core
from mindfray.core import Name, switch, trait
from mindfray.systems.exalted import sheet as exalted
from mindfray.systems.exalted.effort import Character
from mindfray.systems.exalted.sheet import Ability, Virtue, spelt


class Rulings(core.Settings):
    willpower: Literal["both", "capped", "single"] = switch(
        "both",
        page="Damage comes off Willpower. Spending it brings no penalty, but damage leaves less to spend.",
        ours="both: damage lowers a health track and the points to spend alike. capped: it lowers the track, "
        "and the points can't be above that. single: one pool, and a fighter is out when it is gone.",
    )
    minimum_damage: Literal["one", "none", "essence"] = switch(
        "one",
        page="Soak is taken off the damage roll. It names no minimum.",
        ours="The fewest dice that a hit rolls. one: as in the parent game. none: soak can stop it all. "
        "essence: the attacker's Essence.",
    )
    first_success_counts: bool = switch(
        True,
        page="An attack's extra successes add to its damage roll.",
        ours="true: every success left after the defence is extra. false: all but the first.",
    )
    soak: Literal["conviction", "best"] = switch(
        "conviction",
        page="The Virtue that answers the attack soaks it, or Conviction. A player may argue for their best.",
        ours="What soaks when no Virtue is named. conviction: the attacker's soaked_by, or else Conviction. "
        "best: the defender's highest.",
    )
    novice_penalty_on_bare_charisma: bool = switch(
        False,
        page="Novices lose 2 dice on attacks, yet an attack with no Ability rolls unmodified Charisma.",
        ours="false: bare Charisma escapes the penalty. true: it does not.",
    )


Ask = core.Ask[Rulings]


class Weapon(NamedTuple):
    name: str = ""
    speed: int = 0
    accuracy: int = 0
    damage: int = 0
    defence: int = 0


UNARMED = Weapon()
WeaponName = Literal[
    "fist", "kick", "knife", "short_sword", "straight_sword", "spear", "great_sword", "daiklave"
]
WEAPONS: dict[WeaponName, Weapon] = {
    "fist": Weapon("fist", 0, 0, 0, 0),
    "kick": Weapon("kick", -3, -1, +2, -1),
    "knife": Weapon("knife", +3, 0, +1, -2),
    "short_sword": Weapon("short sword", 0, +1, +2, +1),
    "straight_sword": Weapon("straight sword", 0, +1, +3, +1),
    "spear": Weapon("spear", +3, +1, +3, 0),
    "great_sword": Weapon("great sword", 0, +2, +6, -1),
    "daiklave": Weapon("daiklave", +3, +2, +5, +2),
}


class WeaponFigures(core.Settings):
    name: Name = Field("weapon", description="What it is, or seems to be")
    speed: int = Field(0, ge=-20, le=20, description="Added to initiative")
    accuracy: int = Field(0, ge=-20, le=20, description="Added to the attack pool")
    damage: int = Field(0, ge=-20, le=40, description="Added to damage")
    defence: int = Field(0, ge=-20, le=20, description="Added to the parry pool")


class Sheet(exalted.Sheet):
    ability: Ability | None = trait("Dream", "What it attacks with, if not bare Charisma", None)
    weapon: WeaponName | WeaponFigures | None = trait(
        "Dream", "A weapon's name, or a table of its speed, accuracy, damage and defence", None
    )
    novice: bool = trait("Dream", "Whether it is new to dream combat", False)
    soaked_by: Virtue = trait(
        "Dream", "The Virtue that answers the feeling behind its attacks", "conviction"
    )
    charm_dice: int = trait(
        "Dream", "Dice that its tactic may buy for an attack, at a mote each", 0, ge=0, le=20
    )

    _spelt = field_validator("ability", "weapon", "soaked_by", mode="before")(spelt)

    @property
    def carried(self) -> Weapon:
        if isinstance(self.weapon, WeaponFigures):
            return Weapon(**self.weapon.model_dump())
        return WEAPONS[self.weapon] if self.weapon else UNARMED


@dataclass(frozen=True, kw_only=True)
class Fighter(Character):
    sheet: Sheet
    health: int
    """Permanent Willpower, less damage."""
    novice: bool = False
    ability: Literal["", Ability] = ""
    weapon: Weapon = UNARMED

    # The rest lasts for one round.
    turn: Literal["to come", "held", "aborted", "taken"] = "to come"
    kept: int = 0
    """Actions kept back for defence."""
    dodging: bool = False
    """In a full dodge."""
    strain: int = 0
    """The dice that the next defence loses."""
    charmed: str = ""
    """The kind of roll that this round's Charm helps."""
