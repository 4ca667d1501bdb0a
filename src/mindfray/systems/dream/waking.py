"""Entering the dream, leaving it, and recovering afterwards. The page is silent on all three."""

from mindfray.core import Deed, step
from mindfray.systems.dream.moves import Nature
from mindfray.systems.dream.pools import NO_ABILITY
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.turn import new_round
from mindfray.systems.dream.willpower import check_defeat, most_to_spend, willpower_left
from mindfray.systems.exalted.dice import Roll, successes

LASTING = ("health", "willpower", "motes", "channels", "novice")
"""[ruling] Damage lasts until the dreamer wakes, and what was spent until it is regained."""


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    """[ruling] Health starts at permanent Willpower, and the points to spend at temporary."""
    fighter = Fighter(
        sheet=sheet,
        health=sheet.willpower,
        willpower=sheet.starting_willpower,
        motes=sheet.mote_pool,
        novice=sheet.novice,
        ability=sheet.ability or NO_ABILITY,
        weapon=sheet.carried,
    )
    return check_defeat(ask, fighter)


@step
def flee(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[ruling] Whoever spends a turn on it gets away."""
    ask.say(f"{fighter.name} flees.")
    return fighter.but(out="fled")


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """[ruling] One finished fight is experience enough for a novice."""
    if fighter.novice:
        ask.detail(f"{fighter.name} is no longer a novice.")
    return new_round(ask, fighter).but(novice=False)


def begin_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """[ruling] Whoever was driven out can dream again. Others keep their damage until they wake."""
    if fighter.out not in ("woken", "fled"):
        return fighter
    if fighter.out == "woken":
        fighter = awake(fighter)
    return fighter.but(out="") if willpower_left(ask, fighter) else fighter


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    """[core] Having no temporary Willpower leaves a character under a compulsion."""
    return ("under a compulsion",) if fighter.willpower <= 0 else ()


def awake(fighter: Fighter) -> Fighter:
    """[ruling] Penalties and dreamed weapons vanish. Temporary Willpower stays as it was left."""
    sheet = fighter.sheet
    ability = sheet.ability or NO_ABILITY
    return fighter.but(health=sheet.willpower, weapon=sheet.carried, ability=ability)


@step
def wake(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} wakes, unhurt in body.")
    ask.detail(f"{fighter.name} has {fighter.willpower} temporary Willpower.")
    return awake(fighter)


@step
def rest(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[core] Each day brings a Conviction roll. [recalled] Each success is a point of Willpower.

    [ruling] The motes all come back.
    """
    sheet = fighter.sheet
    points = successes(ask, "recovery", Roll(sheet.conviction, tens_double=sheet.kind != "extra"))
    rested = awake(fighter).but(motes=sheet.mote_pool)
    return regain_willpower(ask, rested, points)


@step
def nature(ask: Ask, fighter: Fighter, move: Nature) -> Fighter:
    """[core] Acting on one's Nature returns 1 to 3 points."""
    return regain_willpower(ask, fighter, move.points)


@step
def new_story(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """[core] Willpower returns at a story's end. [recalled] So do the Virtues' channels."""
    fresh = awake(fighter).but(channels=())
    return regain_willpower(ask, fresh, fighter.sheet.willpower)


def regain_willpower(ask: Ask, fighter: Fighter, points: int) -> Fighter:
    before = fighter.willpower
    room = most_to_spend(ask, fighter) - before
    gained = max(0, min(points, room))
    ask.detail(f"{fighter.name}'s temporary Willpower {before} + {gained} = {before + gained}")
    return fighter.plus(willpower=gained)
