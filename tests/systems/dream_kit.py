"""A duel in which Ara acts first.

Ara attacks and parries with 8 dice, and dodges with 7.
The Hag attacks and parries with 7, and dodges with 5.
"""

from mindfray.core import Ask
from mindfray.referee import loop
from mindfray.systems import read_encounter
from tests.kit import ScriptedFight, encounter_of, scripted
from tests.systems.exalted_kit import derived

ARA = {
    "name": "Ara",
    "side": "party",
    "charisma": 4,
    "wits": 3,
    "ability": "melee",
    "melee": 4,
    "dodge": 3,
    "performance": 1,
    "valor": 3,
    "willpower": 8,
    "motes": 10,
}
HAG = {
    "name": "Hag",
    "side": "foes",
    "charisma": 4,
    "wits": 2,
    "ability": "occult",
    "occult": 3,
    "dodge": 1,
    "compassion": 1,
    "conviction": 2,
    "temperance": 4,
    "valor": 3,
    "willpower": 10,
}
ARA_FIRST = "Ara.initiative=[9] Hag.initiative=[1]"
SWORD = {"speed": 2, "accuracy": 1, "damage": 3, "defence": -1}


def duel(ara=None, hag=None, start=ARA_FIRST, **rulings):
    return scripted("dream", ARA | (ara or {}), HAG | (hag or {}), rulings=rulings, start=start)


def tables(ara=None, hag=None, **others):
    """The duel as an encounter file has it, with any other tables."""
    return {"system": "dream", "fighter": [ARA | (ara or {}), HAG | (hag or {})], **others}


def duel_of(tables, start=ARA_FIRST):
    return ScriptedFight.start(read_encounter(tables), seed=0, typed=["all"], rolls=start)


def figures(rulings=None, **traits):
    return derived(encounter_of("dream", ARA | traits, HAG, rulings=rulings))


def up(fight):
    return fight.position.fighters[loop.ready(Ask(fight.encounter), fight.position)[0]].name


def blow(points):
    return f"defend nothing attack=1 damage_dice=10 damage={points}"
