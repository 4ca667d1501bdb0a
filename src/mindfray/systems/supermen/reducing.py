"""Reduce Opponent's Q."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from mindfray.core import Moves, Option, step
from mindfray.systems.supermen.quality import MOST_Q
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, Split

Q_TO_REDUCE = 2


class Reduce(NamedTuple):
    use: Annotated[
        Literal["attack", "damage", "defense", "save", "strength", "agility", "power", "terrain"],
        Option("Which use of their Q to reduce", bare=True),
    ] = "attack"
    by: Annotated[int, Option("How much of it to remove, at 2 Q a point", least=1, most=MOST_Q)] = 1


def turn_objections(ask: Ask, fighter: Fighter, moves: Moves) -> Iterator[str]:
    if not all(isinstance(move, Reduce) for move in moves[:-1]):
        yield "One roll makes one action. Only reducing can go with it, and that comes first."


def reducible(ask: Ask, split: Split, use: str) -> int:
    """How many points a use can lose."""
    return (
        MOST_Q if use == "attack" and ask.rulings.q_uses == "page" else max(0, getattr(split, use))
    )


def reduce_objections(ask: Ask, fighter: Fighter, target: Fighter, move: Reduce) -> Iterator[str]:
    if Q_TO_REDUCE * move.by > (fighter.q or 0):
        yield f"That takes {Q_TO_REDUCE * move.by} Q, and {fighter.name} has {max(0, fighter.q or 0)}."
    if not target.split:
        yield f"{target.name} has not yet divided any Q."
    elif target.concealed:
        yield f"{fighter.name} doesn't know how {target.name}'s Q is divided."
    elif move.by > (held := reducible(ask, target.split, move.use)):
        yield f"{target.name} has {held} Q on {move.use.capitalize()}."


def reduce(ask: Ask, fighter: Fighter, target: Fighter, move: Reduce) -> tuple[Fighter, Fighter]:
    return spend(ask, fighter, move), lose_q(ask, target, move)


@step
def spend(ask: Ask, fighter: Fighter, move: Reduce) -> Fighter:
    if fighter.q is None:
        return fighter
    cost = Q_TO_REDUCE * move.by
    ask.detail(f"{fighter.name}'s Q {fighter.q} - {cost} = {fighter.q - cost}")
    return fighter.plus(q=-cost)


@step
def lose_q(ask: Ask, target: Fighter, move: Reduce) -> Fighter:
    if not (split := target.split):
        return target
    held, lost = getattr(split, move.use), min(move.by, reducible(ask, split, move.use))
    note = ask.secret if target.concealed else ask.say
    note(f"{target.name}'s Q on {move.use.capitalize()} {held} - {lost} = {held - lost}")
    if move.use == "terrain" and lost and lost == held:
        note(f"{target.name}'s {target.shaping!r} is blocked.")
    return target.but(split=split._replace(**{move.use: held - lost}))
