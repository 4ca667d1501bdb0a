"""Dream combat. A state holds each fighter's damage, and who is still to act this turn."""

from collections import Counter
from functools import cache
from itertools import permutations

from tests.models.chain import ending, even, first_enemy, merged, put, solve, together
from tests.models.exalted import VIRTUES, action_roll, filled, successes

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


def attack_dice(sheet, rulings):
    """It may be below 0, which a bonus must first make good."""
    ability = sheet["ability"]
    skill = (sheet[ability] or -rulings["unskilled_penalty"]) if ability else 0
    green = sheet["novice"] and bool(ability or rulings["novice_penalty_on_bare_charisma"])
    novice = green * rulings["novice_penalty"]
    return sheet["charisma"] + skill + weapon_of(sheet, rulings)["accuracy"] - novice


def figures(sheet, rulings):
    unskilled = -rulings["unskilled_penalty"]
    weapon, ability = weapon_of(sheet, rulings), sheet["ability"]
    parry = (
        (sheet[ability] or unskilled) if ability else max(sheet[each] for each in COMBAT_ABILITIES)
    )
    return {
        "initiative": sheet["wits"] + sheet["charisma"] + weapon["speed"],
        "attack_pool": max(0, attack_dice(sheet, rulings)),
        "base_damage": sheet["valor"] + weapon["damage"],
        "parry_pool": max(0, sheet["charisma"] + parry + weapon["defence"]),
        "dodge_pool": max(0, sheet["charisma"] + (sheet["dodge"] or unskilled)),
    }


def derived(tables):
    return [figures(filled(fighter), rules_of(tables)) for fighter in tables["fighter"]]


def bonuses(tables, fighter, on="self"):
    """What a fighter's always-on powers, and the house rules that cover them, add."""
    sources = [each for each in fighter.get("powers", ()) if each.get("on", "self") == on]
    if on == "self":
        covered = ("all", fighter["name"], fighter["side"])
        sources += [each for each in tables.get("house_rule", ()) if each["who"] in covered]
    added = Counter()
    for source in sources:
        added.update(source["add"])
    return added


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
    own = [bonuses(tables, fighter) for fighter in tables["fighter"]]
    on_foes = [bonuses(tables, fighter, "target") for fighter in tables["fighter"]]
    health = [
        s["current_willpower" if rulings["willpower"] == "single" else "willpower"] for s in sheets
    ]

    @cache
    def orders(seats):
        found = []
        for dice, chance in together([even(range(1, rulings["initiative_die"] + 1))] * len(seats)):
            rank = {
                seat: (
                    die + known[seat]["initiative"] + own[seat]["initiative_bonus"],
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
        mine, theirs = Counter(own[seat]), Counter(own[target])
        mine.update(on_foes[target])
        theirs.update(on_foes[seat])
        soak = max(0, soak + theirs["soak_dice"])
        pool = attack_dice(sheet, rulings) - penalty + mine["pool"]
        outcomes = []
        for (rolled, botched), p in action_roll(pool, sheet["kind"] != "extra").items():
            count = rolled + mine["attack_successes"]
            if botched or count <= 0:
                outcomes.append((0, p))
                continue
            extra = count if rulings["first_success_counts"] else count - 1
            dice = max(least, known[seat]["base_damage"] + extra - soak + mine["damage_dice"])
            for damage, q in successes(dice, False).items():
                dealt = max(0, damage + mine["damage_dealt"])
                outcomes.append((max(0, dealt + theirs["damage_taken"]), p * q))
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
