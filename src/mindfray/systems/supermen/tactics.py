"""How fighters divide their Q when nobody steers them. Nothing here is a rule."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from mindfray.core import Moves, Tactic, recalled
from mindfray.systems.supermen.damage import hits
from mindfray.systems.supermen.endurance import ATTACK_EP, can_pay
from mindfray.systems.supermen.quality import (
    Q_TO_DEFEND,
    Q_TO_HALVE_TIME,
    Attack,
    core_uses_allowed,
    damage_bonus,
    defense,
    performance_time,
)
from mindfray.systems.supermen.reducing import Q_TO_REDUCE, Reduce
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, Split
from mindfray.systems.supermen.timing import Pass

PACE = 1.25
"""About how many hits a fighter lands in a Performance Time, which sets what a segment is worth."""
PACE_ON_A_BUDGET = 0.1
"""When every attack needs EP in hand, being quick gains next to no attacks."""
UNSEEN_DEFENSE = (0.7, 0.92, 0.98, 1.0)
"""A guess at how often an Attack of 0, 1, 2 or 3 beats a Defense that is yet to be chosen."""
SPEEDS = tuple(halvings * Q_TO_HALVE_TIME for halvings in range(5))
"""The amounts of Q that are worth putting on Speed."""
WITHIN_REACH = 3
"""An Attack or a Defense above this takes too much Q to answer."""


class Glimpse(NamedTuple):
    """The attack that a foe has under way, if its Q is in plain view."""

    opponent: str = ""
    attack: int | None = None
    """None if it is too poor to need stopping, or too good to stop."""
    defense: int = 0
    segments: int = 0
    """Roughly how long it takes."""


NOTHING_SEEN = Glimpse()


class Build(NamedTuple):
    """All that `smart` weighs of its own sheet. Fighters who are alike in it share their plans."""

    damage: int
    performance_time: int


def glimpse(ask: Ask, foe: Fighter) -> Glimpse:
    split = foe.split
    if foe.concealed or not split:
        return NOTHING_SEEN
    rough_speed = _most_of(SPEEDS[:3], split.speed)
    return Glimpse(
        opponent=foe.opponent,
        attack=split.attack if 0 <= split.attack <= WITHIN_REACH else None,
        defense=max(0, min(defense(split), WITHIN_REACH + 1)),
        segments=performance_time(foe.sheet.performance_time, rough_speed),
    )


def vigour(ask: Ask, fighter: Fighter) -> float:
    return 1 + fighter.vp_and_dp


def threat(ask: Ask, fighter: Fighter) -> float:
    figures = fighter.sheet.figures
    return max(1, figures.base_damage) * max(1, figures.combat_roll)


def plain(ask: Ask, fighter: Fighter, foe: Glimpse) -> Moves:
    """A third of the Q on Damage, a third on Defense, and the rest on Attack."""
    if not can_pay(ask, fighter, ATTACK_EP):
        return (Pass(),)
    third = fighter.spare_q // 3
    return (Attack(damage=third, defense=third if core_uses_allowed(ask) else 0),)


def menu(ask: Ask, fighter: Fighter, foe: Glimpse) -> Iterator[Moves]:
    yield plain(ask, fighter, foe)
    if not can_pay(ask, fighter, ATTACK_EP):
        return
    q = fighter.spare_q
    yield (Attack(damage=_hitting_hard(ask, q)),)
    parry = _q_to_parry(ask, _facing(fighter, foe))
    if 0 < parry <= q:
        yield _parrying(ask, parry, Attack(damage=_hitting_hard(ask, q - parry)))
    if core_uses_allowed(ask):
        yield (Attack(speed=_most_of(SPEEDS, q)),)
        yield (Attack(defense=q - q % Q_TO_DEFEND),)
    yield (Attack(),)


def smart(ask: Ask, fighter: Fighter, foe: Glimpse) -> Moves:
    """Take the division that best trades damage dealt and damage stopped against time."""
    if not (fighter.spare_q and can_pay(ask, fighter, ATTACK_EP)):
        return plain(ask, fighter, foe)
    build = Build(max(1, fighter.sheet.figures.base_damage), fighter.sheet.performance_time)
    best = recalled(ask, _best_division, build, fighter.spare_q, _facing(fighter, foe))
    return _parrying(ask, best.defense, Attack(damage=best.damage, speed=best.speed))


def _facing(fighter: Fighter, foe: Glimpse) -> Glimpse:
    """A foe's Attack and Defense matter only to their opponent, whose name can then go."""
    return foe._replace(opponent="") if foe.opponent == fighter.name else NOTHING_SEEN


