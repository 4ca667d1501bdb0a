"""Endurance Points (EP): what actions cost, being tired, and what the body shares with the mind."""

from typing import Annotated, NamedTuple

from mindfray.core import Option, step
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, physical_vp


class Strain(NamedTuple):
    vp: Annotated[int, Option("VP that the body loses", most=1000, label="VP")] = 0
    ep: Annotated[int, Option("EP that the body spends", most=1000, label="EP")] = 0


def attack_ep(ask: Ask) -> int:
    """[page] The roll and the damage each cost EP. [ruling] A fighter can't move their rows."""
    return int(ask.figures.roll_ep + ask.figures.damage_ep)


def is_tired(fighter: Fighter) -> bool:
    """[core] At 0 EP or less."""
    return fighter.ep <= 0


def tired_penalty(ask: Ask, fighter: Fighter) -> int:
    """[ruling] Being tired lowers the Pool."""
    return -ask.figures.tired_penalty if ask.rulings.tired == "penalty" and is_tired(fighter) else 0


def can_pay(ask: Ask, fighter: Fighter, ep: int) -> bool:
    """[ruling] A fighter may spend EP that they don't have, unless being tired stops them."""
    return ask.rulings.tired != "stop" or fighter.ep >= ep


@step
def pay(ask: Ask, fighter: Fighter, ep: int) -> Fighter:
    """[page] Body and mind have the same EP. [ruling] They go on falling below 0."""
    in_hand = min(ep, fighter.ep)
    paid = fighter.plus(ep=-in_hand, overdraft=ep - in_hand)
    if in_hand:
        tired = ": tired" if is_tired(paid) else ""
        ask.detail(f"{fighter.name}'s EP {fighter.ep} - {ep} = {fighter.ep - ep}{tired}")
    else:
        ask.detail(f"{fighter.name} is tired, and spends {ep} EP more.")
    return paid


@step
def strain(ask: Ask, fighter: Fighter, move: Strain) -> Fighter:
    """[page] The mind shares the body's losses. Harm beyond its VP is for the physical rules."""
    if move.vp:
        vp = physical_vp(ask, fighter)
        lost = min(move.vp, vp)
        ask.detail(f"{fighter.name}'s physical VP {vp} - {lost} = {vp - lost}")
        if move.vp > lost:
            ask.detail(
                f"The other {move.vp - lost} is harm to the body, which Mindfray does not track. "
                "Apply it by the physical rules."
            )
        fighter = fighter.plus(vp_lost=lost)
    if move.ep:
        fighter = pay(ask, fighter, move.ep)
    return fighter
