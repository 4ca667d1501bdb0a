"""The Roleplayer Guild system. A state holds the order, whose turn it is, and the fighters.

A fighter is (Endurance, the odd damage carried, actions this round), or None once out.
"""

from fractions import Fraction
from functools import cache, partial

from tests.models.chain import ending, even, first_enemy, merged, put, solve, together

RULINGS = {
    "stat_dice": "spread",
    "rushing": "example",
    "lone_action_costs": True,
    "odd_damage": "carry",
    "spells_are_actions": False,
    "defending_costs": True,
}
FIGURES = {
    "percent_per_point": 10,
    "accuracy_die": 10,
    "damage_per_endurance": 2,
    "undefended_multiplier": 2,
    "slow_dodge": 3,
    "actions_before_rushing": 2,
    "action_cost": 1,
    "stat_die": 10,
}
SHEET = {
    "dexterity": 4,
    "intelligence": 4,
    "damage": 4,
    "defence": 4,
    "endurance": 20,
}


def in_force(tables):
    """The switches and the figures, in one table."""
    return RULINGS | FIGURES | tables.get("rulings", {}) | tables.get("figures", {})


def stat(bonus, rulings):
    bonus = max(0, bonus)
    top = rulings["stat_die"] + (0 if rulings["stat_dice"] == "spread" else bonus)
    return even(range(bonus + 1, max(bonus + 1, top) + 1))


def accuracy(bonus, rulings):
    sides, point = rulings["accuracy_die"], Fraction(rulings["percent_per_point"], 100)
    faces = [Fraction(face, sides) for face in range(1, sides + 1)]
    return even(face <= roll * point for roll in stat(bonus, rulings) for face in faces)


def derived(tables):
    rulings = in_force(tables)
    return [
        {"hit_chance": accuracy((SHEET | f)["dexterity"], rulings)[True]} for f in tables["fighter"]
    ]


def added(tables, total, own, foe=None, verb=None):
    """What house rules and always-on powers, one's own and the foe's, add to a total."""
    whom = ("all", own["name"], own["side"])
    sources = [rule for rule in tables.get("house_rule", []) if rule.get("who", "all") in whom]
    for sheet, on in ((own, "self"), (foe or {}, "target")):
        powers = [power for power in sheet.get("powers", []) if power.get("on", "self") == on]
        sources += [power for power in powers if verb in power.get("verbs", [verb])]
    return sum(source["add"].get(total, 0) for source in sources)


def odds(tables):
    rulings = in_force(tables)
    sheets = [SHEET | fighter for fighter in tables["fighter"]]
    quickness = [sheet.get("speed", sheet["dexterity"]) for sheet in sheets]
    speeds = [
        stat(bonus + added(tables, "initiative_bonus", sheet), rulings)
        for bonus, sheet in zip(quickness, sheets, strict=True)
    ]

    @cache
    def orders(seats):
        """Those who tie roll again, so a roll on which all tie counts for nothing."""
        telling = [
            (rolls, p)
            for rolls, p in together([speeds[seat] for seat in seats])
            if len(set(rolls)) > 1
        ]
        if not telling:
            return {seats: 1}
        total, found = sum(p for _, p in telling), []
        for rolls, p in telling:
            ties = [
                tuple(seat for seat, roll in zip(seats, rolls, strict=True) if roll == speed)
                for speed in sorted(set(rolls), reverse=True)
            ]
            found += [(sum(parts, ()), p * q / total) for parts, q in together(map(orders, ties))]
        return merged(found)

    def cost(seat, actions):
        if actions == 0 or (actions == 1 and not rulings["lone_action_costs"]):
            return 0
        rushed = max(0, actions - sheets[seat].get("allowance", rulings["actions_before_rushing"]))
        return rulings["action_cost"] + rushed * (2 if rulings["rushing"] == "example" else 1)

    def pay(fighters, seat):
        """The fighters after one more action, or None if it can't be paid for."""
        endurance, carry, actions = fighters[seat]
        left = endurance - cost(seat, actions + 1) + cost(seat, actions)
        return put(fighters, seat, (left, carry, actions + 1)) if left >= 1 else None

    @cache
    def attack(seat, target, how):
        sheet, victim = sheets[seat], sheets[target]
        aim, power, guard = sheet["dexterity"], sheet["damage"], victim["defence"]
        if how == "spell":
            aim, power, guard = sheet["intelligence"], sheet["intelligence"], victim["intelligence"]
        verb = "cast" if how == "spell" else "attack"
        mine = partial(added, tables, own=sheet, foe=victim, verb=verb)
        theirs = partial(added, tables, own=victim, foe=sheet, verb=verb)
        aim, power = aim + mine("accuracy_bonus"), power + mine("damage_bonus")
        guard = max(0, guard + theirs("defence_bonus"))
        undefended, slow = rulings["undefended_multiplier"], rulings["slow_dodge"]
        times = {undefended: 1}
        if how == "dodged":
            bonuses = (
                quickness[target] + theirs("dodge_bonus"),
                quickness[seat] + mine("speed_bonus"),
            )
            races = together([stat(bonus, rulings) for bonus in bonuses])
            times = merged(
                (0 if dodge > blow else undefended if dodge <= slow else 1, p)
                for (dodge, blow), p in races
            )
        rolls = together([accuracy(aim, rulings), times, stat(power, rulings)])
        extra, felt = mine("net_damage"), theirs("damage_taken")
        return merged(
            (max(0, factor * max(0, raw - guard + extra) + felt) if hits and factor else 0, p)
            for (hits, factor, raw), p in rolls
        )

    def suffer(fighter, damage):
        endurance, carry, actions = fighter
        loss, carry = divmod(carry + damage, rulings["damage_per_endurance"])
        return (
            (endurance - loss, carry * (rulings["odd_damage"] == "carry"), actions)
            if loss < endurance
            else None
        )

    def act(state):
        order, turn, fighters = state
        if over := ending(sheets, fighters):
            return [(over, 1)]
        if turn == len(order):
            return [((order, 0, tuple(f and (f[0], f[1], 0) for f in fighters)), 1)]
        seat = order[turn]
        paid = fighters[seat] and pay(fighters, seat)
        if not fighters[seat] or (not paid and rulings["spells_are_actions"]):
            return [((order, turn + 1, fighters), 1)]
        target, how = first_enemy(sheets, fighters, seat), "spell"
        if paid:
            dodging = pay(paid, target) if rulings["defending_costs"] else paid
            fighters, how = (dodging, "dodged") if dodging else (paid, "unopposed")
        return [
            ((order, turn + 1, put(fighters, target, suffer(fighters[target], damage))), chance)
            for damage, chance in attack(seat, target, how).items()
        ]

    fresh = tuple((sheet["endurance"], 0, 0) for sheet in sheets)
    return solve(
        sheets,
        {(order, 0, fresh): p for order, p in orders(tuple(range(len(sheets)))).items()},
        act,
    )
