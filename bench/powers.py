"""What powers cost a simulation, beside the same cast without them."""

from bench.measure import tables, timed
from mindfray import api
from mindfray.odds.solve.simulate import BLOCK
from mindfray.systems import system_ids

WORDS = {  # A total of the attack, of its damage and of the defence; what is spent, and how much.
    "mindscape": ("pool", "damage_dice", "mdv", {"motes": 3}, "willpower"),
    "dream": ("pool", "damage_dice", "soak_dice", {"motes": 3}, "health"),
    "supermen": ("attack", "mental_damage", "defense", {"ep": 2}, "vp"),
    "vers": ("tn", "ndv", "discipline_defence", {}, "focus"),
    "guild": ("accuracy_bonus", "damage_bonus", "defence_bonus", {"endurance": 1}, "endurance"),
}


def five_powers(system):
    """One of each common kind. Where there is nothing to spend, they have two uses."""
    attack, damage, defence, cost, life = WORDS[system]
    price = {"cost": cost} if cost else {"uses": 2}
    once = {**price, "uses": 1}
    return [
        {"name": "Focus", "add": {attack: 1}},
        {"name": "Force", "use": "attack", "add": {damage: 3}, **price},
        {"name": "Shell", "use": "defend", "add": {defence: 2}, **price},
        {"name": "Absence", "use": "defend", "negates": True, **once},
        {"name": "Balm", "use": "action", "on": "ally", "restore": {life: 3}, **once},
    ]


def measure():
    for system in system_ids():
        bare = api.load(tables(f"{system}-party", tactic="smart"))
        gifted = api.load(bare, {"all.powers": five_powers(system)})
        yield f"{system}-party with five powers each", _against(gifted, bare), "a third as fast"
    for system in system_ids():
        gifted = api.load(f"{system}-veterans")
        bare = api.load(gifted, {"all.powers": []})
        yield f"{system}-veterans with its powers", _against(gifted, bare), "a third as fast"


def _against(gifted, bare):
    figures = []
    for fights in (BLOCK, 5 * BLOCK):
        slow, fast = (_seconds(each, fights) for each in (gifted, bare))
        figures.append(
            f"{fast / slow:.2f} over {fights:,} fights ({slow:.1f} s against {fast:.1f})"
        )
    return ", ".join(figures)


def _seconds(encounter, fights):
    fresh = api.load(encounter.to_data())  # Nothing that tactics have worked out is kept.
    return timed(lambda: api.odds(fresh, simulate=fights))[1]
