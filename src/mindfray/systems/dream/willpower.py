"""Willpower, which is both a dreamer's health and something to spend."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import Deed, Option, step
from mindfray.systems.dream.moves import Attack, Defence
from mindfray.systems.dream.sheet import Ask, Fighter, Sheet
from mindfray.systems.exalted.dice import Roll, successes
from mindfray.systems.exalted.effort import cost_objections, pay, reward_stunt, wills

Effort = Attack | Defence


class Nature(NamedTuple):
    points: Annotated[int, Option("The Willpower regained", least=1, most=3)] = 1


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


def mote_cost(effort: Effort) -> int:
    return effort.cost or effort.charm


def effort_objections(fighter: Fighter, effort: Effort, roll: str) -> Iterator[str]:
    yield from cost_objections(fighter, effort, mote_cost(effort))
    if effort.charm and not effort.combo and fighter.charmed not in ("", roll):
        yield f"{fighter.name} has used a Charm to {fighter.charmed} this round. Another needs a 'combo'."


def settle(
    ask: Ask, fighter: Fighter, effort: Effort, roll: str, succeeded: bool, damage: int = 0
) -> Fighter:
    """Pay for an effort, collect on its stunt, and take any damage."""
    fighter = pay(ask, fighter, effort, mote_cost(effort))
    if effort.charm:
        fighter = fighter.but(charmed=roll)
    if effort.stunt and succeeded:
        in_willpower = effort.stunt >= 2 and effort.reward == "willpower"
        fighter = reward_stunt(
            ask, fighter, effort.stunt, ceiling(ask, fighter) if in_willpower else 0
        )
    if damage:
        fighter = wound(ask, fighter, damage)
    return checked(ask, fighter) if damage or wills(effort) else fighter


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
