"""VERS. A state holds the fighters, whose turn it is, and how many attacks they have made in it.

A fighter is (Focus conditions by level, the level of their one Morale condition), or None once out.
"""

from collections import Counter, defaultdict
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
LEVELS = ("distracted", "flustered", "disoriented", "distraught")
BY_LEVEL = {"ndv": (0, 3, 6, 9), "slots": (2, 2, 1, 1), "penalty": (0, 1, 2, 0)}
ONS = ("self", "target")
FIGURES = {
    "dice": 3,
    "die_sides": 6,
    "simple_actions": 3,
    "distraught_actions": 1,
    "despair_levels": 1,
    "degrees_per_damage": 2,
    "untrained_penalty": 2,
}


def derived(tables):
    sheets = [defaultdict(int, fighter) for fighter in tables["fighter"]]
    return [
        {"discipline": s["resolve"] + s["composure"], "dodge": s["intuition"] + s["agility"]}
        for s in sheets
    ]


def bonuses(tables, fighter, on):
    """By total: what always-on powers and house rules add, for a fighter or for their foes."""
    powers = [each for each in fighter.get("powers", ()) if each.get("on", "self") == on]
    whom = ("all", fighter["name"], fighter["side"]) if on == "self" else ()
    rules = [each for each in tables.get("house_rule", ()) if each.get("who", "all") in whom]
    return sum_by_key(each["add"] for each in powers + rules)


def sum_by_key(tables):
    sums = Counter()
    for table in tables:
        sums.update(table)
    return sums


def odds(tables):
    rulings = RULINGS | tables.get("rulings", {})
    sheets = [defaultdict(int, fighter) for fighter in tables["fighter"]]
    discipline = [figures["discipline"] for figures in derived(tables)]
    own, on_foes = ([bonuses(tables, each, on) for each in tables["fighter"]] for on in ONS)
    speed = [sheet["intuition"] + own[seat]["initiative"] for seat, sheet in enumerate(sheets)]
    order = sorted(range(len(sheets)), key=lambda seat: -speed[seat])
    base = rulings["base_target"]
    figures = FIGURES | tables.get("figures", {})
    bands, slots, penalties = (
        [figures.get(f"{level}_{what}", value) for level, value in zip(LEVELS, usual, strict=True)]
        for what, usual in BY_LEVEL.items()
    )
    dice = even(map(sum, product(range(1, figures["die_sides"] + 1), repeat=figures["dice"])))

    @cache
    def attack(seat, target, penalty):
        """The level of condition given, counting from 0, or None."""
        sheet = sheets[seat]
        aim = (
            base
            + sheet["charisma"]
            + (sheet["deception"] or -figures["untrained_penalty"])
            - penalty
        )
        attacking = sum_by_key([own[seat], on_foes[target]])
        defending = sum_by_key([own[target], on_foes[seat]])
        aim += attacking["tn"]
        defence = discipline[target] + defending["discipline_defence"]
        against = {defence: 1}
        if rulings["opposed"]:
            against = merged(
                (max(0, base + defence + defending["defence_tn"] - roll), p)
                for roll, p in dice.items()
            )
        power = sheet["logic"] + sheet["deception"] * rulings["skill_adds_damage"]
        power -= sheets[target]["resolve"] * rulings["attribute_resists"]
        power += attacking["ndv"] - defending["focus_rv"]

        def level(degrees):
            ndv = power + degrees // figures["degrees_per_damage"]
            if degrees < 0 or ndv < bands[0]:
                return None
            if ndv == bands[3] and rulings["ndv_nine"] == "disoriented":
                return 2
            return max(i for i in range(4) if ndv >= bands[i])

        return merged(
            (level(aim - roll - d), p * q) for roll, p in dice.items() for d, q in against.items()
        )

    def suffer(fighter, level):
        if level is None:
            return fighter
        focus, morale = fighter
        room = next((i for i in range(level, 4) if focus[i] < slots[i]), None)
        if room is None or (room == 3 and rulings["out_at_level_four"]):
            return None
        return put(focus, room, focus[room] + 1), morale

    def act(state):
        fighters, turn, made = state
        if over := ending(sheets, fighters):
            yield over, 1
            return
        seat, next_turn = order[turn], (turn + 1) % len(order)
        if not fighters[seat]:
            yield (fighters, next_turn, 0), 1
            return
        focus, morale = fighters[seat]
        attacks = figures["distraught_actions" if focus[3] else "simple_actions"]
        is_last = rulings["attacks_per_turn"] == 1 or made + 1 == attacks
        then = (next_turn, 0) if is_last else (turn, made + 1)
        penalty = sum(count * each for count, each in zip(focus, penalties, strict=True))
        target = first_enemy(sheets, fighters, seat)
        levels = attack(seat, target, penalty + (0, *penalties)[morale])
        blows = [
            (put(fighters, target, suffer(fighters[target], level)), p)
            for level, p in levels.items()
        ]
        if not focus[3]:
            yield from (((after, *then), p) for after, p in blows)
            return
        to_act = (
            base + discipline[seat] + own[seat]["discipline_tn"] + on_foes[target]["discipline_tn"]
        )
        passes = sum(p for roll, p in dice.items() if made or roll <= to_act)
        fails = sum(p for roll, p in dice.items() if not made and roll > to_act)
        yield (put(fighters, seat, None), next_turn, 0), fails
        worse = morale + figures["despair_levels"]
        despairing = (focus, worse) if worse <= 4 else None
        yield from (((put(after, seat, despairing), *then), p * passes) for after, p in blows)

    return solve(sheets, {((((0, 0, 0, 0), 0),) * len(sheets), 0, 0): 1.0}, act)
