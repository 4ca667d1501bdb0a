"""Dream combat. A state holds each fighter's damage, and who is still to act this turn."""

from collections import Counter
from functools import cache
from itertools import permutations

from tests.models.chain import ending, even, first_enemy, merged, put, solve, together
from tests.models.exalted import VIRTUES, filled, successes

RULINGS = {
    "willpower": "both",
    "minimum_damage": "one",
    "first_success_counts": True,
    "soak": "conviction",
    "novice_penalty_on_bare_charisma": False,
    "bare_weapon_damage": True,
}
NUMBERS = {
    "novice_penalty": 2,
    "hurt_at": 5,
    "hurt_penalty": 1,
    "wounded_at": 3,
    "wounded_penalty": 2,
    "crippled_at": 1,
    "crippled_penalty": 4,
    "unskilled_penalty": 2,
    "initiative_die": 10,
}
COMBAT_ABILITIES = ("archery", "brawl", "martial_arts", "melee", "thrown")
FIGURES = ("speed", "accuracy", "damage", "defence")
WEAPONS = {
    "fist": (0, 0, 0, 0),
    "kick": (-3, -1, 2, -1),
    "knife": (3, 0, 1, -2),
    "short sword": (0, 1, 2, 1),
    "straight sword": (0, 1, 3, 1),
    "spear": (3, 1, 3, 0),
    "great sword": (0, 2, 6, -1),
    "daiklave": (3, 2, 5, 2),
}


def weapon_of(sheet, rulings):
    """With no Ability to wield it, only a weapon's damage can count."""
    weapon = sheet["weapon"] or {}
    if isinstance(weapon, str):
        weapon = dict(zip(FIGURES, WEAPONS[weapon], strict=True))
    if sheet["ability"]:
        return Counter(weapon)
    return Counter(damage=weapon.get("damage", 0) * rulings["bare_weapon_damage"])


def rules_of(tables):
    return RULINGS | NUMBERS | tables.get("rulings", {}) | tables.get("figures", {})


def figures(sheet, rulings):
    unskilled = -rulings["unskilled_penalty"]
    weapon, ability = weapon_of(sheet, rulings), sheet["ability"]
    skill = (sheet[ability] or unskilled) if ability else 0
    parry = skill if ability else max(sheet[each] for each in COMBAT_ABILITIES)
    green = sheet["novice"] and bool(ability or rulings["novice_penalty_on_bare_charisma"])
    novice = green * rulings["novice_penalty"]
    return {
        "initiative": sheet["wits"] + sheet["charisma"] + weapon["speed"],
        "attack_pool": max(0, sheet["charisma"] + skill + weapon["accuracy"] - novice),
        "base_damage": sheet["valor"] + weapon["damage"],
        "parry_pool": max(0, sheet["charisma"] + parry + weapon["defence"]),
        "dodge_pool": max(0, sheet["charisma"] + (sheet["dodge"] or unskilled)),
    }


def derived(tables):
    return [figures(filled(fighter), rules_of(tables)) for fighter in tables["fighter"]]


def wound_penalty(sheet, damage, rulings):
    left = sheet["willpower"] - damage
    table = {
        health: rulings[f"{band}_penalty"]
        for band in ("hurt", "wounded", "crippled")
        for health in range(rulings[f"{band}_at"] + 1)
    }
    return table.get(left, 0) if damage else 0


def odds(tables):
    rulings = rules_of(tables)
    sheets = [filled(fighter) for fighter in tables["fighter"]]
    known = derived(tables)
    health = [
        s["current_willpower" if rulings["willpower"] == "single" else "willpower"] for s in sheets
    ]

    @cache
    def orders(seats):
        found = []
        for dice, chance in together([even(range(1, rulings["initiative_die"] + 1))] * len(seats)):
            rank = {
                seat: (
                    die + known[seat]["initiative"],
                    sheets[seat]["wits"] + sheets[seat]["charisma"],
                )
                for seat, die in zip(seats, dice, strict=True)
            }
            draws = even(
                tuple(sorted(drawn, key=rank.get, reverse=True)) for drawn in permutations(seats)
            )
            found += [(order, chance * share) for order, share in draws.items()]
        return merged(found)

    @cache
    def attack(seat, target, penalty):
        sheet, victim = sheets[seat], sheets[target]
        soak = (
            max(victim[virtue] for virtue in VIRTUES)
            if rulings["soak"] == "best"
            else victim["conviction"]
        )
        least = {"one": 1, "none": 0, "essence": sheet["essence"]}[rulings["minimum_damage"]]
        outcomes = []
        for count, p in successes(
            known[seat]["attack_pool"] - penalty, sheet["kind"] != "extra"
        ).items():
            extra = count if rulings["first_success_counts"] else count - 1
            dice = max(least, known[seat]["base_damage"] + extra - soak) if count else 0
            outcomes += [(damage, p * q) for damage, q in successes(dice, False).items()]
        return merged(outcomes)

    def act(state):
        taken, waiting = state
        standing = [lost < most for lost, most in zip(taken, health, strict=True)]
        if over := ending(sheets, standing):
            return [(over, 1)]
        if not waiting:
            seats = tuple(seat for seat, stands in enumerate(standing) if stands)
            return [((taken, order), chance) for order, chance in orders(seats).items()]
        seat, rest = waiting[0], waiting[1:]
        if not standing[seat]:
            return [((taken, rest), 1)]
        target = first_enemy(sheets, standing, seat)
        return [
            ((put(taken, target, min(health[target], taken[target] + damage)), rest), chance)
            for damage, chance in attack(
                seat, target, wound_penalty(sheets[seat], taken[seat], rulings)
            ).items()
        ]

    return solve(sheets, {((0,) * len(sheets), ()): 1.0}, act)
