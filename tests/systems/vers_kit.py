"""Two even VERS fighters."""

from mindfray import api
from tests.kit import ScriptedFight

# Deception's target number is 10 + 2 + 1 - 1 Discipline = 12.
# Its NDV starts at Logic 1 - Resolve 1 = 0.
MIND = {"logic": 1, "resolve": 1, "charisma": 2, "deception": 1}
MISS = "attack=18"


def duel(ann=(), bob=(), figures=(), **rulings):
    """Ann goes first."""
    fighters = (
        {**MIND, "name": "Ann", "side": "a", **dict(ann)},
        {**MIND, "name": "Bob", "side": "b", **dict(bob)},
    )
    tables = {
        "system": "vers",
        "fighter": [*fighters],
        "rulings": rulings,
        "figures": dict(figures),
    }
    return ScriptedFight.start(api.load(tables), seed=0, typed=["all"])
