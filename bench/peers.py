"""The `plain` mindscape fight, written twice more, as a user of each peer library would.

Neither model uses anything of Mindfray's. Both read the fighters' tables from an encounter file.
"""

from functools import cache
from math import ceil
from typing import NamedTuple

import d20
import icepool

SPEED, ACTED, BOTCHED, LONGEST_WAIT = 4, 2, 2, 6
BOTCH = -1


class Mind(NamedTuple):
    side: str
    willpower: int
    join: int
    pool: int
    mdv: int


def minds(tables):
    def mind(table):
        focus = ceil(table.get(table.get("focus"), 0) / 2)
        dodge = (table["willpower"] + table["integrity"] + table["essence"]) // 2
        parry = ceil(
            (max(table["charisma"], table["manipulation"]) + table["presence"] + focus) / 2
        )
        pool = table["charisma"] + table["presence"] + focus
        return Mind(
            table["side"],
            table["willpower"],
            table["wits"] + table["awareness"],
            pool,
            max(dodge, parry),
        )

    return [mind(table) for table in tables]


def first_tick(best, own):
    return LONGEST_WAIT if own == BOTCH else min(LONGEST_WAIT, best - own)


def d20_fight(cast):
    """One fight, rolling with d20. Returns the winning side, or None for a draw."""

    def faces(dice):
        return [die.number for die in d20.roll(f"{dice}d10").expr.roll.keptset]

    def successes(dice):
        rolled = faces(dice)
        return sum((face >= 7) + (face == 10) for face in rolled) or (BOTCH if 1 in rolled else 0)

    joins = [successes(mind.join) for mind in cast]
    due = [first_tick(max(joins), own) for own in joins]
    willpower, penalty = [mind.willpower for mind in cast], [0] * len(cast)
    while True:
        standing = [seat for seat, left in enumerate(willpower) if left > 0]
        sides = {cast[seat].side for seat in standing}
        if len(sides) < 2:
            return next(iter(sides), None)
        tick = min(due[seat] for seat in standing)
        actors = [seat for seat in standing if due[seat] == tick]
        for seat in actors:
            penalty[seat] = 0
        exposed = []
        for seat in actors:
            target = next(other for other in standing if cast[other].side != cast[seat].side)
            result = successes(cast[seat].pool)
            margin = result - max(0, cast[target].mdv - penalty[target])
            if margin > 0:
                willpower[target] -= sum(face >= 7 for face in faces(margin)) // 2
            exposed.append(ACTED + BOTCHED * (result == BOTCH))
            due[seat] += SPEED
        for seat, amount in zip(actors, exposed, strict=True):
            penalty[seat] = amount


def icepool_dice():
    """Two functions that remember their dice: a pool's successes, and an attack's outcome."""
    die = icepool.d10.map(lambda face: icepool.Vector(((face >= 7) + (face == 10), int(face == 1))))
    hurts = icepool.d10.map(lambda face: int(face >= 7))

    @cache
    def successes(dice):
        return (dice @ die).map(lambda total: total[0] or (BOTCH if total[1] else 0), star=False)

    @cache
    def attack(pool, mdv):
        """The damage dealt, and the attacker's penalty."""

        def outcome(result):
            damage = (result - mdv) @ hurts // 2 if result > mdv else 0
            return icepool.tupleize(damage, ACTED + BOTCHED * (result == BOTCH))

        return successes(pool).map(outcome).simplify()

    return successes, attack


def icepool_duel(cast):
    """The exact chance that the first of two fighters wins, as a Markov chain in icepool."""
    successes, attack = icepool_dice()

    def settled(willpower, penalty, wait):
        if min(willpower) <= 0:
            return (int(willpower[0] > 0), int(willpower[1] > 0)), (0, 0), (0, 0)
        wait = tuple(each - min(wait) for each in wait)
        return (
            tuple(willpower),
            tuple(p if w else 0 for p, w in zip(penalty, wait, strict=True)),
            wait,
        )

    def tick(willpower, penalty, wait):
        if min(willpower) == 0:
            return willpower, penalty, wait

        def land(*blows):
            left = [willpower[0] - blows[1][0], willpower[1] - blows[0][0]]
            return settled(left, [blow[1] for blow in blows], [each or SPEED for each in wait])

        blows = [
            icepool.Die([(0, penalty[seat])])
            if wait[seat]
            else attack(cast[seat].pool, max(0, cast[1 - seat].mdv - penalty[1 - seat]))
            for seat in (0, 1)
        ]
        return icepool.map(land, *blows, star=False)

    def opening(*joins):
        return settled(
            [mind.willpower for mind in cast],
            (0, 0),
            [first_tick(max(joins), own) for own in joins],
        )

    start = icepool.map(opening, *(successes(mind.join) for mind in cast))
    return float(start.map(tick, star=True, repeat="inf").probability(((1, 0), (0, 0), (0, 0))))
