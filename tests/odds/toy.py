"""Games small enough to solve by hand."""

from dataclasses import dataclass
from typing import NamedTuple

from mindfray import core
from mindfray.core import Aim, Rounds, Status, Sum, System, Tactic, Ticks, Track, Verb, step
from mindfray.referee.encounter import Encounter


class Sheet(core.Sheet):
    life: int = 1
    jab: int = 3
    """A jab deals 1 on a d6 of this or less."""
    swing: int = 0
    """A swing deals 2 on a d6 of this or less."""
    quick: int = 0
    die: int = 1
    """Initiative is quick + this die."""


@dataclass(frozen=True, kw_only=True)
class Fighter(core.Fighter[Sheet]):
    sheet: Sheet
    life: int
    harm: int = 0


class Blow(NamedTuple):
    word: str


JAB, SWING, WAIT = Blow("jab"), Blow("swing"), Blow("wait")


@step
def strike(ask, attacker, move):
    need, damage = (attacker.sheet.jab, 1) if move == JAB else (attacker.sheet.swing, 2)
    return damage if ask.roll("blow", Sum(1, 6)) <= need else 0


@step
def suffer(ask, target, damage):
    if damage:
        ask.hit(damage)
    return target.plus(harm=damage)


@step
def land(ask, fighter):
    life = max(0, fighter.life - fighter.harm)
    return fighter.but(life=life, harm=0, out="" if life else "down")


def initiative(ask, fighter):
    return ask.roll("initiative", Sum(1, fighter.sheet.die, fighter.sheet.quick))


def system(clock, attack):
    return System(
        id="toy",
        title="Toy",
        credit="",
        sheet=Sheet,
        fighter=Fighter,
        enter=lambda ask, sheet: Fighter(sheet=sheet, life=sheet.life),
        status=lambda ask, fighter: Status([Track("Life", fighter.life, fighter.sheet.life)]),
        clock=clock,
        verbs=[
            Verb("jab", "", JAB, attack, Aim.FOE),
            Verb("swing", "", SWING, attack, Aim.FOE),
            Verb("wait", "", WAIT, core.unchanged),
        ],
        menu=lambda ask, fighter, glimpse: [(JAB,), (SWING,), (WAIT,)],
        tactics={"plain": Tactic(lambda ask, fighter, glimpse: (JAB,))},
        vigour=lambda ask, fighter: fighter.life,
        threat=lambda ask, fighter: fighter.sheet.jab,
    )


def at_once(ask, attacker, target, move):
    return attacker, land(ask, suffer(ask, target, strike(ask, attacker, move)))


def later(ask, attacker, target, move):
    return attacker, suffer(ask, target, strike(ask, attacker, move))


IN_TURN = system(Rounds(initiative=initiative, tiebreak=initiative), at_once)
TOGETHER = system(
    Ticks(join=lambda ask, fighter: 0, first_tick=lambda ask, best, own: 0, land=land), later
)


def toy(system, **fighters):
    """A fighter's side is the first letter of their name. Those who tie go in this order."""
    tables = [{"name": name, "side": name[0], **traits} for name, traits in fighters.items()]
    return Encounter.read(system, {"system": "toy", "fighter": tables})
