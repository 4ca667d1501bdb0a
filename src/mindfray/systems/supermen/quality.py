"""Dividing Q: what it can be spent on, and what each use buys."""

from collections.abc import Iterator
from itertools import cycle, islice
from math import ceil, trunc
from typing import Annotated, NamedTuple

from mindfray.core import Option, Using
from mindfray.systems.supermen.charts import doubles
from mindfray.systems.supermen.rulings import Ask, Scene
from mindfray.systems.supermen.state import Fighter, Split

MOST_Q = 200

Damage = Annotated[int, Option("Q for Damage", most=MOST_Q, says="{} Q on Damage")]
Defense = Annotated[
    int,
    Option("Q for Defense against this opponent", most=MOST_Q, says="{} Q on Defense"),
]
Strength = Annotated[
    int,
    Option(
        "Q for mental Strength: Charisma for this hit", most=MOST_Q, says="{} Q on mental Strength"
    ),
]
Speed = Annotated[
    int, Option("Q for Speed, which shortens the time", most=MOST_Q, says="{} Q on Speed")
]
Save = Annotated[
    int, Option("Q saved, which adds to the next roll's Pool", most=MOST_Q, says="{} Q saved")
]
Agility = Annotated[
    int,
    Option(
        "Q for mental Agility: Learning for the next roll",
        most=MOST_Q,
        says="{} Q on mental Agility",
    ),
]
Power = Annotated[str, Option("A power to gain until the next roll")]
PowerRoll = Annotated[
    int, Option("That power's PR, paid for in Q", most=MOST_Q, label="Power's PR", says="PR {}")
]
Terrain = Annotated[str, Option("A feature to add to the terrain")]
Grip = Annotated[
    int,
    Option(
        "Q for that feature, if more than the least",
        most=MOST_Q,
        label="Q for the terrain",
        says="{} Q on the terrain",
    ),
]
Concealed = Annotated[
    bool, Option("Nobody sees how the Q is divided, so nobody can reduce it", gm=True)
]


class Attack(NamedTuple):
    """Whatever Q these leave goes on Attack."""

    damage: Damage = 0
    defense: Defense = 0
    speed: Speed = 0
    save: Save = 0
    strength: Strength = 0
    agility: Agility = 0
    power: Power = ""
    pr: PowerRoll = 0
    terrain: Terrain = ""
    grip: Grip = 0
    concealed: Concealed = False
    using: Using = ""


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


def asked_for(ask: Ask, move: Attack | Act) -> Split:
    """The Q that a move names, before any goes on Attack."""
    power = q_for_power(ask, move.pr)
    split = Split(speed=move.speed, save=move.save, agility=move.agility, power=power)
    if isinstance(move, Attack):
        split = split._replace(damage=move.damage, defense=move.defense, strength=move.strength)
    if move.terrain:
        split = split._replace(terrain=max(ask.figures.q_to_shape, move.grip))
    return split


def divide(ask: Ask, q: int, move: Attack) -> Split:
    """[core] Q is divided after it is seen, and a failed roll still attacks."""
    asked = asked_for(ask, move)
    if q < 0:
        return share_shortfall(asked, -q)
    return asked._replace(attack=max(0, q - sum(asked)))


def share_shortfall(split: Split, shortfall: int) -> Split:
    """[core] Share the shortfall out a point at a time, to Attack, Damage and Defense in turn."""
    shares = {"attack": 0, "damage": 0, "defense": 0}
    for use in islice(cycle(shares), shortfall):
        shares[use] -= 1
    return split._replace(**shares)


def core_uses_allowed(ask: Ask) -> bool:
    """[ruling] Q can go on Defense and Speed, or be saved, though the page lists none of them."""
    return ask.rulings.q_uses == "core"


def attack_bonus(ask: Ask, split: Split) -> int:
    """[page] Q adds to Attack. [core] A penalty counts point for point."""
    return split.attack * ask.figures.attack_per_q if split.attack > 0 else split.attack


