"""Men & Supermen. Plain fighters never buy Speed, so all roll together and all land together.

A state holds each fighter's (damage taken, EP), or None once out.
"""

from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from functools import cache
from math import ceil, floor, log2

from tests.models.chain import ending, first_enemy, merged, solve, together

RULINGS = {"q_uses": "core", "damage_q": "doubles", "tired": "penalty", "skin_temper": "formula"}
SPHERE = (1, 2, 3, 4, 5, 6, 7, 8, 10, 14, 18, 24, 32, 43, 57, 75, 100, 133)
DIE = merged(
    [*((face, 0.1) for face in range(2, 11)), *((1 - again, 0.01) for again in range(1, 11))]
)
TWO_DICE = merged((sum(dice), chance) for dice, chance in together([DIE, DIE]))
FIGURES = {
    "dp_per_newoen": 1,
    "newoen_per_vp": 3,
    "constitution_per_vp": 3,
    "learning_multiple": 2,
    "agility_per_pool": 10,
    "owner_pool": 1,
    "controller_pool": 1,
    "mass_divisor": 10,
    "charisma_per_damage": 4,
    "base_temper_row": 0,
    "temper_newoen": 20,
    "temper_charisma": 20,
    "charisma_per_row": 10,
    "roll_ep": 1,
    "damage_ep": 3,
    "tired_penalty": 2,
    "attack_per_q": 1,
    "damage_per_q": 1,
    "q_to_defend": 2,
}


def sphere(x):
    return bisect_right(SPHERE, x) if x > 0 else x


def doubles(x):
    """For 0, and for a quarter or more."""
    return floor(log2(x)) + 1 if x else 0


def figures(sheet, scene, book):
    charisma = (
        sheet.get("charisma")
        or sheet["active_charisma" if sheet.get("special") else "normal_charisma"]
    )
    learning, newoen = sheet["learning"], sheet["newoen"]
    at_home = sum(book[f"{role}_pool"] for role in ("owner", "controller") if sheet.get(role))
    a, b = book["newoen_per_vp"], book["constitution_per_vp"]
    worked_out = {
        "combat_roll": sphere(book["learning_multiple"] * learning),
        "pool": sheet["agility"] // book["agility_per_pool"]
        + at_home * (scene.get("mode") != "astral"),
        "mind_dp": newoen * book["dp_per_newoen"],
        "mental_vp": learning + charisma + (b * newoen + a * sheet["constitution"]) // (a * b),
        "physical_vp": sheet["agility"] + sheet["strength"] + (learning + newoen) // 3,
        "base_damage": doubles(sheet["mass"] / book["mass_divisor"])
        + charisma // book["charisma_per_damage"],
        "skin_temper_row": book["base_temper_row"]
        + max(0, newoen - book["temper_newoen"])
        + ceil(max(0, charisma - book["temper_charisma"]) / book["charisma_per_row"]),
    }
    return {key: sheet.get(key, value) for key, value in worked_out.items()}


def derived(tables):
    book = FIGURES | tables.get("figures", {})
    return [figures(fighter, tables.get("scene", {}), book) for fighter in tables["fighter"]]


def bonuses(tables):
    """For each fighter, what is added to each total: by their own gifts, and by a foe's."""

    def of(sheet, on):
        powers = [each for each in sheet.get("powers", ()) if each.get("on", "self") == on]
        whom = ("all", sheet["name"], sheet["side"])
        rules = [each for each in tables.get("house_rule", ()) if each["who"] in whom]
        added = Counter()
        for each in powers + rules * (on == "self"):
            added.update(each["add"])
        return added

    return [[of(sheet, on) for sheet in tables["fighter"]] for on in ("self", "target")]


def divide(q, rulings, book):
    """(Attack, damage bonus, Defense)."""
    if q < 0:
        return -ceil(-q / 3), -((1 - q) // 3), -(-q // 3 // book["q_to_defend"])
    k = q // 3
    guard = k if rulings["q_uses"] == "core" else 0
    bonus = doubles(k) if rulings["damage_q"] == "doubles" else k
    attack = q - k - guard
    return attack * book["attack_per_q"], bonus * book["damage_per_q"], guard // book["q_to_defend"]


def odds(tables):
    rulings = RULINGS | tables.get("rulings", {})
    book = FIGURES | tables.get("figures", {})
    cost = book["roll_ep"] + book["damage_ep"]
    sheets = tables["fighter"]
    known = derived(tables)

    own, inflicted = bonuses(tables)

    def added(total, whose, other):
        return own[whose][total] + inflicted[other][total]

    @cache
    def tempered(damage, seat, target):
        damage = max(0, damage + added("mental_damage", seat, target))
        damage += added("damage_felt", target, seat)
        row = max(0, known[target]["skin_temper_row"] + added("skin_temper_row", target, seat))
        table = rulings["skin_temper"]
        divisor = (
            1 + Fraction(row, 5)
            if table == "formula" or not row
            else Fraction(str(table[str(row)]))
        )
        return floor(max(0, damage) / divisor + Fraction(1, 2))

    def splits(seat, ep, target):
        """Outcomes are (opponent, Attack, damage bonus, Defense)."""
        if ep is None or (rulings["tired"] == "stop" and ep < cost):
            return {(None, 0, 0, 0): 1}
        pool = known[seat]["pool"] - book["tired_penalty"] * (
            rulings["tired"] == "penalty" and ep <= 0
        )
        aim = known[seat]["combat_roll"] + sphere(pool + own[seat]["combat_pool"]) + own[seat]["q"]
        return merged(
            ((target, *divide(aim - total, rulings, book)), p) for total, p in TWO_DICE.items()
        )

    @cache
    def volley(eps):
        """The damage to each fighter, given the EP of those who stand."""
        standing = [ep is not None for ep in eps]
        rolls = [
            splits(seat, ep, first_enemy(sheets, standing, seat)) for seat, ep in enumerate(eps)
        ]
        outcomes = []
        for rolled, chance in together(rolls):
            harm = [0] * len(sheets)
            for seat, (target, attack, bonus, _) in enumerate(rolled):
                if target is not None:
                    faces, _, _, defense = rolled[target]
                    defense = defense if faces == seat else min(0, defense)
                    defense += added("defense", target, seat)
                    if attack + added("attack", seat, target) >= defense:
                        harm[target] += tempered(known[seat]["base_damage"] + bonus, seat, target)
            outcomes.append((tuple(harm), chance))
        return merged(outcomes)

    def after(figures, fighter, damage):
        if not fighter or fighter[0] + damage > figures["mental_vp"] + figures["mind_dp"]:
            return None
        return fighter[0] + damage, max(0, fighter[1] - cost)

    def exchange(state):
        for harm, chance in volley(
            tuple(fighter and min(fighter[1], cost or 1) for fighter in state)
        ).items():
            now = tuple(map(after, known, state, harm))
            yield ending(sheets, now) or now, chance

    start = tuple(
        (0, sheet.get("endurance", 2 * sheet["constitution"] + sheet["agility"]))
        for sheet in sheets
    )
    return solve(sheets, {start: 1.0}, exchange)
