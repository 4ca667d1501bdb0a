"""Effects come and go, and what a power does to somebody else reaches them."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from mindfray.core import limits
from mindfray.core.ask import Ask, F
from mindfray.core.boosts import RIDER
from mindfray.core.power_data import Effect, say_amounts
from mindfray.core.powers.declaring import Resource

Shares = tuple[tuple[Resource, int], ...]


class Rider(NamedTuple):
    """What one power does to whoever it reaches."""

    name: str
    effect: Effect | None = None
    restore: Shares = ()
    drain: Shares = ()


def struck(ask: Ask[Any], target: F) -> F:
    """The target of an attack that has hit, after whatever its powers drain or leave behind."""
    return receive(ask, target, [boost.value for boost in ask.boosts_to(RIDER)])


def receive(ask: Ask[Any], fighter: F, riders: Iterable[Rider]) -> F:
    for rider in riders:
        if rider.effect and not fighter.out:
            fighter = bear(ask, fighter, rider.effect)
        for resource, amount in rider.restore:
            fighter = _restore(ask, fighter, rider.name, resource, amount)
        for resource, amount in rider.drain:
            fighter = _drain(ask, fighter, rider.name, resource, amount)
    return fighter


def bear(ask: Ask[Any], fighter: F, effect: Effect) -> F:
    """An effect replaces one of the same name, so none stacks with itself."""
    others = [each for each in fighter.active_effects if not is_named(each, effect.name)]
    if len(others) >= limits.EFFECTS:
        ask.say(f"{fighter.name} can bear no more effects, so {effect.name} does not last.")
        return fighter
    ask.say(f"{fighter.name} is under {say_effect(effect)}.")
    return fighter.but(active_effects=tuple(sorted([*others, effect])))


def is_named(effect: Effect, name: str) -> bool:
    return effect.name.casefold() == name.casefold()


def without(ask: Ask[Any], fighter: F, has_ended: Callable[[Effect], bool]) -> F:
    ended = [each for each in fighter.active_effects if has_ended(each)]
    if not ended:
        return fighter
    for effect in ended:
        ask.say(f"{fighter.name} is no longer under {effect.name}.")
    kept = tuple(each for each in fighter.active_effects if each not in ended)
    return fighter.but(active_effects=kept)


def as_a_turn_begins(ask: Ask[Any], fighter: F) -> F:
    return without(ask, fighter, lambda effect: effect.lasts == "turn" and not effect.turns)


def a_turn_older(fighter: F) -> F:
    older = (
        each._replace(turns=max(0, each.turns - (not each.waits)), waits=False)
        for each in fighter.active_effects
    )
    return fighter.but(active_effects=tuple(older))


def as_a_turn_ends(ask: Ask[Any], fighter: F) -> F:
    return without(ask, fighter, lambda effect: effect.lasts == "turns" and not effect.turns)


def say_effect(effect: Effect) -> str:
    """'Dazed (2 turns)'."""
    turns = {0: "this action", 1: "1 turn"}.get(effect.turns, f"{effect.turns} turns")
    how_long = {"turn": "until next turn", "turns": turns, "scene": "scene"}[effect.lasts]
    return f"{effect.name} ({how_long})"


def _restore(ask: Ask[Any], fighter: F, name: str, resource: Resource, amount: int) -> F:
    amount = min(amount, resource.most(ask, fighter) - resource.left(ask, fighter))
    if amount <= 0 or fighter.out:
        return fighter
    ask.detail(f"{name} restores {say_amounts({resource.key: amount})} to {fighter.name}.")
    restored: F = resource.restore(ask, fighter, amount)
    return restored


def _drain(ask: Ask[Any], fighter: F, name: str, resource: Resource, amount: int) -> F:
    amount = min(amount, resource.left(ask, fighter))
    if amount <= 0 or fighter.out:
        return fighter
    ask.detail(f"{name} drains {say_amounts({resource.key: amount})} from {fighter.name}.")
    drained: F = (resource.drain or resource.spend)(ask, fighter, amount)
    return drained