def _most_of(amounts: tuple[int, ...], q: int) -> int:
    """The greatest of these amounts that the Q can pay for."""
    return max((amount for amount in amounts if amount <= q), default=0)


def _q_to_parry(ask: Ask, foe: Glimpse) -> int:
    """The Q that would leave the foe's Attack a point short, by Defense or else by reducing it."""
    if foe.attack is None:
        return 0
    q_a_point = Q_TO_DEFEND if core_uses_allowed(ask) else Q_TO_REDUCE
    return q_a_point * (foe.attack + 1)


def _parrying(ask: Ask, q: int, move: Attack) -> Moves:
    """An attack, with this much Q put towards not being hit."""
    if core_uses_allowed(ask):
        return (move._replace(defense=q),)
    return (Reduce("attack", q // Q_TO_REDUCE), move) if q else (move,)


def _hitting_hard(ask: Ask, q: int) -> int:
    """The least Q on Damage that does as much as all of this Q would."""
    return bisect_left(range(q), damage_bonus(ask, q), key=lambda less: damage_bonus(ask, less))


def _best_division(ask: Ask, build: Build, q: int, foe: Glimpse) -> Split:
    divisions = recalled(ask, _divisions, q, _q_to_parry(ask, foe), foe.defense)
    return max(divisions, key=lambda split: _worth(ask, build, split, foe))


def _divisions(ask: Ask, q: int, q_to_parry: int, defense_to_beat: int) -> tuple[Split, ...]:
    """The ways to divide this Q that are worth weighing."""
    parries = {0, q_to_parry}
    speeds: tuple[int, ...] = (0,)
    if core_uses_allowed(ask):
        parries.add(Q_TO_DEFEND)
        speeds = SPEEDS
    divisions = []
    for parry, speed, least_attack in product(parries, speeds, {0, 1, defense_to_beat}):
        left = q - parry - speed - least_attack
        if left >= 0:
            damage = recalled(ask, _hitting_hard, left)
            attack = least_attack + left - damage
            divisions.append(Split(attack=attack, damage=damage, defense=parry, speed=speed))
    return tuple(divisions)


def _worth(ask: Ask, build: Build, split: Split, foe: Glimpse) -> float:
    """In points of damage, taking the foe to hit about as hard as the fighter does."""
    segments = performance_time(build.performance_time, split.speed)
    pace = PACE_ON_A_BUDGET if ask.rulings.tired == "stop" else PACE
    hits_forgone = pace * segments / build.performance_time
    dealt = _chance_to_hit(split, segments, foe) * (build.damage + damage_bonus(ask, split.damage))
    return dealt + build.damage * (_chance_to_stop(split, segments, foe) - hits_forgone)


def _chance_to_hit(split: Split, segments: int, foe: Glimpse) -> float:
    """The quicker the attack, the likelier it is to meet the Defense that is now in view."""
    in_time = min(1, foe.segments / segments)
    against_unseen = UNSEEN_DEFENSE[min(split.attack, len(UNSEEN_DEFENSE) - 1)]
    return in_time * hits(split.attack, foe.defense) + (1 - in_time) * against_unseen


def _chance_to_stop(split: Split, segments: int, foe: Glimpse) -> float:
    """A Defense stops the foe's attack only if it is still up when that lands."""
    if foe.attack is None or hits(foe.attack, defense(split)):
        return 0
    return min(1, segments / foe.segments)


TACTICS = {"plain": Tactic(plain), "smart": Tactic(smart, targeting="best")}
