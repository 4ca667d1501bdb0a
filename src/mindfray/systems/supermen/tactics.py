"""How fighters divide their Q when nobody steers them."""

from collections.abc import Iterator
from typing import NamedTuple

from mindfray.core import Moves, Tactic, chances
from mindfray.systems.supermen.endurance import ATTACK_EP, can_pay
from mindfray.systems.supermen.quality import Attack, damage_bonus, defense
from mindfray.systems.supermen.reducing import Q_TO_REDUCE, Reduce
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.sheet import Sheet
from mindfray.systems.supermen.state import Fighter, Split
from mindfray.systems.supermen.timing import Pass, performance_time

PACE = 1.25
"""About how many hits a fighter lands in a Performance Time, which sets what a segment is worth."""
UNSEEN_DEFENSE = (0.7, 0.92, 0.98, 1.0)
"""A guess at how often an Attack of 0, 1, 2 or 3 beats a Defense that is yet to be chosen."""
MOST_SPEED = 12
WITHIN_REACH = 3
"""An Attack or a Defense above this takes too much Q to answer."""


class Glimpse(NamedTuple):
    """The attack that a foe has under way, if its Q is in plain view."""

    opponent: str = ""
    attack: int = -1
    """-1 if it is not worth stopping."""
    defense: int = 0
    segments: int = 0


def glimpse(ask: Ask, foe: Fighter) -> Glimpse:
    if foe.concealed or not (split := foe.split):
        return Glimpse()
    segments = performance_time(foe.sheet.performance_time, 3 * min(split.speed // 3, 2))
    attack = split.attack if 0 <= split.attack <= WITHIN_REACH else -1
    return Glimpse(foe.opponent, attack, max(0, min(defense(split), WITHIN_REACH + 1)), segments)


def plain(ask: Ask, fighter: Fighter, foe: Glimpse) -> Moves:
    if not can_pay(ask, fighter, ATTACK_EP):
        return (Pass(),)
    third = max(0, fighter.q or 0) // 3
    return (Attack(damage=third, defense=third if ask.rulings.q_uses == "core" else 0),)


def parry(sheet: Sheet, foe: Glimpse) -> int:
    """The Q that would stop the foe's attack, by Defense or by reducing it. 0 if it needs no stopping."""
    return Q_TO_REDUCE * (foe.attack + 1) if foe.opponent == sheet.name else 0


def parrying(ask: Ask, q: int, move: Attack) -> Moves:
    """An attack, with this much Q put towards not being hit."""
    if ask.rulings.q_uses == "core":
        return (move._replace(defense=q),)
    return (Reduce("attack", q // Q_TO_REDUCE), move) if q else (move,)


def hitting_hard(ask: Ask, q: int) -> int:
    """The most of this Q that can go on Damage with none wasted."""
    return q if q == 0 or ask.rulings.damage_q == "flat" else 1 << (q.bit_length() - 1)


def menu(ask: Ask, fighter: Fighter, foe: Glimpse) -> Iterator[Moves]:
    q = max(0, fighter.q or 0)
    yield plain(ask, fighter, foe)
    if not can_pay(ask, fighter, ATTACK_EP):
        return
    yield (Attack(damage=hitting_hard(ask, q)),)
    if 0 < (needed := parry(fighter.sheet, foe)) <= q:
        yield parrying(ask, needed, Attack(damage=hitting_hard(ask, q - needed)))
    if ask.rulings.q_uses == "core":
        yield (Attack(speed=min(q - q % 3, MOST_SPEED)),)
        yield (Attack(defense=q - q % 2),)
    yield (Attack(),)


def smart(ask: Ask, fighter: Fighter, foe: Glimpse) -> Moves:
    """Take the division that best trades damage dealt and damage stopped against time."""
    if (q := fighter.q or 0) <= 0 or not can_pay(ask, fighter, ATTACK_EP):
        return plain(ask, fighter, foe)
    facing = foe if foe.opponent == fighter.name else Glimpse()
    ((best, _),) = chances(ask, _best_division, fighter.sheet, q, facing)
    return parrying(ask, best.defense, Attack(damage=best.damage, speed=best.speed))


def _best_division(ask: Ask, sheet: Sheet, q: int, foe: Glimpse) -> Split:
    return max(
        _divisions(ask, q, parry(sheet, foe), foe), key=lambda split: _worth(ask, sheet, split, foe)
    )


def _divisions(ask: Ask, q: int, needed: int, foe: Glimpse) -> Iterator[Split]:
    core = ask.rulings.q_uses == "core"
    for guard in {0, needed, 2 if core else 0}:
        for speed in range(0, MOST_SPEED + 1, 3) if core else (0,):
            for attack in {0, 1, foe.defense}:
                if (left := q - guard - speed - attack) >= 0:
                    damage = hitting_hard(ask, left)
                    yield Split(attack + left - damage, damage, guard, speed)


def _worth(ask: Ask, sheet: Sheet, split: Split, foe: Glimpse) -> float:
    """In points of damage, taking the foe to hit about as hard as the fighter does."""
    base = max(1, sheet.figures.base_damage)
    segments = performance_time(sheet.performance_time, split.speed)
    seen = min(
        1, foe.segments / segments
    )  # How likely the Defense in view is to be the one that is met.
    unseen = UNSEEN_DEFENSE[min(split.attack, len(UNSEEN_DEFENSE) - 1)]
    hits = seen * (split.attack >= foe.defense) + (1 - seen) * unseen
    stopped = (
        (defense(split) > foe.attack >= 0) * min(1, segments / foe.segments) if foe.segments else 0
    )
    # When every attack needs EP in hand, being quick gains no attacks.
    haste = 0.1 if ask.rulings.tired == "stop" else PACE
    forgone = haste * segments / sheet.performance_time
    return hits * (base + damage_bonus(ask, split)) + base * (stopped - forgone)


TACTICS = {"plain": Tactic(plain), "smart": Tactic(smart, targeting="best")}
