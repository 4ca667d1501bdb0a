"""A game with powers that is small enough to work by hand.

A blow hits if a d6 beats the target's guard, and takes its damage from their life.
"""

from dataclasses import dataclass
from typing import NamedTuple

from mindfray import core
from mindfray.core import (
    Aim,
    Powers,
    Resource,
    Role,
    Rounds,
    Status,
    Sum,
    System,
    Tactic,
    Total,
    Track,
    Using,
    Verb,
    step,
    struck,
)
from mindfray.referee.encounter import Encounter
from tests.kit import ScriptedFight

MANA = 6


class Sheet(core.Sheet):
    life: int = 4
    guard: int = 3
    quick: int = 0
    rank: int = 0


@dataclass(frozen=True, kw_only=True)
class Fighter(core.Fighter[Sheet]):
    sheet: Sheet
    life: int
    mana: int = MANA


class Blow(NamedTuple):
    word: str
    using: Using = ""


JAB, KICK = Blow("jab"), Blow("kick")


def attack(ask, attacker, target, move):
    return attacker, suffer(ask, target, strike(ask, guard(ask, target)))


@step
def guard(ask, target):
    return ask.total("Guard", {"": target.sheet.guard})


@step
def strike(ask, to_beat):
    """No fighter is in this step, nor in the one inside it."""
    if ask.is_negated() or ask.total("Aim", {"": ask.roll("blow", Sum(1, 6))}) <= to_beat:
        return None
    return damage(ask)


@step
def damage(ask):
    return ask.boosted("Damage", 1, least=0)


@step
def suffer(ask, target, lost):
    if lost is None:
        return target
    ask.hit(lost)
    return struck(ask, lose_life(ask, target, lost))


def lose_life(ask, fighter, lost):
    life = max(0, fighter.life - lost)
    return fighter.but(life=life, out="" if life else "down")


POWERS = Powers(
    totals=[
        Total("aim", ""),
        Total("damage", ""),
        Total("speed", ""),
        Total("guard", "", Role.TARGET),
    ],
    resources=[
        Resource(
            key="life",
            help="",
            left=lambda ask, fighter: fighter.life,
            most=lambda ask, fighter: fighter.sheet.life,
            spend=lose_life,
            restore=lambda ask, fighter, amount: fighter.plus(life=amount),
            kept=1,
        ),
        Resource(
            key="mana",
            help="",
            left=lambda ask, fighter: fighter.mana,
            most=lambda ask, fighter: MANA,
            spend=lambda ask, fighter, amount: fighter.plus(mana=-amount),
            restore=lambda ask, fighter, amount: fighter.plus(mana=amount),
            worth=0.05,
        ),
    ],
    rank=lambda ask, fighter, power: fighter.sheet.rank,
)

DUEL = System(
    id="duel",
    title="Duel",
    credit="",
    sheet=Sheet,
    fighter=Fighter,
    enter=lambda ask, sheet: Fighter(sheet=sheet, life=sheet.life),
    status=lambda ask, fighter: Status(
        [Track("Life", fighter.life, fighter.sheet.life), Track("Mana", fighter.mana, MANA)]
    ),
    clock=Rounds(initiative=lambda ask, fighter: ask.boosted("Speed", fighter.sheet.quick)),
    verbs=[
        Verb("jab", "", JAB, attack, Aim.FOE),
        Verb("kick", "", KICK, attack, Aim.FOE),
        Verb("await", "", core.Deed("await"), core.unchanged),
    ],
    rolls=["blow"],
    totals=["aim", "guard"],
    powers=POWERS,
    menu=lambda ask, fighter, glimpse: [(JAB,), (KICK,)],
    tactics={"plain": Tactic(lambda ask, fighter, glimpse: (JAB,))},
    vigour=lambda ask, fighter: fighter.life,
)


def duel(*house_rules, **fighters):
    """A fighter's side is the first letter of their name, and they go in this order."""
    tables = [{"name": name, "side": name[0], **traits} for name, traits in fighters.items()]
    tables = {"system": "duel", "fighter": tables, "house_rule": list(house_rules)}
    return Encounter.read(DUEL, tables)


def having(*powers, **traits):
    return {"powers": list(powers), **traits}


def played(*house_rules, **fighters):
    """No die is rolled for you."""
    return ScriptedFight.start(duel(*house_rules, **fighters), seed=0, typed=["all"])
