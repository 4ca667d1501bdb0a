"""Reduce Opponent's Q."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from mindfray.core import Option, step
from mindfray.systems.supermen.gaining import with_pr
from mindfray.systems.supermen.quality import MOST_Q, core_uses_allowed
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, Split


class Reduce(NamedTuple):
    """[page] The reducer picks the use. [ruling] It can't be Speed."""

    use: Annotated[
        Literal["attack", "damage", "defense", "save", "strength", "agility", "power", "terrain"],
        Option("Which use of their Q to reduce", bare=True, says="against {}"),
    ] = "attack"
    by: Annotated[
        int,
        Option("How much of it to remove", least=1, most=MOST_Q, says="By {}", always=True),
    ] = 1


def cost(ask: Ask, move: Reduce) -> int:
    """[page] Each point that is removed has a price in Q."""
    return int(move.by * ask.figures.q_to_reduce)


def reducible(ask: Ask, split: Split, use: str) -> int:
    """[ruling] A use stops at 0. Where there is no Defense to buy, Attack does not."""
    if use == "attack" and not core_uses_allowed(ask):
        return MOST_Q
    return max(0, split.on(use))


def reduce_objections(ask: Ask, fighter: Fighter, target: Fighter, move: Reduce) -> Iterator[str]:
    """[page] The reducer must know how the Q was spent."""
    if cost(ask, move) > fighter.spare_q:
        yield f"That takes {cost(ask, move)} Q, and {fighter.name} has {fighter.spare_q}."
    if not target.split:
        yield f"{target.name} has not yet divided any Q."
    elif target.concealed:
        yield f"{fighter.name} doesn't know how {target.name}'s Q is divided."
    else:
        held = reducible(ask, target.split, move.use)
        if move.by > held:
            yield f"{target.name} has {held} Q on {move.use.capitalize()}."


def reduce(ask: Ask, fighter: Fighter, target: Fighter, move: Reduce) -> tuple[Fighter, Fighter]:
    """[ruling] It acts at once, on the action that the opponent has under way."""
    return spend_q(ask, fighter, move), lose_q(ask, target, move)


@step
def spend_q(ask: Ask, fighter: Fighter, move: Reduce) -> Fighter:
    if fighter.q is None:
        return fighter
    spent = cost(ask, move)
    ask.detail(f"{fighter.name}'s Q {fighter.q} - {spent} = {fighter.q - spent}")
    return fighter.plus(q=-spent)


@step
def lose_q(ask: Ask, target: Fighter, move: Reduce) -> Fighter:
    """[page] Reducing can block control of the terrain."""
    split = target.split
    if not split:
        return target
    held = split.on(move.use)
    lost = min(move.by, reducible(ask, split, move.use))
    left = held - lost
    note = ask.secret if target.concealed else ask.say
    note(f"{target.name}'s Q on {move.use.capitalize()} {held} - {lost} = {left}")
    if move.use == "terrain" and lost and not left:
        note(f"{target.name}'s {target.shaping!r} is blocked.")
    target = target.but(split=split._replace(**{move.use: left}))
    return with_pr(ask, target) if move.use == "power" else target
