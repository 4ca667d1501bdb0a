"""A duel in which Ara acts on tick 0 and the Warden on tick 1.

Ara's pools, with her focus of 2, are: direct 10, guile 9, display 9, quick 7 and deep 9.
Her Dodge MDV is 4 and her Parry MDV 5.
The Warden has a direct pool of 4, Dodge MDV 5 and Parry MDV 2.
"""

from mindfray import api
from tests.kit import ScriptedFight, scripted

ARA = {
    "name": "Ara",
    "side": "party",
    "charisma": 4,
    "manipulation": 3,
    "wits": 3,
    "intelligence": 5,
    "presence": 4,
    "performance": 3,
    "occult": 2,
    "melee": 4,
    "stealth": 1,
    "focus": "melee",
    "valor": 3,
    "willpower": 6,
    "essence": 2,
    "motes": 20,
}
WARDEN = {
    "name": "Warden",
    "side": "foes",
    "presence": 2,
    "integrity": 2,
    "willpower": 6,
    "essence": 2,
    "motes": 20,
}
TOGETHER = "Ara.join=2 Warden.join=2"
LATE_WARDEN = "Ara.join=4 Warden.join=botch"


def duel(ara=None, warden=None, start="Ara.join=2 Warden.join=1", scene=None, **rulings):
    fighters = ARA | (ara or {}), WARDEN | (warden or {})
    return scripted("mindscape", *fighters, rulings=rulings, scene=scene, start=start)


def tables(ara=None, warden=None, **more):
    fighters = [ARA | (ara or {}), WARDEN | (warden or {})]
    return {"system": "mindscape", "fighter": fighters, **more}


def duel_under(ara=None, warden=None, start="Ara.join=2 Warden.join=1", **more):
    """The same duel, with more tables, such as its figures."""
    encounter = api.load(tables(ara, warden, **more))
    return ScriptedFight.start(encounter, seed=0, typed=["all"], rolls=start)


def blow(points):
    """Rolls that deal this much damage."""
    return f"mdv=0 attack={2 * points} damage={2 * points}"
