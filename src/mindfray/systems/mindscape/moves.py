"""What a fighter can do, with the options that each move takes."""

from typing import Annotated, Literal, NamedTuple, TypeVar

from mindfray.core import Deed, Option, Using
from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.effort import (
    Channel,
    Modifier,
    Reward,
    SpecialtyName,
    Stunt,
    Willpower,
)
from mindfray.systems.exalted.sheet import Ability, Virtue
from mindfray.systems.mindscape.excellencies import say_first, say_second, say_second_on_mdv
from mindfray.systems.mindscape.sheet import Sheet


def _say_charms(sheet: Sheet, effort: "Effort") -> str:
    names = []
    for typed in sheet.names_in(effort.charm):
        found = sheet.charms_called(typed)
        names.append(found[0].name if found else typed.strip())
    return f"Charms for focus: {', '.join(names)}"


Aimed = Annotated[Literal["willpower", Virtue], Option("What to damage", says="Aimed at {}")]
Focus = Annotated[
    Literal["usual", "none", Ability],
    Option("The Ability that the mental body acts out", says="Focus: {}"),
]
CharmNames = Annotated[
    str,
    Option(
        "Physical Charms from the sheet that add to focus, with commas between",
        label="Charms for focus",
        says=_say_charms,
    ),
]
CharmMinimum = Annotated[
    int,
    Option(
        "The Ability minimum of a Charm that is not on the sheet",
        gm=True,
        label="Other Charm's minimum",
    ),
]
CharmCost = Annotated[
    int,
    Option(
        "The motes that such a Charm costs",
        most=100,
        gm=True,
        price_of="minimum",
        label="Other Charm's motes",
    ),
]
First = Annotated[
    int, Option("Dice from the First Excellency", most=40, label="First Excellency", says=say_first)
]
Second = Annotated[
    int, Option("Successes from the Second Excellency", label="Second Excellency", says=say_second)
]
SecondOnMDV = Annotated[
    int, Option("MDV from the Second Excellency", label="Second Excellency", says=say_second_on_mdv)
]
WillpowerOnMDV = Annotated[
    bool, Option("Spend 1 Willpower for +1 MDV", says="Spend 1 Willpower: +1 MDV")
]
Tie = Literal["nothing", "intimacy", "virtue", "motivation"]
Opposed = Annotated[
    Tie,
    Option(
        "The target's strongest tie that it runs against",
        gm=True,
        label="Runs against",
        says="Runs against the target's {}",
    ),
]
Appealed = Annotated[
    Tie,
    Option(
        "The target's strongest tie that it runs with",
        gm=True,
        label="Appeals to",
        says="Appeals to the target's {}",
    ),
]
Surprise = Annotated[
    bool, Option("The target is surprised, and has MDV 0", gm=True, says="Surprise: MDV 0")
]
Days = Annotated[
    int,
    Option(
        "The days that pass",
        most=365,
        says=lambda sheet, move: counted(move.days, "day"),
        always=True,
    ),
]


class Attack(NamedTuple):
    method: str
    """One of the five attacks, or a Grace."""
    aim: Aimed = "willpower"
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
    surprise: Surprise = False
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

    using: Using = ""


class Defence(NamedTuple):
    """What a defender adds to MDV."""

    stunt: Stunt = 0
    willpower: WillpowerOnMDV = False
    channel: Channel = "none"
    first: First = 0
    second: SecondOnMDV = 0
    focus: Focus = "usual"
    charm: CharmNames = ""
    minimum: CharmMinimum = 0
    cost: CharmCost = 0
    specialty: SpecialtyName = ""
    reward: Reward = "willpower"


Effort = Attack | Defence
E = TypeVar("E", Attack, Defence)
NOTHING = Defence()


class Monologue(NamedTuple):
    what: str = "monologue"
    subject: str = ""


class Rest(NamedTuple):
    days: Days = 1


class Cure(NamedTuple):
    virtue: Annotated[Literal["all", Virtue], Option("The Virtue to cure", bare=True)] = "all"


GUARD = Deed("guard")
RITUAL = Deed("ritual")
MISCELLANEOUS = Deed("act")
WITHDRAW = Deed("withdraw")
