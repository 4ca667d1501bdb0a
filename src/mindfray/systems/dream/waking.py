"""Entering and leaving the dream."""

from mindfray.core import Deed, step
from mindfray.systems.dream.moves import Nature
from mindfray.systems.dream.rulings import Ask
from mindfray.systems.dream.sheet import Sheet
from mindfray.systems.dream.state import Fighter
from mindfray.systems.dream.turn import new_round
from mindfray.systems.dream.willpower import ceiling, checked, left
from mindfray.systems.exalted.dice import Roll, successes


def end_scene(ask: Ask, fighter: Fighter) -> Fighter:
    if fighter.novice:
        ask.detail(f"{fighter.name} is no longer a novice.")
    return new_round(ask, fighter).but(novice=False)


@step
def flee(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    ask.say(f"{fighter.name} flees.")
    return fighter.but(out="fled")


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    fighter = Fighter(
        sheet=sheet,
        health=sheet.willpower,
        willpower=sheet.starting_willpower,
        motes=sheet.mote_pool,
        novice=sheet.novice,
        ability=sheet.ability or "",
        weapon=sheet.carried,
    )
    return checked(ask, fighter)


def harms(ask: Ask, fighter: Fighter) -> tuple[str, ...]:
    return ("under a compulsion",) if fighter.willpower <= 0 else ()


@step
def wake(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """The penalties vanish, and temporary Willpower is whatever was left to spend."""
    ask.say(f"{fighter.name} wakes, unhurt in body.")
    ask.detail(f"{fighter.name} has {fighter.willpower} temporary Willpower.")
    return _awake(fighter)


def _awake(fighter: Fighter) -> Fighter:
    return fighter.but(
        health=fighter.sheet.willpower,
        weapon=fighter.sheet.carried,
        ability=fighter.sheet.ability or "",
    )


def _regain(ask: Ask, fighter: Fighter, points: int) -> Fighter:
    before = fighter.willpower
    gained = max(0, min(points, ceiling(ask, fighter) - before))
    ask.detail(f"{fighter.name}'s temporary Willpower {before} + {gained} = {before + gained}")
    return fighter.plus(willpower=gained)


@step
def rest(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    """A new day: each success on a Conviction roll is a point of Willpower."""
    sheet = fighter.sheet
    points = successes(ask, "recovery", Roll(sheet.conviction, tens_double=sheet.kind != "extra"))
    return _regain(ask, _awake(fighter).but(motes=sheet.mote_pool), points)


@step
def nature(ask: Ask, fighter: Fighter, move: Nature) -> Fighter:
    return _regain(ask, fighter, move.points)


@step
def new_story(ask: Ask, fighter: Fighter, move: Deed) -> Fighter:
    return _regain(ask, _awake(fighter).but(channels=()), fighter.sheet.willpower)


def begin_scene(ask: Ask, fighter: Fighter) -> Fighter:
    """Whoever was driven out can dream again. The others keep their damage until they wake."""
    if fighter.out not in ("woken", "fled"):
        return fighter
    back = _awake(fighter) if fighter.out == "woken" else fighter
    return back.but(out="") if left(ask, back) else back
