"""Endurance: what actions cost, what damage takes and what rest gives back."""

from collections.abc import Iterator

from mindfray.core import (
    Deed,
    step,
)
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter


def cost(ask: Ask, fighter: Fighter, actions: int) -> int:
    """The Endurance that this many actions cost in one round."""
    if actions == 0 or (actions == 1 and not ask.rulings.lone_action_costs):
        return 0
    rushed = max(0, actions - fighter.sheet.allowance)
    return 1 + rushed * (2 if ask.rulings.rushing == "example" else 1)


def price(ask: Ask, fighter: Fighter, more: int = 1) -> int:
    """What the fighter's next actions add to the round's cost."""
    return cost(ask, fighter, fighter.actions + more) - cost(ask, fighter, fighter.actions)


def can_pay(ask: Ask, fighter: Fighter, more: int = 1) -> bool:
    return price(ask, fighter, more) < fighter.endurance


def payment_objections(ask: Ask, fighter: Fighter, move: object = None) -> Iterator[str]:
    if not can_pay(ask, fighter):
        yield f"Another action costs {price(ask, fighter)} Endurance, and {fighter.name} must keep 1."


def take_action(ask: Ask, fighter: Fighter) -> Fighter:
    """Count one more action, and pay for it."""
    paid = price(ask, fighter)
    if paid:
        rushing = " (rushing)" if fighter.actions >= fighter.sheet.allowance else ""
        ask.detail(
            f"{fighter.name} pays {paid} Endurance for action {fighter.actions + 1}{rushing}."
        )
    return checked(ask, fighter.plus(actions=1, endurance=-paid).but(resting=False))


def wound(ask: Ask, fighter: Fighter, damage: int) -> Fighter:
    """Every 2 points of damage take 1 Endurance."""
    lost, odd = divmod(fighter.carried + damage, 2)
    carried = odd if ask.rulings.odd_damage == "carry" else 0
    if lost >= fighter.endurance:
        lost, carried = fighter.endurance, 0
    ask.say(f"{fighter.name} is hit{'' if damage else ', but unharmed'}.")
    if damage:
        ask.detail(
            f"{fighter.name}'s Endurance {fighter.endurance} - {lost} = {fighter.endurance - lost}"
            + (", with 1 damage carried" if carried else "")
        )
    return checked(ask, fighter.plus(endurance=-lost, wounds=lost).but(carried=carried))


def checked(ask: Ask, fighter: Fighter) -> Fighter:
    if fighter.endurance > 0:
        return fighter
    ask.say(f"{fighter.name} is out.")
    return fighter.but(out="exhausted", endurance=0)


@step
def exert(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    return take_action(ask, fighter)
