"""Blocks and dodges."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import (
    Choice,
    Role,
    step,
)
from mindfray.systems.guild.blow import Threat
from mindfray.systems.guild.endurance import (
    can_pay,
    payment_objections,
    take_action,
)
from mindfray.systems.guild.moves import Attack, Response
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import stat

SLOW_DODGE = 3


class Guard(NamedTuple):
    """What meets it."""

    how: str
    speed: int
    defence: int
    immune: bool
    resists: bool
    vulnerable: bool


def response_objections(
    ask: Ask, target: Fighter, threat: Threat, response: Response
) -> Iterator[str]:
    if response.how == "nothing":
        return
    if threat.sneaking:
        yield f"{target.name} is unaware of the attack."
    if response.how == "dodge" and threat.move.realm == "psychological":
        yield "A psychological attack can be blocked, but not dodged."
    if ask.rulings.defending_costs and not can_pay(ask, target):
        yield from payment_objections(ask, target)


def responses(ask: Ask, target: Fighter, threat: Threat) -> list[Response]:
    every = (Response("nothing"), Response("block"), Response("dodge"))
    return [each for each in every if not any(response_objections(ask, target, threat, each))]


DEFEND = Choice("defend", "Block, dodge or do nothing?", Response(), responses, response_objections)


@step
def pay_to_defend(ask: Ask, target: Fighter, response: Response) -> Fighter:
    return (
        take_action(ask, target)
        if response.how != "nothing" and ask.rulings.defending_costs
        else target
    )


@step
def guard(ask: Ask, target: Fighter, move: Attack, response: Response) -> Guard:
    sheet, kind = target.sheet, move.type.casefold()
    return Guard(
        response.how,
        sheet.quickness,
        sheet.defence_in(move.realm),
        immune=move.realm == "spiritual" and not (sheet.ethereal or move.manifest),
        resists=kind in map(str.casefold, sheet.resists),
        vulnerable=kind in map(str.casefold, sheet.vulnerable),
    )


@step
def dodge(ask: Ask, attacker_bonus: int, dodger_bonus: int) -> str:
    """The dodger's speed must beat the attacker's. A slow failure is no defence at all."""
    to_beat = ask.roll("speed", stat(ask, attacker_bonus), Role.ACTOR)
    speed = ask.roll("dodge", stat(ask, dodger_bonus), Role.TARGET)
    return "dodged" if speed > to_beat else "too slow" if speed <= SLOW_DODGE else "failed"
