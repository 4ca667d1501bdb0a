"""Dividing Q: an attack, any other mental action, and reducing an opponent's Q."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from mindfray.core import Option
from mindfray.systems.supermen.charts import doubles
from mindfray.systems.supermen.rulings import Ask
from mindfray.systems.supermen.state import Fighter, Split

MOST_Q = 200

Speed = Annotated[int, Option("Q for Speed: each 3 halve the time", most=MOST_Q)]
Save = Annotated[int, Option("Q saved: each 2 add 1 Pool to the next roll", most=MOST_Q)]
Agility = Annotated[int, Option("Q for mental Agility: Learning for the next roll", most=MOST_Q)]
Power = Annotated[str, Option("A power to gain until the next roll")]
PowerRoll = Annotated[int, Option("Q for that power, which is its PR", most=MOST_Q)]
Terrain = Annotated[str, Option("A feature to add to the terrain")]
Grip = Annotated[int, Option("Q for that feature, if more than 1", most=MOST_Q)]
Concealed = Annotated[
    bool, Option("Nobody sees how the Q is divided, so nobody can reduce it", gm=True)
]


class Attack(NamedTuple):
    """Whatever Q these leave goes on Attack."""

    damage: Annotated[int, Option("Q for Damage", most=MOST_Q)] = 0
    defense: Annotated[
        int, Option("Q for Defense against this opponent: 2 a point", most=MOST_Q)
    ] = 0
    speed: Speed = 0
    save: Save = 0
    strength: Annotated[
        int, Option("Q for mental Strength: Charisma for this hit", most=MOST_Q)
    ] = 0
    agility: Agility = 0
    power: Power = ""
    pr: PowerRoll = 0
    terrain: Terrain = ""
    grip: Grip = 0
    concealed: Concealed = False


class Act(NamedTuple):
    """A Mental Action Roll for anything but an attack."""

    speed: Speed = 0
    save: Save = 0
    agility: Agility = 0
    power: Power = ""
    pr: PowerRoll = 0
    terrain: Terrain = ""
    grip: Grip = 0
    concealed: Concealed = False


def asked_for(move: Attack | Act) -> Split:
    """The Q that a move names, before any goes on Attack."""
    split = Split(speed=move.speed, save=move.save, agility=move.agility, power=move.pr)
    if isinstance(move, Attack):
        split = split._replace(damage=move.damage, defense=move.defense, strength=move.strength)
    return split._replace(terrain=max(1, move.grip)) if move.terrain else split


def divided(q: int, move: Attack) -> Split:
    """A failed roll still attacks. Its shortfall is dealt out to Attack, Damage and Defense in turn."""
    asked = asked_for(move)
    if q < 0:
        return asked._replace(attack=-((2 - q) // 3), damage=-((1 - q) // 3), defense=-(-q // 3))
    return asked._replace(attack=max(0, q - sum(asked)))


def damage_bonus(ask: Ask, split: Split) -> int:
    """A penalty skips the chart."""
    return (
        doubles(split.damage)
        if split.damage > 0 and ask.rulings.damage_q == "doubles"
        else split.damage
    )


def defense(split: Split | None) -> int:
    """2 Q make a point, for better or for worse."""
    return int(split.defense / 2) if split else 0


def describe(ask: Ask, split: Split) -> str:
    """'1 Q on Attack, 4 on Damage (+3)'."""
    effects = {
        "damage": damage_bonus(ask, split),
        "defense": defense(split),
        "save": split.save // 2,
    }
    uses = [
        f"{q} on {use.capitalize()}" + (f" ({effects[use]:+})" if effects.get(use, q) != q else "")
        for use, q in split._asdict().items()
        if q
    ]
    return ", ".join(uses).replace(" on ", " Q on ", 1) or "no Q spent"


def division_objections(ask: Ask, fighter: Fighter, move: Attack | Act) -> Iterator[str]:
    asked = asked_for(move)
    if fighter.q is None:
        yield f"{fighter.name} has no roll to act on."
    elif fighter.q < 0 and any(asked):
        yield f"{fighter.name}'s roll failed, so there is no Q to divide."
    elif sum(asked) > max(0, fighter.q):
        yield f"That takes {sum(asked)} Q, and {fighter.name} has {fighter.q}."
    if ask.rulings.q_uses == "page" and (asked.defense or asked.speed or asked.save):
        yield "With q_uses = page, Q can't go on Defense or Speed, or be saved."
    if bool(move.power) != bool(move.pr):
        yield 'A power needs a name and a PR, as in: power "Flight" pr 3.'
    if move.grip and not move.terrain:
        yield 'Name the feature, as in: terrain "a maze" grip 2.'
    if move.terrain and ask.scene.mode == "astral" and not ask.scene.dream_plane:
        yield "The terrain of this astral plane can't be controlled."
