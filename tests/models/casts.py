"""Small random encounters, with unusual sheets and every switch."""

from random import Random

from tests.models.dream import FIGURES, WEAPONS
from tests.models.exalted import ATTRIBUTES, VIRTUES

KINDS = (
    "solar",
    "lunar",
    "sidereal",
    "abyssal",
    "dragon-blooded",
    "spirit",
    "mortal",
    "mortal",
    "extra",
    "extra",
)
BOTH = (False, True)
SWITCHES = {
    "mindscape": {
        "damage_tens_double": BOTH,
        "damage": ("rolled", "halved"),
        "attack_mdv_penalty": range(4),
        "parry_rounding": ("up", "down"),
        "parry_focus": ("before_halving", "after_halving"),
        "virtue_track": ("rating", "double"),
        "ravishing_shields": ("all", "one"),
        "appearance": BOTH,
        "stunt_willpower": BOTH,
        "bodily_tax": ("per_point", "per_two"),
    },
    "dream": {
        "willpower": ("both", "capped", "single"),
        "minimum_damage": ("one", "none", "essence"),
        "first_success_counts": BOTH,
        "soak": ("conviction", "best"),
        "novice_penalty_on_bare_charisma": BOTH,
        "bare_weapon_damage": BOTH,
    },
    "supermen": {
        "q_uses": ("core", "page"),
        "damage_q": ("doubles", "flat"),
        "tired": ("penalty", "none", "stop"),
        "skin_temper": ("formula", {str(row): 1 + row / 2 for row in range(1, 9)}),
        "injury": ("stand_in", "manual"),
    },
    "vers": {
        "base_target": range(8, 12),
        "attacks_per_turn": (3, 1),
        "opposed": BOTH,
        "skill_adds_damage": BOTH,
        "attribute_resists": BOTH,
        "ndv_nine": ("distraught", "disoriented"),
        "out_at_level_four": BOTH,
    },
    "guild": {
        "stat_dice": ("spread", "d10_plus"),
        "rushing": ("example", "prose"),
        "lone_action_costs": BOTH,
        "odd_damage": ("carry", "drop"),
        "stack_doubling": BOTH,
        "spells_are_actions": BOTH,
        "defending_costs": BOTH,
    },
}


def every(random, **choices):
    return {key: random.choice(values) for key, values in choices.items()}


def some(random, **choices):
    """The keys that are left out take their defaults."""
    return {key: value for key, value in every(random, **choices).items() if random.random() < 0.65}


def exalted(random, most_willpower, abilities):
    willpower = random.randint(1, most_willpower)
    return {"willpower": willpower} | some(
        random,
        **dict.fromkeys(ATTRIBUTES + VIRTUES, range(1, 6)),
        **dict.fromkeys(abilities, range(6)),
        kind=KINDS,
        essence=range(1, 6),
        current_willpower=range(1, willpower + 1),
    )


def mindscape(random, crowded):
    abilities = ("presence", "performance", "investigation", "awareness", "integrity", "melee")
    sheet = exalted(random, 2 if crowded else 6, abilities)
    return sheet | some(random, focus=("melee", "presence", "stealth"), native=BOTH)


def dream(random, crowded):
    weapons = (random.choice(list(WEAPONS)), some(random, **dict.fromkeys(FIGURES, range(-3, 4))))
    sheet = exalted(random, 4 if crowded else 10, ("melee", "occult", "dodge"))
    return sheet | some(random, ability=("melee", "occult"), weapon=weapons, novice=BOTH)


def supermen(random, crowded):
    """Exact odds need frail fighters, so VP and DP are given outright."""
    return superman(random) | every(random, mental_vp=range(4), mind_dp=range(3 if crowded else 9))


def superman(random):
    scores, charismas = (*range(3, 19), 21, 22, 24), (3, 7, 12, 18, 20, 21, 31)
    sheet = every(random, learning=scores, newoen=scores, constitution=scores, strength=scores)
    sheet |= every(random, agility=(5, 9, 10, 19, 23, 95), mass=(4, 9.5, 40, 79, 80, 700))
    if random.random() < 0.5:
        sheet |= every(random, charisma=charismas)
    else:
        sheet |= every(random, active_charisma=charismas, normal_charisma=charismas, special=BOTH)
    sheet |= every(random, endurance=(0, 1, 3, 4, 5, 8, 9))
    return sheet | some(random, owner=BOTH, controller=BOTH, build=range(3, 19))


def vers(random, crowded):
    ranks = range(-2, 5)
    sheet = some(
        random,
        intuition=range(-1, 2),
        resolve=ranks,
        composure=ranks,
        agility=ranks,
        presence=ranks,
    )
    return (
        sheet
        | some(random, charisma=ranks, deception=range(6))
        | every(random, logic=range(7 * crowded - 2, 11))
    )


def guild(random, crowded):
    stats = dict.fromkeys(("intelligence", "damage", "defence"), range(10))
    sheet = some(random, dexterity=(*range(10), 9, 9, 9), **stats)
    if random.random() < 0.25:
        sheet |= every(random, speed=range(10), allowance=range(1, 4))
    return sheet | every(random, endurance=range(1, 6 if crowded else 13))


SHEETS = {
    "mindscape": mindscape,
    "dream": dream,
    "supermen": supermen,
    "vers": vers,
    "guild": guild,
}


def has_three(seed):
    return seed % 4 == 3


def encounter(system, seed):
    """The tables of a duel or, for one seed in four, of a fight among three."""
    random = Random(f"{system} {seed}")
    sides = random.choice(("abc", "aab", "aba", "abb")) if has_three(seed) else "ab"
    fighters = [
        {"name": name, "side": side, "tactic": "plain"} | SHEETS[system](random, has_three(seed))
        for name, side in zip(("Ash", "Birch", "Cedar"), sides, strict=False)
    ]
    tables = {"system": system, "fighter": fighters, "rulings": some(random, **SWITCHES[system])}
    if system == "supermen":
        tables["scene"] = some(random, mode=("mind", "astral"))
    return tables
