"""Two even VERS fighters."""

from tests.kit import scripted

# Deception's target number is 10 + 2 + 1 - 1 Discipline = 12.
# Its NDV starts at Logic 1 - Resolve 1 = 0.
MIND = {"logic": 1, "resolve": 1, "charisma": 2, "deception": 1}
MISS = "attack=18"


def duel(ann=(), bob=(), **rulings):
    """Ann goes first."""
    fighters = (
        {**MIND, "name": "Ann", "side": "a", **dict(ann)},
        {**MIND, "name": "Bob", "side": "b", **dict(bob)},
    )
    return scripted("vers", *fighters, rulings=rulings)
