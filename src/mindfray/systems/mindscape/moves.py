"""What a fighter can do, with the options that each move takes."""

from typing import Annotated, Literal, NamedTuple

from mindfray.core import Deed, Option
from mindfray.systems.exalted.effort import (
    Channel,
    Modifier,
    Reward,
    SpecialtyName,
    Stunt,
    Willpower,
)
from mindfray.systems.exalted.sheet import Ability, Virtue

Focus = Annotated[
    Literal["usual", "none", Ability], Option("The Ability that the mental body acts out")
]
CharmNames = Annotated[
    str, Option("Physical Charms from the sheet that add to focus, with commas between")
]
CharmMinimum = Annotated[int, Option("The Ability minimum of a Charm that is not on the sheet")]
CharmCost = Annotated[int, Option("The motes that such a Charm costs", most=100)]
First = Annotated[int, Option("Dice from the First Excellency", most=40)]
Second = Annotated[int, Option("Successes from the Second Excellency")]
Tie = Literal["nothing", "intimacy", "virtue", "motivation"]
Opposed = Annotated[Tie, Option("The target's strongest tie that it runs against", gm=True)]
Appealed = Annotated[Tie, Option("The target's strongest tie that it runs with", gm=True)]

UNAIMED: Literal["willpower"] = "willpower"
"""The aim of an attack that names none."""


class Attack(NamedTuple):
    method: str
    """One of the five attacks, or a Grace."""
    aim: Annotated[Literal["willpower", Virtue], Option("What to damage")] = UNAIMED
    stunt: Stunt = 0
    willpower: Willpower = False
    channel: Channel = "none"
    first: First = 0
    second: Second = 0
    focus: Focus = "usual"
    charm: CharmNames = ""
    minimum: CharmMinimum = 0
    cost: CharmCost = 0
    specialty: SpecialtyName = ""
    reward: Reward = "willpower"
    modifier: Modifier = 0
    surprise: Annotated[bool, Option("The target is surprised, and has MDV 0", gm=True)] = False
    opposes: Opposed = "nothing"
    appeals: Appealed = "nothing"

    # Its place in the action, which `declare` fills in:
    flurry: int = 0
    """The dice lost to a flurry."""
    onslaught: int = 0
    """Earlier attacks of the flurry on this target."""
    more_to_come: bool = False
    """The flurry holds a later attack on this target."""
    studied: bool = False
    """It follows a Monologue on this target."""


class Defence(NamedTuple):
    """What a defender adds to MDV."""

    stunt: Stunt = 0
    willpower: Willpower = False
    channel: Channel = "none"
    first: First = 0
    second: Second = 0
    focus: Focus = "usual"
    charm: CharmNames = ""
    minimum: CharmMinimum = 0
    cost: CharmCost = 0
    specialty: SpecialtyName = ""
    reward: Reward = "willpower"


Effort = Attack | Defence
NOTHING = Defence()


class Monologue(NamedTuple):
    what: str = "monologue"
    subject: str = ""


class Rest(NamedTuple):
    days: Annotated[int, Option("The days that pass", most=365)] = 1


class Cure(NamedTuple):
    virtue: Annotated[Literal["all", Virtue], Option("The Virtue to cure", bare=True)] = "all"


GUARD = Deed("guard")
RITUAL = Deed("ritual")
MISCELLANEOUS = Deed("act")
WITHDRAW = Deed("withdraw")
