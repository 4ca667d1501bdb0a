"""How fighters divide their Q when nobody steers them. Nothing here is a rule."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import NamedTuple

from mindfray.core import Moves, Tactic, recalled
from mindfray.systems.supermen.damage import hits
from mindfray.systems.supermen.endurance import attack_ep, can_pay
from mindfray.systems.supermen.profile import profile
from mindfray.systems.supermen.quality import (
    Attack,
    attack_bonus,
    core_uses_allowed,
    damage_bonus,
    defense,
    performance_time,
)
from mindfray.systems.supermen.reducing import Reduce, cost
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, Split, vp_and_dp
from mindfray.systems.supermen.timing import Pass

PACE = 1.25
"""About how many hits a fighter lands in a Performance Time, which sets what a segment is worth."""
PACE_ON_A_BUDGET = 0.1
"""When every attack needs EP in hand, being quick gains next to no attacks."""
UNSEEN_DEFENSE = (0.7, 0.92, 0.98, 1.0)
"""A guess at how often an Attack of 0, 1, 2 or 3 beats a Defense that is yet to be chosen."""
MOST_HALVINGS = 4
"""Of the time that an action takes. More Speed than that is not worth its Q."""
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
    rough_speed = _most_of(_speeds(ask, 2), split.speed)
    attack = attack_bonus(ask, split)
    return Glimpse(
        opponent=foe.opponent,
        attack=attack if 0 <= attack <= WITHIN_REACH else None,
        defense=max(0, min(defense(ask, split), WITHIN_REACH + 1)),
        segments=performance_time(ask, profile(ask, foe.sheet).performance_time, rough_speed),
    )


def vigour(ask: Ask, fighter: Fighter) -> float:
    return 1 + vp_and_dp(ask, fighter)


def threat(ask: Ask, fighter: Fighter) -> float:
    own = profile(ask, fighter.sheet)
    return max(1, own.base_damage) * max(1, own.combat_roll)


def plain(ask: Ask, fighter: Fighter, foe: Glimpse) -> Moves:
    """A third of the Q on Damage, a third on Defense, and the rest on Attack."""
    if not can_pay(ask, fighter, attack_ep(ask)):
        return (Pass(),)
    third = fighter.spare_q // 3
    return (Attack(damage=third, defense=third if core_uses_allowed(ask) else 0),)


def menu(ask: Ask, fighter: Fighter, foe: Glimpse) -> Iterator[Moves]:
    yield plain(ask, fighter, foe)
    if not can_pay(ask, fighter, attack_ep(ask)):
        return
    q = fighter.spare_q
    yield (Attack(damage=_hitting_hard(ask, q)),)
    parry = _q_to_parry(ask, _facing(fighter, foe))
    if 0 < parry <= q:
        yield _parrying(ask, parry, Attack(damage=_hitting_hard(ask, q - parry)))
    if core_uses_allowed(ask):
        yield (Attack(speed=_most_of(_speeds(ask), q)),)
        yield (Attack(defense=q - q % ask.figures.q_to_defend),)
    yield (Attack(),)


def smart(ask: Ask, fighter: Fighter, foe: Glimpse) -> Moves:
    """Take the division that best trades damage dealt and damage stopped against time."""
    if not (fighter.spare_q and can_pay(ask, fighter, attack_ep(ask))):
        return plain(ask, fighter, foe)
    own = profile(ask, fighter.sheet)
    build = Build(max(1, own.base_damage), own.performance_time)
    best = recalled(ask, _best_division, build, fighter.spare_q, _facing(fighter, foe))
    return _parrying(ask, best.defense, Attack(damage=best.damage, speed=best.speed))


def _facing(fighter: Fighter, foe: Glimpse) -> Glimpse:
    """A foe's Attack and Defense matter only to their opponent, whose name can then go."""
    return foe._replace(opponent="") if foe.opponent == fighter.name else NOTHING_SEEN


def _speeds(ask: Ask, most_halvings: int = MOST_HALVINGS) -> tuple[int, ...]:
    """The amounts of Q that are worth putting on Speed."""
    return tuple(halvings * ask.figures.q_to_halve_time for halvings in range(most_halvings + 1))


def _most_of(amounts: tuple[int, ...], q: int) -> int:
    """The greatest of these amounts that the Q can pay for."""
    return max((amount for amount in amounts if amount <= q), default=0)


def _q_to_parry(ask: Ask, foe: Glimpse) -> int:
    """The Q that would leave the foe's Attack a point short, by Defense or else by reducing it."""
    if foe.attack is None:
        return 0
    if core_uses_allowed(ask):
        return int(ask.figures.q_to_defend * (foe.attack + 1))
    return cost(ask, Reduce("attack", _q_for_attack(ask, foe.attack) + 1))


def _q_for_attack(ask: Ask, attack: int) -> int:
    """The least Q that makes this Attack."""
    return ceil(attack / attack_bonus(ask, Split(attack=1)))


def _parrying(ask: Ask, q: int, move: Attack) -> Moves:
    """An attack, with this much Q put towards not being hit."""
    if core_uses_allowed(ask):
        return (move._replace(defense=q),)
    return (Reduce("attack", q // ask.figures.q_to_reduce), move) if q else (move,)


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
        parries.add(ask.figures.q_to_defend)
        speeds = _speeds(ask)
    divisions = []
    attacks = {0, 1, _q_for_attack(ask, defense_to_beat)}
    for parry, speed, least_attack in product(parries, speeds, attacks):
        left = q - parry - speed - least_attack
        if left >= 0:
            damage = recalled(ask, _hitting_hard, left)
            attack = least_attack + left - damage
            divisions.append(Split(attack=attack, damage=damage, defense=parry, speed=speed))
    return tuple(divisions)


def _worth(ask: Ask, build: Build, split: Split, foe: Glimpse) -> float:
    """In points of damage, taking the foe to hit about as hard as the fighter does."""
    segments = performance_time(ask, build.performance_time, split.speed)
    pace = PACE_ON_A_BUDGET if ask.rulings.tired == "stop" else PACE
    hits_forgone = pace * segments / build.performance_time
    dealt = _chance_to_hit(ask, split, segments, foe) * (
        build.damage + damage_bonus(ask, split.damage)
    )
    return dealt + build.damage * (_chance_to_stop(ask, split, segments, foe) - hits_forgone)


def _chance_to_hit(ask: Ask, split: Split, segments: int, foe: Glimpse) -> float:
    """The quicker the attack, the likelier it is to meet the Defense that is now in view."""
    in_time = min(1, foe.segments / segments)
    attack = attack_bonus(ask, split)
    against_unseen = UNSEEN_DEFENSE[min(attack, len(UNSEEN_DEFENSE) - 1)]
    return in_time * hits(attack, foe.defense) + (1 - in_time) * against_unseen


def _chance_to_stop(ask: Ask, split: Split, segments: int, foe: Glimpse) -> float:
    """A Defense stops the foe's attack only if it is still up when that lands."""
    if foe.attack is None or hits(foe.attack, defense(ask, split)):
        return 0
    return min(1, segments / foe.segments)


TACTICS = {"plain": Tactic(plain), "smart": Tactic(smart, targeting="best")}
