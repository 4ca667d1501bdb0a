"""What a dreamer can declare, and the options that go with it."""

from typing import Annotated, Literal, NamedTuple

from mindfray.core import Deed, Option
from mindfray.systems.dream.weapons import WeaponName
from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.effort import (
    Channel,
    Modifier,
    Reward,
    SpecialtyName,
    Stunt,
    Willpower,
    say_dice,
)
from mindfray.systems.exalted.sheet import VIRTUES, Ability, Sheet, Virtue, titled

How = Literal["nothing", "dodge", "parry", "both"]
Soaking = Literal["usual", "best", Virtue]


def mote_cost(effort: "Attack | Defence") -> int:
    """[ruling] A Charm is only bought dice, at a mote each unless its cost is given."""
    return effort.cost or effort.charm


def _say_kept(sheet: Sheet, move: "Attack | Ready") -> str:
    return f"{counted(move.keep, 'action')} kept to dodge or parry" if move.keep else ""


def _say_charm(sheet: Sheet, move: "Attack | Defence") -> str:
    return f"Charm: {say_dice(move.charm)}, {counted(mote_cost(move), 'mote')}"


def _say_charm_cost(sheet: Sheet, move: "Attack | Defence") -> str:
    """With dice, it has been said beside them."""
    return "" if move.charm else f"Charm: {counted(move.cost, 'mote')}"


def _say_defence(sheet: Sheet, move: "Defence") -> str:
    return {"nothing": "no defence", "both": "dodge and parry"}.get(move.how, move.how)


def _say_soak(sheet: Sheet, move: "Soak") -> str:
    is_named = move.virtue in VIRTUES
    return f"soak with {titled(move.virtue) if is_named else f'the {move.virtue} Virtue'}"


Using = Annotated[
    Literal["usual", "charisma", Ability],
    Option("The Ability, or bare charisma", label="Ability", says="Using {}"),
]
Keep = Annotated[
    int,
    Option(
        "Actions to keep back, each for one dodge or parry",
        most=10,
        label="Actions kept back",
        says=_say_kept,
        always=True,
    ),
]
CharmDice = Annotated[int, Option("Dice bought with a Charm", label="Charm dice", says=_say_charm)]
CharmCost = Annotated[
    int,
    Option(
        "The Charm's cost in motes, if not one a die",
        most=100,
        label="Charm's motes",
        says=_say_charm_cost,
    ),
]
Combo = Annotated[
    bool, Option("The Charm is in a Combo with the round's other Charms", label="In a Combo")
]
Simple = Annotated[
    bool,
    Option("The Charm is Simple or Extra Action, so the pool can't be split", label="Simple Charm"),
]


class Attack(NamedTuple):
    keep: Keep = 0
    using: Using = "usual"
    image: Annotated[str, Option("What the attack looks like", says="Seen as {}")] = ""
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
    how: Annotated[How, Option("How to defend", bare=True, label="Defence", says=_say_defence)] = (
        "nothing"
    )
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
    virtue: Annotated[Soaking, Option("What soaks", bare=True, gm=True, says=_say_soak)] = "usual"


class Ready(NamedTuple):
    """A turn given over to dodges and parries."""

    keep: Keep = 1


class Wield(NamedTuple):
    weapon: Annotated[WeaponName, Option("The weapon", bare=True)] = "fist"
    using: Using = "usual"


class Conjure(NamedTuple):
    called: Annotated[str, Option("What is dreamed up", says="{}")] = ""
    using: Using = "usual"
    speed: Annotated[int, Option("Added to initiative", least=-20, says="Speed {:+}")] = 0
    accuracy: Annotated[
        int, Option("Added to the attack pool", least=-20, says="Accuracy {:+}")
    ] = 0
    dmg: Annotated[
        int, Option("Added to damage", least=-20, most=40, label="Damage", says="Damage {:+}")
    ] = 0
    defence: Annotated[int, Option("Added to the parry pool", least=-20, says="Defence {:+}")] = 0


class Nature(NamedTuple):
    points: Annotated[
        int, Option("The Willpower regained", least=1, most=3, says="+{} Willpower")
    ] = 1


PASS = Deed("pass")
OTHER_ACTION = Deed("act")
FULL_DODGE = Deed("dodge")
HOLD = Deed("hold")
FLEE = Deed("flee")

NO_DEFENCE = Defence("nothing")
DODGE = Defence("dodge")
PARRY = Defence("parry")
DODGE_AND_PARRY = Defence("both")
