"""What a dreamer can declare, and the options that go with it."""

from typing import Annotated, Literal, NamedTuple

from mindfray import core
from mindfray.core import Deed, Option
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.weapons import ARTIFACTS, WeaponName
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
from mindfray.systems.exalted.sheet import VIRTUES, Ability, Virtue, titled

How = Literal["nothing", "dodge", "parry", "both"]
Soaking = Literal["usual", "best", Virtue]

USUAL_COST = -1
"""No cost is given. It can't be 0, which is a Charm that is free."""


def mote_cost(effort: "Attack | Defence") -> int:
    """[ruling] Dice from a Charm are a mote each, unless its cost is given."""
    return effort.charm if effort.cost == USUAL_COST else effort.cost


def _is_own_charm(sheet: Sheet, move: "Attack | Defence") -> bool:
    """The sheet has only an attack's Charm, at a mote a die and in no Combo."""
    if isinstance(move, Defence) or move.combo:
        return False
    return move.charm <= min(sheet.charm_dice, mote_cost(move))


def _is_at_hand(sheet: Sheet, move: "Wield") -> bool:
    """[ruling] Anyone may dream up an ordinary weapon, but an artifact must be their own."""
    return move.weapon not in ARTIFACTS or move.weapon == sheet.weapon


def _say_kept(sheet: Sheet, move: "Attack | Ready") -> str:
    return f"{counted(move.keep, 'action')} kept to dodge or parry" if move.keep else ""


def _say_charm(sheet: Sheet, move: "Attack | Defence") -> str:
    return f"Charm: {say_dice(move.charm)}, {counted(mote_cost(move), 'mote')}"


def _say_charm_cost(sheet: Sheet, move: "Attack | Defence") -> str:
    """With dice, it has been said beside them."""
    return "" if move.charm else f"Charm: {counted(mote_cost(move), 'mote')}"


def _say_called(sheet: Sheet, move: "Attack | Defence") -> str:
    charm = sheet.charm_called(move.called)
    return f"Charm: {charm.name if charm else move.called}"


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
CharmDice = Annotated[
    int,
    Option(
        "Dice bought with a Charm. The GM grants any that the sheet does not",
        gm=True,
        unless=_is_own_charm,
        label="Charm dice",
        says=_say_charm,
    ),
]
CharmCost = Annotated[
    int,
    Option(
        "The Charm's cost in motes, if not one a die",
        most=100,
        gm=True,
        price_of="charm",
        label="Charm's motes",
        says=_say_charm_cost,
    ),
]
CharmName = Annotated[
    str,
    Option(
        "A Charm from the sheet, by name. The GM gives its figures if it has none",
        label="Charm, by name",
        says=_say_called,
    ),
]
Combo = Annotated[
    bool, Option("The Charm is in a Combo with the round's other Charms", label="In a Combo")
]
Simple = Annotated[
    bool,
    Option("The Charm is Simple or Extra Action, so the pool can't be split", label="Simple Charm"),
]
Wielded = Annotated[
    WeaponName,
    Option(
        "The weapon. The GM grants an artifact that is not on the sheet",
        bare=True,
        gm=True,
        unless=_is_at_hand,
    ),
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
    cost: CharmCost = USUAL_COST
    combo: Combo = False
    simple: Simple = False
    reward: Reward = "willpower"
    modifier: Modifier = 0

    split: int = 0
    """The dice lost to splitting the pool, which `declare` fills in."""
    called: CharmName = ""
    power: core.Using = ""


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
    cost: CharmCost = USUAL_COST
    combo: Combo = False
    reward: Reward = "willpower"
    modifier: Modifier = 0
    called: CharmName = ""


Effort = Attack | Defence


class Soak(NamedTuple):
    virtue: Annotated[Soaking, Option("What soaks", bare=True, gm=True, says=_say_soak)] = "usual"


class Ready(NamedTuple):
    """A turn given over to dodges and parries."""

    keep: Keep = 1


class Wield(NamedTuple):
    weapon: Wielded = "fist"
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
