"""Willpower, which is both a dreamer's health and something to spend."""

from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.state import Fighter


def wound_penalty(fighter: Fighter) -> int:
    """Nobody has a penalty until they are first damaged, however low their Willpower."""
    left = fighter.health
    if left >= 6 or left >= fighter.sheet.willpower:
        return 0
    return 1 if left >= 4 else 2 if left >= 2 else 4


def left(ask: Ask, fighter: Fighter) -> int:
    """The damage that would put the fighter out."""
    return fighter.willpower if ask.rulings.willpower == "single" else fighter.health


def ceiling(ask: Ask, fighter: Fighter) -> int:
    """The most Willpower that the fighter can have to spend."""
    return fighter.health if ask.rulings.willpower == "capped" else fighter.sheet.willpower


def wound(ask: Ask, fighter: Fighter, damage: int) -> Fighter:
    before, health = left(ask, fighter), max(0, fighter.health - damage)
    if ask.rulings.willpower == "capped":
        fighter = fighter.but(health=health, willpower=min(fighter.willpower, health))
    else:
        fighter = fighter.but(health=health, willpower=max(0, fighter.willpower - damage))
    after, penalty = left(ask, fighter), wound_penalty(fighter)
    single = ask.rulings.willpower == "single"
    ask.detail(
        f"{fighter.name}'s {'Willpower' if single else 'health'} {before} - {before - after} = {after}"
        + ("" if single else f", with {fighter.willpower} Willpower to spend")
        + (f" (wound penalty -{penalty})" if penalty and after else "")
    )
    return fighter


def checked(ask: Ask, fighter: Fighter) -> Fighter:
    if left(ask, fighter) > 0:
        return fighter
    ask.say(f"{fighter.name} is driven from the dream.")
    return fighter.but(out="woken")
