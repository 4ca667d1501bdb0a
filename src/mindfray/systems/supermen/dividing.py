"""How `smart` weighs a division of Q. Nothing here is a rule."""

from bisect import bisect_left
from itertools import product
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from mindfray.core import recalled
from mindfray.systems.supermen.damage import hits
from mindfray.systems.supermen.quality import (
    attack_bonus,
    core_uses_allowed,
    damage_bonus,
    defense,
    performance_time,
)
from mindfray.systems.supermen.reducing import Reduce, cost
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Split

PACE = 1.25
"""About how many hits a fighter lands in a Performance Time, which sets what a segment is worth."""
PACE_ON_A_BUDGET = 0.1
"""When every attack needs EP in hand, being quick gains next to no attacks."""
UNSEEN_DEFENSE = (0.7, 0.92, 0.98, 1.0)
"""A guess at how often an Attack of 0, 1, 2 or 3 beats a Defense that is yet to be chosen."""
UNSEEN_HITS = 0.8
"""A guess at the hits taken in a Performance Time, when the foe is not seen to be attacking."""
UNREAD_HITS = 0.25
"""A guess at how often an Attack that a glimpse leaves out is too good, and not too poor."""
MOST_HALVINGS = 4
"""Of the time that an action takes. More Speed than that is not worth its Q."""


class Glimpse(NamedTuple):
    """The attack that a foe has under way, if its Q is in plain view."""

    opponent: str = ""
    attack: int | None = None
    """None if it is too poor to need stopping, or too good to stop."""
    defense: int = 0
    segments: int = 0
    """Roughly how long it takes."""
    guard: int = 0
    """The Defense that powers give the foe against everybody."""


class Build(NamedTuple):
    """All that `smart` weighs of its own sheet. Fighters who are alike in it share their plans."""

    damage: int
    performance_time: int
    attack: int = 0


class Edge(NamedTuple):
    """What a power that Q could gain would add to one action."""

    attack: int = 0
    damage: float = 0
    defense: int = 0
    segments: int = 0
    soak: float = 0
    """The damage that it takes off each hit."""
    besides: float = 0
    """What else it is worth, less its cost."""


NO_EDGE = Edge()


class _Division(NamedTuple):
    """A split, and what its Q buys."""

    split: Split
    attack: int
    damage: int
    defense: int


def speeds(ask: Ask, most_halvings: int = MOST_HALVINGS) -> tuple[int, ...]:
    """The amounts of Q that are worth putting on Speed."""
    return tuple(halvings * ask.figures.q_to_halve_time for halvings in range(most_halvings + 1))


def q_to_parry(ask: Ask, foe: Glimpse, edge: Edge = NO_EDGE) -> int:
    """The Q that would leave the foe's Attack a point short, by Defense or else by reducing it."""
    if foe.attack is None or not hits(foe.attack, edge.defense):
        return 0
    to_spare = foe.attack - edge.defense
    if core_uses_allowed(ask):
        return int(ask.figures.q_to_defend * (to_spare + 1))
    return cost(ask, Reduce("attack", q_for_attack(ask, to_spare) + 1))


def q_for_attack(ask: Ask, attack: int) -> int:
    """The least Q that makes this Attack."""
    return max(0, ceil(attack / attack_bonus(ask, Split(attack=1))))


def hitting_hard(ask: Ask, q: int) -> int:
    """The least Q on Damage that does as much as all of this Q would."""
    return bisect_left(range(q), damage_bonus(ask, q), key=lambda less: damage_bonus(ask, less))


def best_division(ask: Ask, build: Build, q: int, foe: Glimpse, edge: Edge) -> tuple[float, Split]:
    """With its worth."""
    lead = build.attack + edge.attack - foe.guard
    attacks = frozenset(q_for_attack(ask, to_beat - lead) for to_beat in (0, 1, foe.defense))
    divisions = recalled(ask, _divisions, q, q_to_parry(ask, foe, edge), attacks)
    times = recalled(ask, _times_by_speed, max(1, build.performance_time + edge.segments))
    pace = PACE_ON_A_BUDGET if ask.rulings.tired == "stop" else PACE
    weighed = (
        (_worth(build, each, times[each.split.speed], pace, foe, edge), each.split)
        for each in divisions
    )
    return max(weighed, key=itemgetter(0))


def _times_by_speed(ask: Ask, before_speed: int) -> tuple[int, ...]:
    return tuple(performance_time(ask, before_speed, q) for q in range(max(speeds(ask)) + 1))


def _divisions(ask: Ask, q: int, to_parry: int, attacks: frozenset[int]) -> tuple[_Division, ...]:
    """The ways to divide this Q that are worth weighing."""
    parries = {0, to_parry}
    hastes: tuple[int, ...] = (0,)
    if core_uses_allowed(ask):
        parries.add(ask.figures.q_to_defend)
        hastes = speeds(ask)
    divisions = []
    for parry, speed, least_attack in product(parries, hastes, sorted({0, *attacks})):
        left = q - parry - speed - least_attack
        if left >= 0:
            damage = recalled(ask, hitting_hard, left)
            attack = least_attack + left - damage
            split = Split(attack=attack, damage=damage, defense=parry, speed=speed)
            bought = attack_bonus(ask, split), damage_bonus(ask, damage), defense(ask, split)
            divisions.append(_Division(split, *bought))
    return tuple(divisions)


def _worth(
    build: Build, bought: _Division, segments: int, pace: float, foe: Glimpse, edge: Edge
) -> float:
    """In points of damage, taking the foe to hit about as hard as the fighter does."""
    hits_forgone = pace * segments / build.performance_time
    attack = bought.attack + build.attack + edge.attack - foe.guard
    damage = build.damage + bought.damage + edge.damage
    dealt = _chance_to_hit(attack, segments, foe) * damage
    stopped = _chance_to_stop(bought.defense + edge.defense, segments, foe)
    spared = 0 if stopped or edge == NO_EDGE else _spared(build, segments, foe, edge)
    return dealt + build.damage * (stopped - hits_forgone) + spared + edge.besides


def _chance_to_hit(attack: int, segments: int, foe: Glimpse) -> float:
    """The quicker the attack, the likelier it is to meet the Defense that is now in view."""
    in_time = min(1, foe.segments / segments)
    return in_time * hits(attack, foe.defense) + (1 - in_time) * _beats_the_unseen(attack)


def _beats_the_unseen(attack: int) -> float:
    return UNSEEN_DEFENSE[min(attack, len(UNSEEN_DEFENSE) - 1)] if attack >= 0 else 0


def _chance_to_stop(defended: int, segments: int, foe: Glimpse) -> float:
    """A Defense stops the foe's attack only if it is still up when that lands."""
    if foe.attack is None or hits(foe.attack, defended):
        return 0
    return min(1, segments / foe.segments)


def _spared(build: Build, segments: int, foe: Glimpse, edge: Edge) -> float:
    """What a power soaks while it is held, and what its Defense may stop of an unseen attack."""
    soak = min(edge.soak, build.damage)
    if foe.segments:
        would_hit = UNREAD_HITS if foe.attack is None else 1
        return would_hit * soak * min(1, segments / foe.segments)
    stopped = build.damage * _beats_the_unseen(edge.defense - 1)
    return UNSEEN_HITS * max(soak, stopped) * segments / build.performance_time
