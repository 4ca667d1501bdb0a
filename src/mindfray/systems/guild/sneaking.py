"""Sneaking."""

from collections.abc import Iterator

from mindfray.core import (
    Moves,
    Role,
    step,
)
from mindfray.systems.guild.endurance import (
    payment_objections,
    take_action,
)
from mindfray.systems.guild.moves import Sneak
from mindfray.systems.guild.rulings import Ask
from mindfray.systems.guild.state import Fighter
from mindfray.systems.guild.stats import stat


def declare(ask: Ask, fighter: Fighter, moves: Moves, targets: tuple[str | None, ...]) -> Moves:
    sneaks = [place for place, move in enumerate(moves) if isinstance(move, Sneak)]
    return tuple(
        move._replace(first=place == sneaks[0], last=place == sneaks[-1])
        if place in sneaks
        else move
        for place, move in enumerate(moves)
    )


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
