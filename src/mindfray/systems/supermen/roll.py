"""The Mental Action Roll, which gives the Q."""

from mindfray.systems.supermen.actions import complete
from mindfray.systems.supermen.charts import ActionDice, sphere
from mindfray.systems.supermen.endurance import ROLL_EP, can_pay, tired_penalty
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import combat_pool, combat_roll
from mindfray.systems.supermen.state import Fighter


def roll(ask: Ask, fighter: Fighter) -> Fighter:
    """[core] Whoever is free rolls at once. Q is Combat Roll + Sphere(Pool), less the dice."""
    if fighter.late:
        return fighter
    fighter = complete(ask, fighter).idle()
    if not can_pay(ask, fighter, ROLL_EP):
        return fighter
    terms = {
        "Combat Roll": fighter.sheet.figures.combat_roll,
        "mental Agility": for_mental_agility(fighter),
        "for Pool": sphere(pool(ask, fighter)),
        "hurried": -fighter.hurried,
        "rolled": -ask.roll("combat", ActionDice()),
    }
    return fighter.but(q=ask.total("Q", terms), saved=0, quickened=0)


def pool(ask: Ask, fighter: Fighter) -> int:
    """The sheet's Pool, with what was saved from the last roll and the penalty for being tired."""
    usual = combat_pool(ask, fighter.sheet)
    tired = tired_penalty(ask, fighter)
    if tired or fighter.saved:
        return ask.total("Combat Pool", {"": usual, "saved": fighter.saved, "tired": tired})
    return usual


def for_mental_agility(fighter: Fighter) -> int:
    """[page] Q can raise mental Agility. [ruling] It counts as Learning for the next roll only."""
    learning = fighter.sheet.learning
    return combat_roll(learning + fighter.quickened) - combat_roll(learning)
