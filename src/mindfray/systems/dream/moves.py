"""What a dreamer can declare, and the options that go with it."""

from typing import Annotated, Literal, NamedTuple

from mindfray.core import Deed, Option
from mindfray.systems.dream.weapons import WeaponName
from mindfray.systems.exalted.effort import (
    Channel,
    Modifier,
    Reward,
    SpecialtyName,
    Stunt,
    Willpower,
)
from mindfray.systems.exalted.sheet import Ability, Virtue

Using = Annotated[Literal["usual", "charisma", Ability], Option("The Ability, or bare charisma")]
Keep = Annotated[int, Option("Actions to keep back, each for one dodge or parry", most=10)]
CharmDice = Annotated[int, Option("Dice bought with a Charm")]
CharmCost = Annotated[int, Option("The Charm's cost in motes, if not one a die", most=100)]
Combo = Annotated[bool, Option("The Charm is in a Combo with the round's other Charms")]
Simple = Annotated[bool, Option("The Charm is Simple or Extra Action, so the pool can't be split")]
How = Literal["nothing", "dodge", "parry", "both"]
Soaking = Literal["usual", "best", Virtue]


class Attack(NamedTuple):
    keep: Keep = 0
    using: Using = "usual"
    image: Annotated[str, Option("What the attack looks like")] = ""
    stunt: Stunt = 0
    willpower: Willpower = False
    channel: Channel = "none"
    specialty: SpecialtyName = ""
    charm: CharmDice = 0
    cost: CharmCost = 0
    combo: Combo = False
    simple: Simple = False
    reward: Reward = "willpower"
    modifier: Modifier = 0

    split: int = 0
    """The dice lost to splitting the pool, which `declare` fills in."""


class Defence(NamedTuple):
    how: Annotated[How, Option("How to defend", bare=True)] = "nothing"
    using: Using = "usual"
    stunt: Stunt = 0
    willpower: Willpower = False
    channel: Channel = "none"
    specialty: SpecialtyName = ""
    charm: CharmDice = 0
    cost: CharmCost = 0
    combo: Combo = False
    reward: Reward = "willpower"
    modifier: Modifier = 0


class Soak(NamedTuple):
    virtue: Annotated[Soaking, Option("What soaks", bare=True, gm=True)] = "usual"


class Ready(NamedTuple):
    """A turn given over to dodges and parries."""

    keep: Keep = 1


class Wield(NamedTuple):
    weapon: Annotated[WeaponName, Option("The weapon", bare=True)] = "fist"
    using: Using = "usual"


class Conjure(NamedTuple):
    called: Annotated[str, Option("What is dreamed up")] = ""
    using: Using = "usual"
    speed: Annotated[int, Option("Added to initiative", least=-20)] = 0
    accuracy: Annotated[int, Option("Added to the attack pool", least=-20)] = 0
    dmg: Annotated[int, Option("Added to damage", least=-20, most=40)] = 0
    defence: Annotated[int, Option("Added to the parry pool", least=-20)] = 0


class Nature(NamedTuple):
    points: Annotated[int, Option("The Willpower regained", least=1, most=3)] = 1


PASS = Deed("pass")
OTHER_ACTION = Deed("act")
FULL_DODGE = Deed("dodge")
HOLD = Deed("hold")
FLEE = Deed("flee")

NO_DEFENCE = Defence("nothing")
DODGE = Defence("dodge")
PARRY = Defence("parry")
DODGE_AND_PARRY = Defence("both")
