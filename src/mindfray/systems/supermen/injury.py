"""Knock-outs, injury and death."""

from math import ceil
from typing import Annotated, NamedTuple

from mindfray.core import Choice, Option
from mindfray.systems.supermen.charts import ActionDice
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter

UNCONSCIOUS, DEAD, MINDLESS = "unconscious", "dead", "mindless"


class Injury(NamedTuple):
    injured: Annotated[int, Option("Injury Damage", most=1000)] = 0
    permanent: Annotated[int, Option("Permanent Damage", most=1000)] = 0
    death: Annotated[int, Option("Death Points", most=1000)] = 0
    dies: Annotated[bool, Option("The character dies")] = False


INJURY = Choice(
    "verdict",
    "What does the book's injury roll give? For example: injured 4 permanent 1 death 0. Add 'dies' if so.",
    Injury(),
    lambda *_: [Injury()],
    gm=True,
)


def land(ask: Ask, fighter: Fighter) -> Fighter:
    """Attacks that fall due together all strike before anyone drops."""
    if fighter.landed:
        fighter = fighter.idle()
    if fighter.dp >= 0:
        return fighter
    ask.say(f"{fighter.name} falls unconscious.")
    if ask.rulings.injury == "manual":
        return injure(ask, fighter, INJURY(ask, fighter, -fighter.dp))
    return injure(
        ask, fighter, stand_in_injury(ask, fighter.sheet.figures.resist_death, -fighter.dp)
    )


def stand_in_injury(ask: Ask, resist_death: int, below_zero: int) -> Injury:
    """Our own invention, in place of the book's procedure."""
    ask.say("The injury roll is Mindfray's stand-in, not the book's.")
    target = ask.total(
        "Injury target", {"": 10, "Resist Death": resist_death, "DP below 0": -below_zero}
    )
    miss = max(0, ask.roll("injury", ActionDice()) - target)
    death = max(0, miss - 5)
    return Injury(below_zero, min(below_zero, ceil(miss / 2)), death, dies=death > 0)


def injure(ask: Ask, fighter: Fighter, result: Injury) -> Fighter:
    in_mind = ask.scene.mode == "mind"
    if any(result):
        ask.detail(
            f"{result.injured} Injury Damage, {result.permanent} Permanent Damage and "
            f"{result.death} Death Points to {fighter.name}'s Mind{' and Head' if in_mind else ''}"
        )
    if result.dies:
        fate = "dies, in body too" if in_mind else "is gone: the body lives, with nobody in it"
        ask.say(f"{fighter.name} {fate}.")
    hurt = fighter.plus(
        injury=result.injured, permanent=result.permanent, death_points=result.death
    )
    return hurt.idle().but(
        late=0, out=(DEAD if in_mind else MINDLESS) if result.dies else UNCONSCIOUS
    )


def head_dp(ask: Ask, fighter: Fighter) -> int:
    """Only Mind Combat harms the head."""
    harm = (
        fighter.injury + fighter.permanent + fighter.death_points if ask.scene.mode == "mind" else 0
    )
    return max(0, fighter.sheet.figures.head_dp - harm)


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    stand_in = " (stand-in roll)" if ask.rulings.injury == "stand_in" else ""
    borne = {"injury": fighter.injury, "permanent damage": fighter.permanent}
    return tuple(harm + stand_in for harm, points in borne.items() if points)
