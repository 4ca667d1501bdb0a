"""A turn as a whole: speed, sneaking, and what may go together."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import Deed, Moves, Role, step
from mindfray.systems.guild.attack import Attack, is_action
from mindfray.systems.guild.endurance import payment_objections, take_action
from mindfray.systems.guild.sheet import Ask, Fighter, stat

REST, PASS = Deed("rest"), Deed("pass")


class Sneak(NamedTuple):
    mid_fight: bool
    first: bool = True
    last: bool = True
    """One roll is tried against each enemy in turn, and these mark the ends of that run."""


def speed(ask: Ask, fighter: Fighter) -> int:
    return ask.roll("speed", stat(ask, fighter.sheet.quickness))


def declare(ask: Ask, fighter: Fighter, moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    sneaks = [place for place, move in enumerate(moves) if isinstance(move, Sneak)]
    return tuple(
        move._replace(first=place == sneaks[0], last=place == sneaks[-1])
        if place in sneaks
        else move
        for place, move in enumerate(moves)
    )


def turn_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    if sum(isinstance(move, Attack) and not is_action(ask, move) for move in moves) > 1:
        yield "Only one spell or speech can attack in a turn."
    if REST in moves and len(moves) > 1:
        yield "Resting takes the whole turn."


def sneak(ask: Ask, sneaker: Fighter, enemy: Fighter, move: Sneak) -> tuple[Fighter, Fighter]:
    return evade(ask, slip_away(ask, sneaker, move), enemy.sheet.intelligence, move), enemy


def sneak_objections(ask: Ask, sneaker: Fighter, enemy: Fighter, move: Sneak) -> Iterator[str]:
    if move.first and move.mid_fight:
        yield from payment_objections(ask, sneaker)
    elif move.first and sneaker.tried_sneaking:
        yield f"{sneaker.name} has had the one free attempt to sneak."


@step
def slip_away(ask: Ask, sneaker: Fighter, move: Sneak) -> Fighter:
    if not move.first:
        return sneaker
    if move.mid_fight:
        sneaker = take_action(ask, sneaker)
    roll = ask.roll("sneak", stat(ask, sneaker.sheet.dexterity))
    return sneaker.but(hidden=True, tried_sneaking=True, sneak_roll=roll)


@step
def evade(ask: Ask, sneaker: Fighter, intelligence: int, move: Sneak) -> Fighter:
    """Only a higher Intelligence roll foils it."""
    if (
        sneaker.hidden
        and ask.roll("notice", stat(ask, intelligence), Role.TARGET) > sneaker.sneak_roll
    ):
        ask.say(f"{sneaker.name} is noticed.")
        sneaker = sneaker.but(hidden=False)
    if move.last and sneaker.hidden:
        ask.say(f"{sneaker.name} is hidden.")
    return sneaker.but(sneak_roll=0) if move.last else sneaker
