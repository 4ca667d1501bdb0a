"""A power and a house rule as they are written, and an effect as a fighter bears it."""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from mindfray.core import limits
from mindfray.core.boosts import key_of
from mindfray.core.settings import Name, Settings

Use = Literal["always", "attack", "defend", "action"]
Pairs = tuple[tuple[str, int], ...]


def _by_key(amounts: dict[str, int]) -> dict[str, int]:
    keyed = {key_of(name): amount for name, amount in amounts.items()}
    if len(keyed) < len(amounts):
        raise ValueError("names one thing twice")
    return keyed


def _duration(value: Any) -> Any:
    is_turns = type(value) is int and 1 <= value <= limits.TURNS
    if not is_turns and value not in ("instant", "turn", "scene"):
        raise ValueError(f"should be instant, turn, scene, or from 1 to {limits.TURNS} turns")
    return value


Amounts = Annotated[
    dict[str, Annotated[int, Field(ge=0, le=limits.AMOUNT)]], AfterValidator(_by_key)
]
Bonuses = Annotated[
    dict[str, Annotated[int, Field(ge=-limits.BONUS, le=limits.BONUS)]], AfterValidator(_by_key)
]
Duration = Annotated[Literal["instant", "turn", "scene"] | int, BeforeValidator(_duration)]


class Power(Settings):
    """A Charm, a spell or any other gift, by what it costs and what it does to the numbers."""

    name: Name = Field(description="What moves and the log call it", examples=["Unbending Mind"])
    use: Use = Field("always", description="Always on, on an attack, on a defence, or as an action")
    cost: Amounts = Field({}, description="What each use costs, by resource")
    add: Bonuses = Field({}, description="What it adds, by total. A negative number takes away")
    negates: bool = Field(False, description="Attacks on whoever has it miss")
    on: Literal["self", "target", "ally"] = Field("self", description="Whose totals it adds to")
    lasts: Duration = Field("instant", description="instant, turn, scene, or a number of turns")
    uses: int | None = Field(None, ge=1, le=100, description="In a scene. Without it, any number")
    restore: Amounts = Field({}, description="What its owner, or the ally, gets back, by resource")
    drain: Amounts = Field({}, description="What the foe loses, by resource. An attack must hit")
    verbs: tuple[str, ...] = Field(
        (), max_length=50, description="The only attacks that it counts in"
    )
    rank: int | None = Field(None, ge=1, le=100, description="The rank that it must be gained at")
    scales: bool = Field(False, description="It counts once for each time that rank is reached")

    @field_validator("name")
    @classmethod
    def _has_no_comma(cls, name: str) -> str:
        if "," in name:
            raise ValueError("can't hold a comma, which parts one power from the next in a move")
        return name

    @field_validator("verbs")
    @classmethod
    def _in_lower_case(cls, verbs: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(verb.strip().casefold() for verb in verbs)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        is_action, lasts = self.use == "action", self.lasts != "instant"
        only_adds = not (self.cost or self.uses or self.restore or self.drain or self.negates)
        faults = {
            "one that is always on can only add. Give it use = attack, defend or action": (
                self.use == "always" and not (only_adds and self.lasts in ("instant", "scene"))
            ),
            "only an action can be on an ally. For a whole side, write a house rule": (
                self.on == "ally" and not is_action
            ),
            "only a defence, or an action on oneself or an ally, can negate": (
                self.negates and (self.use == "attack" or (is_action and self.on == "target"))
            ),
            "an action that adds or negates must last: give lasts = turn, scene or a number": (
                is_action and (self.add or self.negates) and not lasts
            ),
            "an action that drains needs on = target": (
                is_action and self.drain and self.on != "target"
            ),
            "one that scales needs a rank": self.scales and not self.rank,
        }
        for fault, is_found in faults.items():
            if is_found:
                raise ValueError(fault)
        return self

    def __hash__(self) -> int:
        return hash(self.name)

    def counts_in(self, verb: str) -> bool:
        return not self.verbs or verb in self.verbs


class HouseRule(Settings):
    """A bonus or a penalty that is always on."""

    name: Name = Field(description="What the log calls it", examples=["Home ground"])
    who: Name = Field("all", description="A fighter's name, a side, or all")
    add: Bonuses = Field(description="What it adds, by total. A negative number takes away")

    def __hash__(self) -> int:
        return hash(self.name)

    def holds_for(self, name: str, side: str) -> bool:
        return self.who.casefold() in ("all", name.casefold(), side.casefold())


class Effect(NamedTuple):
    """What a power, or the GM, has put on a fighter. With only a name, it is a plain condition."""

    name: str
    lasts: Literal["turn", "turns", "scene"] = "scene"
    """A `turn` effect stays after its last turn is over, until the next begins."""
    turns: int = 0
    """How many of the bearer's turns it has yet to see to their end."""
    add: Pairs = ()
    negates: bool = False
    verbs: tuple[str, ...] = ()
    waits: bool = False
    """It came in the middle of a turn of the bearer's, which is not counted."""


def times(amounts: dict[str, int], strength: int) -> Pairs:
    """A power's amounts at this strength, as a value that a fighter or a step can hold."""
    return tuple((key, amount * strength) for key, amount in sorted(amounts.items()) if amount)


def say_amounts(amounts: dict[str, int]) -> str:
    """'3 motes, 1 willpower', or '1 mote'."""
    words = {_singular(key) if n == 1 else key: n for key, n in amounts.items()}
    return ", ".join(f"{amount} {key.replace('_', ' ')}" for key, amount in words.items())


def _singular(key: str) -> str:
    return key[:-1] if key.endswith("s") and not key.endswith(("ss", "us")) else key


def say_bonuses(bonuses: Pairs) -> str:
    """'+2 mdv, -1 pool'."""
    return ", ".join(f"{amount:+} {key.replace('_', ' ')}" for key, amount in bonuses)
