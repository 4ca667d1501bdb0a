"""The Mental Action Roll, which gives the Q."""

from typing import NamedTuple

from mindfray.core import exchange, step
from mindfray.systems.supermen.actions import complete
from mindfray.systems.supermen.charts import ActionDice, sphere
from mindfray.systems.supermen.endurance import can_pay, tired_penalty
from mindfray.systems.supermen.profile import combat_roll, profile
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter


class Aptitude(NamedTuple):
    """What a fighter brings to the roll."""

    combat_roll: int
    for_agility: int
    pool: int
    hurried: int


@exchange
def roll(ask: Ask, fighter: Fighter) -> Fighter:
    """[core] Whoever is free rolls at once, and divides the Q afterwards."""
    fighter = become_free(ask, fighter)
    return take_q(ask, fighter, roll_for_q(ask, aptitude(ask, fighter)))


@step
def become_free(ask: Ask, fighter: Fighter) -> Fighter:
    return fighter if fighter.late else complete(ask, fighter).idle()


@step
def aptitude(ask: Ask, fighter: Fighter) -> Aptitude | None:
    """None for a fighter who is still busy, or too tired to roll."""
    if fighter.late or not can_pay(ask, fighter, ask.figures.roll_ep):
        return None
    return Aptitude(
        combat_roll=profile(ask, fighter.sheet).combat_roll,
        for_agility=for_mental_agility(ask, fighter),
        pool=pool(ask, fighter),
        hurried=fighter.hurried,
    )


@step
def roll_for_q(ask: Ask, aptitude: Aptitude | None) -> int | None:
    return None if aptitude is None else q_for(ask, aptitude, ask.roll("combat", ActionDice()))


def q_for(ask: Ask, aptitude: Aptitude, rolled: int) -> int:
    """[core] Q is Combat Roll + Sphere(Pool), less the dice."""
    terms = {
        "Combat Roll": aptitude.combat_roll,
        "mental Agility": aptitude.for_agility,
        "for Pool": sphere(aptitude.pool),
        "hurried": -aptitude.hurried,
        "rolled": -rolled,
    }
    return ask.total("Q", terms)


@step
def take_q(ask: Ask, fighter: Fighter, q: int | None) -> Fighter:
    """What was saved for this roll is used up."""
    return fighter if q is None else fighter.but(q=q, saved=0, quickened=0)


def pool(ask: Ask, fighter: Fighter) -> int:
    """The sheet's Pool, with what was saved from the last roll and the penalty for being tired."""
    usual = profile(ask, fighter.sheet).pool
    tired = tired_penalty(ask, fighter)
    if tired or fighter.saved:
        return ask.total("Combat Pool", {"": usual, "saved": fighter.saved, "tired": tired})
    return ask.boosted("Combat Pool", usual)


def for_mental_agility(ask: Ask, fighter: Fighter) -> int:
    """What the Learning that the last roll bought adds to this Combat Roll."""
    learning = fighter.sheet.learning
    return combat_roll(ask, learning + fighter.quickened) - combat_roll(ask, learning)
