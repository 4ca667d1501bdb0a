"""Guild fights with scripted dice."""

from mindfray.systems import read_encounter
from tests.kit import ScriptedFight

# Every bonus is 4 unless a test says, so every stat rolls 5 to 10.
HIT, MISS = "accuracy=7 d10=1", "accuracy=7 d10=10"


def fight_of(*fighters, start, **tables):
    encounter = read_encounter({"system": "guild", "fighter": list(fighters), **tables})
    return ScriptedFight.start(encounter, seed=0, typed=["all"], rolls=start)


def duel(ann=(), bob=(), start="Ann.speed=10 Bob.speed=9", figures=(), **rulings):
    fighters = {"name": "Ann", "side": "a", **dict(ann)}, {"name": "Bob", "side": "b", **dict(bob)}
    return fight_of(*fighters, start=start, rulings=rulings, figures=dict(figures))


def one_against_two(ann=(), bob=(), **rulings):
    foes = {"name": "Bob", "side": "b", **dict(bob)}, {"name": "Cy", "side": "b"}
    cast = {"name": "Ann", "side": "a", **dict(ann)}, *foes
    return fight_of(*cast, start="Ann.speed=10 Bob.speed=9 Cy.speed=8", rulings=rulings)


def damage(line, sneaking=False, **cast):
    """The damage that Bob takes from this attack."""
    fight = duel(**cast)
    if sneaking:
        fight.do("Ann sneak sneak=10 notice=5")
    fight.do(f"Ann {line}")
    assert fight.question is None
    per_endurance = fight.encounter.figures.damage_per_endurance
    return per_endurance * fight["Bob"].wounds + fight["Bob"].carried
