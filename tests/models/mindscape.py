"""Mindscape combat.

A state holds each fighter's (Willpower, ticks to wait, MDV penalty), or None once they are out.
"""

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
SPEED = 4


def figures(sheet, rulings):
    focus = (sheet[sheet["focus"]] + 1) // 2 if sheet["focus"] else 0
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
    return [
        figures(filled(fighter), RULINGS | tables.get("rulings", {}))
        for fighter in tables["fighter"]
    ]


def roll(sheet, attribute, ability, bonus=0):
    unmodified = sheet[attribute] + sheet[ability]
    unskilled = sheet[ability] == 0 and sheet["kind"] in ("spirit", "mortal", "extra")
    dice = unmodified + bonus - 2 * unskilled
    if sheet["essence"] >= 2:
        dice = max(dice, min(sheet["essence"], unmodified))
    return action_roll(dice, sheet["kind"] != "extra")


def odds(tables):
    rulings = RULINGS | tables.get("rulings", {})
    sheets = [filled(fighter) for fighter in tables["fighter"]]
    known = derived(tables)

    def join_battle():
        for rolls, chance in together([roll(sheet, "wits", "awareness") for sheet in sheets]):
            best = max(count for count, _ in rolls)
            waits = [6 if botched else min(6, best - count) for count, botched in rolls]
            yield (
                tuple((s["current_willpower"], w, 0) for s, w in zip(sheets, waits, strict=True)),
                chance,
            )

    @cache
    def attack(seat, target, penalty):
        """Outcomes are (damage, the attacker's own MDV penalty)."""
        sheet = sheets[seat]
        mdv = max(known[target]["dodge_mdv"], known[target]["parry_mdv"]) - penalty
        if rulings["appearance"]:
            mdv += max(-3, min(3, sheets[target]["appearance"] - sheet["appearance"]))
        tens_double = rulings["damage_tens_double"] and sheet["kind"] != "extra"
        outcomes = []
        for (count, botched), p in roll(
            sheet, "charisma", "presence", known[seat]["focus"]
        ).items():
            margin = max(0, count - max(0, mdv))
            harm = {margin: 1} if rulings["damage"] == "halved" else successes(margin, tens_double)
            outcomes += [
                ((h // 2, rulings["attack_mdv_penalty"] + 2 * botched), p * q)
                for h, q in harm.items()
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
                after[seat][1:] = SPEED, penalty
                after[target][0] -= damage
            after = tuple(
                tuple(fighter) if fighter and fighter[0] > 0 else None for fighter in after
            )
            yield ending(sheets, after) or after, chance

    return solve(sheets, merged(join_battle()), tick)
