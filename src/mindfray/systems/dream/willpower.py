"""Willpower as health. [page] It replaces health levels.

[ruling] There are two counters: `health`, which only damage lowers, and `willpower`, the points to
spend. The switch `willpower` says how they go together.
"""

from mindfray.systems.dream.figures import Figures
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter


def penalty_at(ask: Ask, health: int) -> int:
    """[page] The dice lost, by the Willpower that damage has left."""
    figures: Figures = ask.figures
    if health <= figures.crippled_at:
        return figures.crippled_penalty
    if health <= figures.wounded_at:
        return figures.wounded_penalty
    if health <= figures.hurt_at:
        return figures.hurt_penalty
    return 0


def wound_penalty(ask: Ask, fighter: Fighter) -> int:
    """[page] Everyone starts with no penalty, and spending Willpower brings none.

    [ruling] The table applies from the first point of damage.
    """
    damaged = fighter.health < fighter.sheet.willpower
    return penalty_at(ask, fighter.health) if damaged else 0


def willpower_left(ask: Ask, fighter: Fighter) -> int:
    """[ruling] The damage that would put the fighter out."""
    return fighter.willpower if ask.rulings.willpower == "single" else fighter.health


def most_to_spend(ask: Ask, fighter: Fighter) -> int:
    """[ruling] The most temporary Willpower that the fighter can have."""
    return fighter.health if ask.rulings.willpower == "capped" else fighter.sheet.willpower


def wound(ask: Ask, fighter: Fighter, damage: int) -> Fighter:
    """[page] Damage comes off Willpower, and leaves less to spend.

    [ruling] It lowers both counters in full, unless health only caps the points. Extra is lost.
    """
    health = max(0, fighter.health - damage)
    if ask.rulings.willpower == "capped":
        to_spend = min(fighter.willpower, health)
    else:
        to_spend = max(0, fighter.willpower - damage)
    wounded = fighter.but(health=health, willpower=to_spend)
    ask.detail(_describe_wound(ask, wounded, before=willpower_left(ask, fighter)))
    return wounded


def heal(ask: Ask, fighter: Fighter, points: int) -> Fighter:
    """[ruling] Healing gives back health. It gives points to spend only if there is one pool."""
    healed = fighter.but(health=min(fighter.sheet.willpower, fighter.health + points))
    return healed.plus(willpower=points) if ask.rulings.willpower == "single" else healed


def _describe_wound(ask: Ask, fighter: Fighter, before: int) -> str:
    after = willpower_left(ask, fighter)
    loss = f"{before} - {before - after} = {after}"
    if ask.rulings.willpower == "single":
        text = f"{fighter.name}'s Willpower {loss}"
    else:
        text = f"{fighter.name}'s health {loss}, with {fighter.willpower} Willpower to spend"
    penalty = wound_penalty(ask, fighter)
    if penalty and after:
        text += f" (wound penalty -{penalty})"
    return text


def check_defeat(ask: Ask, fighter: Fighter) -> Fighter:
    """[ruling] At 0 a fighter is out, and wakes unhurt in body."""
    if willpower_left(ask, fighter) > 0:
        return fighter
    ask.say(f"{fighter.name} is driven from the dream.")
    return fighter.but(out="woken")
