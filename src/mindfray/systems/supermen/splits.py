"""The divisions of Q that are put forward, for buttons and for search. Nothing here is a rule."""

from collections.abc import Iterator

from mindfray.core import Moves, recalled
from mindfray.systems.supermen.dividing import hitting_hard, q_for_attack, speeds
from mindfray.systems.supermen.profile import damage_for
from mindfray.systems.supermen.quality import (
    Attack,
    core_uses_allowed,
    damage_bonus,
    mental_strength,
)
from mindfray.systems.supermen.reducing import Reduce
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Split


def divisions(ask: Ask, q: int, charisma: int, to_hit: int, to_parry: int) -> tuple[Moves, ...]:
    """`to_hit` is the Defense in view, and `to_parry` the Q that would stop the Attack in view."""
    return tuple(dict.fromkeys(_divisions(ask, q, charisma, to_hit, to_parry)))


def _divisions(ask: Ask, q: int, charisma: int, to_hit: int, to_parry: int) -> Iterator[Moves]:
    def and_the_rest_on_harm(attack: int = 0, parry: int = 0, speed: int = 0) -> Iterator[Moves]:
        left = q - q_for_attack(ask, attack) - parry - speed
        if left >= 0:
            yield parrying(
                ask, parry, recalled(ask, _hardest, left, charisma)._replace(speed=speed)
            )

    sure = max(1, to_hit)
    yield from and_the_rest_on_harm()
    yield from and_the_rest_on_harm(attack=sure)
    yield from and_the_rest_on_harm(parry=to_parry)
    if core_uses_allowed(ask):
        _, halved, quartered = speeds(ask, 2)
        yield from and_the_rest_on_harm(speed=halved)
        yield from and_the_rest_on_harm(speed=halved, attack=sure)
        yield from and_the_rest_on_harm(speed=halved, parry=to_parry or ask.figures.q_to_defend)
        yield from and_the_rest_on_harm(speed=quartered)
        yield (Attack(speed=most_of(speeds(ask), q)),)
        yield (Attack(defense=q - q % ask.figures.q_to_defend),)
    yield (Attack(),)


def _hardest(ask: Ask, q: int, charisma: int) -> Attack:
    """The least Q on Damage and mental Strength that does as much as all of this Q could."""

    def merit(move: Attack) -> tuple[int, int]:
        raised = charisma + mental_strength(ask, Split(strength=move.strength))
        harm = damage_for(ask, raised) + damage_bonus(ask, move.damage)
        return harm, -(move.damage + move.strength)

    shares = (
        Attack(damage=recalled(ask, hitting_hard, q - strength), strength=strength)
        for strength in range(q + 1)
    )
    return max(shares, key=merit)


def most_of(amounts: tuple[int, ...], q: int) -> int:
    """The greatest of these amounts that the Q can pay for."""
    return max((amount for amount in amounts if amount <= q), default=0)


def parrying(ask: Ask, q: int, move: Attack) -> Moves:
    """An attack, with this much Q put towards not being hit."""
    if core_uses_allowed(ask):
        return (move._replace(defense=q),)
    return (Reduce("attack", q // ask.figures.q_to_reduce), move) if q else (move,)