def damage_bonus(ask: Ask, q: int) -> int:
    """[page] Q adds to damage. [ruling] It is read on the Doubles Chart. [core] A penalty isn't."""
    if q <= 0:
        return q
    counted = doubles(q) if ask.rulings.damage_q == "doubles" else q
    return int(counted * ask.figures.damage_per_q)


def defense(ask: Ask, split: Split | None) -> int:
    """[core] Q makes whole points, for better or for worse. [ruling] With no split, it is 0."""
    return trunc(split.defense / ask.figures.q_to_defend) if split else 0


def saved_pool(ask: Ask, split: Split) -> int:
    """[core] Q that is saved adds to the next roll's Pool."""
    return int(split.save // ask.figures.q_to_save)


def mental_strength(ask: Ask, split: Split) -> int:
    """[page] Q can raise mental Strength. [ruling] It counts as Charisma for this hit only."""
    return int(split.strength * ask.figures.strength_per_q)


def mental_agility(ask: Ask, split: Split) -> int:
    """[page] Q can raise mental Agility. [ruling] It counts as Learning for the next roll only."""
    return int(split.agility * ask.figures.agility_per_q)


def q_for_power(ask: Ask, pr: int) -> int:
    """[page] Q buys a power's PR."""
    return int(pr * ask.figures.q_per_pr)


def power_roll(ask: Ask, split: Split) -> int:
    """The PR of the power that Q has bought."""
    return int(split.power // ask.figures.q_per_pr)


def performance_time(ask: Ask, base: int, speed: int) -> int:
    """[core] Q halves it, and each point short of a halving takes off a tenth.

    [ruling] Round up.
    """
    q_to_halve: int = ask.figures.q_to_halve_time
    halvings, tenths = divmod(speed, q_to_halve)
    halved: float = base / 2**halvings
    return ceil(halved * (10 - tenths) / 10)


def can_shape(ask: Ask) -> bool:
    """[page] The terrain can be controlled in a mind, and on some astral planes."""
    scene: Scene = ask.scene
    return scene.mode == "mind" or scene.dream_plane


def division_objections(ask: Ask, fighter: Fighter, move: Attack | Act) -> Iterator[str]:
    asked = asked_for(ask, move)
    if fighter.q is None:
        yield f"{fighter.name} has no roll to act on."
    elif fighter.q < 0 and any(asked):
        yield f"{fighter.name}'s roll failed, so there is no Q to divide."
    elif sum(asked) > fighter.spare_q:
        yield f"That takes {sum(asked)} Q, and {fighter.name} has {fighter.q}."
    if not core_uses_allowed(ask) and (asked.defense or asked.speed or asked.save):
        yield "With q_uses = page, Q can't go on Defense or Speed, or be saved."
    if bool(move.power) != bool(move.pr):
        yield 'A power needs a name and a PR, as in: power "Flight" pr 3.'
    if move.grip and not move.terrain:
        yield 'Name the feature, as in: terrain "a maze" grip 2.'
    if move.terrain and not can_shape(ask):
        yield "The terrain of this astral plane can't be controlled."


def describe(ask: Ask, split: Split) -> str:
    """'1 Q on Attack, 4 on Damage (+3)'."""
    effects = {
        "attack": attack_bonus(ask, split),
        "damage": damage_bonus(ask, split.damage),
        "defense": defense(ask, split),
        "save": saved_pool(ask, split),
        "strength": mental_strength(ask, split),
        "agility": mental_agility(ask, split),
    }
    uses: list[str] = []
    for use, q in split._asdict().items():
        if q:
            unit = "" if uses else " Q"
            effect = effects.get(use, q)
            buys = "" if effect == q else f" ({effect:+})"
            uses.append(f"{q}{unit} on {use.capitalize()}{buys}")
    return ", ".join(uses) or "no Q spent"
