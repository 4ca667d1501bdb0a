"""Mindscape combat.

A state holds each fighter's (Willpower, ticks to wait, MDV penalty), or None once they are out.
"""

from collections import Counter
from functools import cache

from tests.models.chain import ending, first_enemy, merged, solve, together
from tests.models.exalted import action_roll, filled, successes

RULINGS = {
    "damage_tens_double": False,
    "damage": "rolled",
    "attack_mdv_penalty": 2,
    "parry_rounding": "up",
    "parry_focus": "before_halving",
    "appearance": False,
}
FIGURES = {
    "successes_per_point": 2,
    "direct_speed": 4,
    "focus_divisor": 2,
    "latest_start": 6,
    "botch_penalty": 2,
    "unskilled_penalty": 2,
    "most_appearance": 3,
}
DEFENDERS_TOTALS = ("mdv", "dodge_mdv", "parry_mdv", "soak", "damage_taken")


def in_force(tables):
    return RULINGS | FIGURES | tables.get("rulings", {}) | tables.get("figures", {})


def added(tables, fighter, on="self"):
    """What always-on powers and house rules add, by total."""
    sources = [each for each in fighter.get("powers", ()) if each.get("on", "self") == on]
    if on == "self":
        whom = ("all", fighter["name"], fighter["side"])
        sources += [each for each in tables.get("house_rule", ()) if each.get("who", "all") in whom]
    bonuses = Counter()
    for source in sources:
        bonuses.update(source["add"])
    return bonuses


def added_to_an_attack(tables, attacker, target):
    """Each total has its owner's bonuses, and those that the other fighter puts on a target."""

    def bonus(total):
        owner, other = (target, attacker) if total in DEFENDERS_TOTALS else (attacker, target)
        return added(tables, owner)[total] + added(tables, other, "target")[total]

    return bonus


def figures(sheet, rulings):
    focus = -(-sheet[sheet["focus"]] // rulings["focus_divisor"]) if sheet["focus"] else 0
    parry = max(sheet["charisma"], sheet["manipulation"])
    parry += max(sheet["presence"], sheet["performance"], sheet["investigation"])
    parry += rulings["parry_rounding"] == "up"
    return {
        "dodge_mdv": (sheet["willpower"] + sheet["integrity"] + sheet["essence"]) // 2,
        "parry_mdv": (parry + focus) // 2
        if rulings["parry_focus"] == "before_halving"
        else parry // 2 + focus,
        "focus": focus,
    }


def derived(tables):
    return [figures(filled(fighter), in_force(tables)) for fighter in tables["fighter"]]


def roll(sheet, attribute, ability, rulings, focus=0, bonus=0):
    """Essence gives its least pool before any power adds or takes away."""
    unmodified = sheet[attribute] + sheet[ability]
    unskilled = sheet[ability] == 0 and sheet["kind"] in ("spirit", "mortal", "extra")
    dice = unmodified + focus - rulings["unskilled_penalty"] * unskilled
    if sheet["essence"] >= 2:
        dice = max(dice, min(sheet["essence"], unmodified))
    return action_roll(dice + bonus, sheet["kind"] != "extra")


def odds(tables):
    rulings = in_force(tables)
    fighters = tables["fighter"]
    sheets = [filled(fighter) for fighter in fighters]
    known = derived(tables)
    own = [added(tables, fighter) for fighter in fighters]

    def join_battle():
        pools = [
            roll(sheet, "wits", "awareness", rulings, bonus=bonuses["join_battle"])
            for sheet, bonuses in zip(sheets, own, strict=True)
        ]
        latest = rulings["latest_start"]
        for rolls, chance in together(pools):
            best = max(count for count, _ in rolls)
            waits = [latest if botched else min(latest, best - count) for count, botched in rolls]
            yield (
                tuple((s["current_willpower"], w, 0) for s, w in zip(sheets, waits, strict=True)),
                chance,
            )

    @cache
    def attack(seat, target, penalty):
        """Outcomes are (damage, the attacker's own MDV penalty)."""
        sheet = sheets[seat]
        bonus = added_to_an_attack(tables, fighters[seat], fighters[target])
        mdv = max(known[target][key] + bonus(key) for key in ("dodge_mdv", "parry_mdv"))
        mdv += bonus("mdv") - penalty
        if rulings["appearance"]:
            most = rulings["most_appearance"]
            mdv += max(-most, min(most, sheets[target]["appearance"] - sheet["appearance"]))
        tens_double = rulings["damage_tens_double"] and sheet["kind"] != "extra"

        def damage(margin):
            dice = max(0, margin + bonus("damage_dice") - bonus("soak"))
            harm = {dice: 1} if rulings["damage"] == "halved" else successes(dice, tens_double)
            for count, chance in harm.items():
                dealt = max(0, count // rulings["successes_per_point"] + bonus("damage_dealt"))
                yield max(0, dealt + bonus("damage_taken")), chance

        exposed = max(0, rulings["attack_mdv_penalty"] + bonus("mdv_penalty"))
        pool = roll(sheet, "charisma", "presence", rulings, known[seat]["focus"], bonus("pool"))
        outcomes = []
        for (rolled, botched), p in pool.items():
            count = 0 if botched else rolled + bonus("attack_successes")
            margin = count - max(0, mdv) + bonus("margin")
            harm = damage(margin) if count > 0 and margin > 0 else [(0, 1)]
            outcomes += [
                ((points, exposed + rulings["botch_penalty"] * botched), p * q)
                for points, q in harm
            ]
        return merged(outcomes)

    def tick(state):
        skip = min(fighter[1] for fighter in state if fighter)
        due = [seat for seat, fighter in enumerate(state) if fighter and fighter[1] == skip]
        targets = [first_enemy(sheets, state, seat) for seat in due]
        attacks = [
            attack(s, t, 0 if t in due else state[t][2]) for s, t in zip(due, targets, strict=True)
        ]
        for results, chance in together(attacks):
            after = [fighter and [fighter[0], fighter[1] - skip, fighter[2]] for fighter in state]
            for seat, target, (damage, penalty) in zip(due, targets, results, strict=True):
                after[seat][1:] = max(1, rulings["direct_speed"] + own[seat]["speed"]), penalty
                after[target][0] -= damage
            after = tuple(
                tuple(fighter) if fighter and fighter[0] > 0 else None for fighter in after
            )
            yield ending(sheets, after) or after, chance

    return solve(sheets, merged(join_battle()), tick)
