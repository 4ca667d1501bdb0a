"""The target's part in an attack: a block, a dodge or nothing."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mindfray.core import Choice, Role, step
from mindfray.systems.guild.blow import Blow
from mindfray.systems.guild.endurance import payment_objections, take_action
from mindfray.systems.guild.moves import BLOCK, DODGE, NO_DEFENCE, Attack, How, Response
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import bonus_for, stat_dice

Defended = Literal["blocked", "dodged", "failed dodge", "undefended"]
"""What came of the target's response."""


class Opposition(NamedTuple):
    """What meets a blow."""

    how: How
    speed_bonus: int
    defence_bonus: int
    immune: bool
    resists: bool
    vulnerable: bool


def costs_an_action(ask: Ask, response: Response) -> bool:
    """[page] Blocking is an action. [ruling] So is dodging, and both join the round's tally."""
    return response != NO_DEFENCE and ask.rulings.defending_costs


def response_objections(ask: Ask, target: Fighter, blow: Blow, response: Response) -> Iterator[str]:
    """[ruling] The unaware can do nothing, and a spell or a speech can't be dodged."""
    if response != NO_DEFENCE and blow.sneaking:
        yield f"{target.name} is unaware of the attack."
    if response == DODGE and blow.move.realm == "psychological":
        yield "A psychological attack can be blocked, but not dodged."
    if costs_an_action(ask, response):
        yield from payment_objections(ask, target)


def responses(ask: Ask, target: Fighter, blow: Blow) -> list[Response]:
    """Those that are legal."""
    return [
        response
        for response in (NO_DEFENCE, BLOCK, DODGE)
        if not any(response_objections(ask, target, blow, response))
    ]


def is_a_threat(ask: Ask, target: Fighter, blow: Blow) -> bool:
    """[ruling] An attack that a power turns aside needs no other defence."""
    return not ask.is_negated()


DEFEND = Choice(
    "defend",
    "Block, dodge or do nothing?",
    NO_DEFENCE,
    responses,
    response_objections,
    label="defence",
    arises=is_a_threat,
)


@step
def pay_to_defend(ask: Ask, target: Fighter, response: Response) -> Fighter:
    return take_action(ask, target) if costs_an_action(ask, response) else target


@step
def oppose(ask: Ask, target: Fighter, move: Attack, response: Response) -> Opposition:
    """[page] Spiritual damage chiefly harms the ethereal.

    [ruling] It does nothing to anyone else, unless the GM makes the attack an exception.
    """
    sheet = target.sheet
    damage_type = move.type.casefold()
    return Opposition(
        how=response.how,
        speed_bonus=sheet.speed_bonus,
        defence_bonus=bonus_for(ask, "Defence", sheet.defence_in(move.realm), Role.TARGET),
        immune=move.realm == "spiritual" and not (sheet.ethereal or move.manifest),
        resists=damage_type in map(str.casefold, sheet.resists),
        vulnerable=damage_type in map(str.casefold, sheet.vulnerable),
    )


def defend(ask: Ask, blow: Blow, opposition: Opposition) -> Defended:
    if opposition.how == "dodge":
        return roll_dodge(ask, blow.speed_bonus, opposition.speed_bonus)
    return "blocked" if opposition.how == "block" else "undefended"


@step
def roll_dodge(ask: Ask, attacker_bonus: int, dodger_bonus: int) -> Defended:
    """[page] The dodger's speed must beat the attacker's. A speed of 3 or less is no defence.

    [ruling] Both are fresh rolls. The 3 is the roll's total, and matters only if the dodge fails.
    """
    attacker_bonus = bonus_for(ask, "Speed", attacker_bonus, Role.ACTOR)
    to_beat = ask.roll("speed", stat_dice(ask, attacker_bonus), Role.ACTOR)
    dodger_bonus = bonus_for(ask, "Dodge", dodger_bonus, Role.TARGET)
    speed = ask.roll("dodge", stat_dice(ask, dodger_bonus), Role.TARGET)
    if speed > to_beat:
        return "dodged"
    return "undefended" if speed <= ask.figures.slow_dodge else "failed dodge"
