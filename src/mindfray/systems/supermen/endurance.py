"""Endurance Points."""

from typing import Annotated, NamedTuple

from mindfray.core import Option, step
from mindfray.systems.supermen.charts import ep_use
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter

ROLL_EP = ep_use(5).ep
ATTACK_EP = ROLL_EP + ep_use(7).ep
TIRED_POOL = -2


def can_pay(ask: Ask, fighter: Fighter, ep: int) -> bool:
    return ask.rulings.tired != "stop" or fighter.ep >= ep


@step
def pay(ask: Ask, fighter: Fighter, ep: int) -> Fighter:
    held = min(ep, fighter.ep)
    if held:
        tired = ": tired" if held == fighter.ep else ""
        ask.detail(f"{fighter.name}'s EP {fighter.ep} - {ep} = {fighter.ep - ep}{tired}")
    else:
        ask.detail(f"{fighter.name} is tired, and spends {ep} EP more.")
    return fighter.plus(ep=-held, overdraft=ep - held)


class Strain(NamedTuple):
    vp: Annotated[int, Option("VP that the body loses", most=1000)] = 0
    ep: Annotated[int, Option("EP that the body spends", most=1000)] = 0


@step
def strain(ask: Ask, fighter: Fighter, move: Strain) -> Fighter:
    """Body and mind share their losses. Harm beyond the body's VP is for the physical rules."""
    if move.vp:
        lost = min(move.vp, fighter.physical_vp)
        ask.detail(
            f"{fighter.name}'s physical VP {fighter.physical_vp} - {lost} = {fighter.physical_vp - lost}"
        )
        fighter = fighter.plus(vp_lost=lost)
    return pay(ask, fighter, move.ep) if move.ep else fighter
