"""Trying harder: Willpower, channelled Virtues, motes and stunts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Protocol, TypeVar

from mindfray import core
from mindfray.core import Ask, Option, listed
from mindfray.systems.exalted.dice import counted
from mindfray.systems.exalted.sheet import Sheet, Virtue, begins, titled


def say_dice(number: int) -> str:
    """'+1 die', or '-3 dice'."""
    return f"{'-' if number < 0 else '+'}{counted(abs(number), 'die', 'dice')}"


def _say_channel(sheet: Sheet, effort: "Effort") -> str:
    dice = say_dice(sheet.rating(effort.channel))
    return f"Channel {titled(effort.channel)}: {dice}, 1 Willpower"


Stunt = Annotated[int, Option("The level of a stunt", most=3, gm=True, says="Level {} stunt")]
Reward = Annotated[
    Literal["willpower", "motes"],
    Option("What a stunt of level 2 or 3 should return", label="Stunt's reward"),
]
Willpower = Annotated[
    bool, Option("Spend 1 Willpower for a success", says="Spend 1 Willpower: +1 success")
]
Channel = Annotated[
    Literal["none", Virtue],
    Option("Spend 1 Willpower for a Virtue's dice", label="Channel a Virtue", says=_say_channel),
]
SpecialtyName = Annotated[str, Option("A fitting specialty from the sheet, by name")]
Modifier = Annotated[
    int,
    Option(
        "Dice added or lost for the circumstances",
        least=-20,
        gm=True,
        label="Circumstances",
        says=lambda sheet, move: f"Circumstances: {say_dice(move.modifier)}",
    ),
]


class Effort(Protocol):
    """An attack or a defence that Willpower can go into."""

    @property
    def willpower(self) -> bool: ...
    @property
    def channel(self) -> str: ...


@dataclass(frozen=True, kw_only=True)
class Character(core.Fighter[Sheet]):
    sheet: Sheet
    willpower: int
    """Temporary Willpower: what is there to spend."""
    motes: int
    channels: tuple[Virtue, ...] = ()
    """A Virtue for each time that it has been channelled in this story."""
    willed: bool = False
    """Willpower has gone into a roll since the fighter's last action came round."""


C = TypeVar("C", bound=Character)


def wills(effort: Effort) -> bool:
    """[core] A point of Willpower buys a success, or else channels a Virtue."""
    return effort.willpower or effort.channel != "none"


def channelled(sheet: Sheet, effort: Effort) -> dict[str, int]:
    """A channel adds the Virtue's rating to a pool: [core] in 2e, [recalled] in 1e."""
    if effort.channel == "none":
        return {}
    return {titled(effort.channel): sheet.rating(effort.channel)}


def channels_left(fighter: Character, virtue: str) -> int:
    """A story allows as many as the Virtue's rating: [core] in 2e, [recalled] in 1e."""
    return fighter.sheet.rating(virtue) - fighter.channels.count(virtue)


def cost_objections(fighter: Character, effort: Effort, motes: int) -> Iterator[str]:
    """Willpower helps one roll in an action ([core] in 2e), or in a turn ([recalled] in 1e)."""
    if motes and motes > fighter.motes:
        yield f"That costs {counted(motes, 'mote')}, and {fighter.name} has {fighter.motes}."
    if not wills(effort):
        return
    if effort.willpower and effort.channel != "none":
        yield "Willpower can buy a success or channel a Virtue, but not both at once."
    if fighter.willpower <= 0:
        yield f"{fighter.name} has no Willpower to spend."
    if fighter.willed:
        yield f"{fighter.name} has already spent Willpower on a roll, and must wait to do so again."
    if effort.channel != "none" and channels_left(fighter, effort.channel) <= 0:
        yield f"{fighter.name} has no channels of {titled(effort.channel)} left in this story."


def drains_attackers(sheet: Sheet) -> bool:
    """Against such a foe, only the first attack of an action is sure to be affordable."""
    return any(power.use == "defend" and power.drain for power in sheet.powers)


def specialty_objections(sheet: Sheet, named: str, abilities: Iterable[str]) -> Iterator[str]:
    if not named:
        return
    known = [each.name for each in sheet.specialties if each.ability in abilities]
    if not any(begins(name, named) for name in known):
        yield (
            f"{sheet.name} has no specialty '{named}' for this. "
            f"Those that could fit: {listed(known)}."
        )


def pay(ask: Ask[Any], fighter: C, effort: Effort, motes: int) -> C:
    if motes:
        fighter = fighter.but(motes=max(0, fighter.motes - motes))
        ask.detail(f"{fighter.name} spends {counted(motes, 'mote')}, leaving {fighter.motes}.")
    if wills(effort):
        fighter = fighter.but(willpower=max(0, fighter.willpower - 1), willed=True)
        ask.detail(f"{fighter.name} spends 1 Willpower, leaving {fighter.willpower}.")
    if effort.channel != "none":
        fighter = fighter.but(channels=tuple(sorted((*fighter.channels, effort.channel))))
    return fighter


def reward_stunt(ask: Ask[Any], fighter: C, motes: int, willpower_up_to: int) -> C:
    """[core] A stunt returns motes or a point of Willpower, and never passes the maximum.

    It is Willpower for a fighter who has less than `willpower_up_to`.
    """
    if fighter.willpower < willpower_up_to:
        fighter = fighter.plus(willpower=1)
        ask.detail(f"The stunt returns 1 Willpower to {fighter.name}, making {fighter.willpower}.")
        return fighter
    room = max(0, fighter.sheet.mote_pool - fighter.motes)
    gained = min(motes, room)
    if gained:
        ask.detail(f"The stunt returns {counted(gained, 'mote')} to {fighter.name}.")
    return fighter.plus(motes=gained)


def channels_used(fighter: Character) -> list[str]:
    """Lines for a fighter's card."""
    return [
        f"{titled(virtue)} channels left: {channels_left(fighter, virtue)}"
        for virtue in dict.fromkeys(fighter.channels)
    ]
