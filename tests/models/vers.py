"""VERS. A state holds the fighters, whose turn it is, and how many attacks they have made in it.

A fighter is (Focus conditions by level, the level of their one Morale condition), or None once out.
"""

from collections import defaultdict
from functools import cache
from itertools import product

from tests.models.chain import ending, even, first_enemy, merged, put, solve

RULINGS = {
    "base_target": 10,
    "attacks_per_turn": 3,
    "opposed": False,
    "skill_adds_damage": False,
    "attribute_resists": True,
    "ndv_nine": "distraught",
    "out_at_level_four": False,
}
THREE_DICE = even(map(sum, product(range(1, 7), repeat=3)))
SLOTS = (2, 2, 1, 1)
MORALE_PENALTY = (0, 0, 1, 2, 0)


def derived(tables):
    sheets = [defaultdict(int, fighter) for fighter in tables["fighter"]]
    return [
        {"discipline": s["resolve"] + s["composure"], "dodge": s["intuition"] + s["agility"]}
        for s in sheets
    ]


def odds(tables):
    rulings = RULINGS | tables.get("rulings", {})
    sheets = [defaultdict(int, fighter) for fighter in tables["fighter"]]
    discipline = [figures["discipline"] for figures in derived(tables)]
    order = sorted(range(len(sheets)), key=lambda seat: -sheets[seat]["intuition"])
    base = rulings["base_target"]

    @cache
    def attack(seat, target, penalty):
        """The level of condition given, counting from 0, or None."""
        sheet = sheets[seat]
        aim = base + sheet["charisma"] + (sheet["deception"] or -2) - penalty
        against = {discipline[target]: 1}
        if rulings["opposed"]:
            against = merged(
                (max(0, base + discipline[target] - roll), p) for roll, p in THREE_DICE.items()
            )
        power = sheet["logic"] + sheet["deception"] * rulings["skill_adds_damage"]
        power -= sheets[target]["resolve"] * rulings["attribute_resists"]

        def level(degrees):
            ndv = power + degrees // 2
            if degrees < 0 or ndv < 0:
                return None
            return 2 if ndv == 9 and rulings["ndv_nine"] == "disoriented" else min(3, ndv // 3)

        return merged(
            (level(aim - roll - d), p * q)
            for roll, p in THREE_DICE.items()
            for d, q in against.items()
        )

    def suffer(fighter, level):
        if level is None:
            return fighter
        focus, morale = fighter
        room = next((i for i in range(level, 4) if focus[i] < SLOTS[i]), None)
        if room is None or (room == 3 and rulings["out_at_level_four"]):
            return None
        return put(focus, room, focus[room] + 1), morale

    def act(state):
        fighters, turn, made = state
        if over := ending(sheets, fighters):
            yield over, 1
            return
        seat, next_turn = order[turn], (turn + 1) % len(order)
        if not fighters[seat] or made == rulings["attacks_per_turn"]:
            yield (fighters, next_turn, 0), 1
            return
        focus, morale = fighters[seat]
        target = first_enemy(sheets, fighters, seat)
        levels = attack(seat, target, focus[1] + 2 * focus[2] + MORALE_PENALTY[morale])
        blows = [
            (put(fighters, target, suffer(fighters[target], level)), p)
            for level, p in levels.items()
        ]
        if not focus[3]:
            yield from (((after, turn, made + 1), p) for after, p in blows)
            return
        passes = sum(p for roll, p in THREE_DICE.items() if roll <= base + discipline[seat])
        fails = sum(p for roll, p in THREE_DICE.items() if roll > base + discipline[seat])
        yield (put(fighters, seat, None), next_turn, 0), fails
        despairing = (focus, morale + 1) if morale < 4 else None
        yield from (
            ((put(after, seat, despairing), next_turn, 0), p * passes) for after, p in blows
        )

    return solve(sheets, {((((0, 0, 0, 0), 0),) * len(sheets), 0, 0): 1.0}, act)
