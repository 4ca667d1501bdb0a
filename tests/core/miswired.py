"""A system wired wrongly in many ways, for mypy to read. It is never run.

An ignore that is not needed is itself an error, so this passes only if every fault is caught.
"""

from dataclasses import dataclass
from typing import NamedTuple

from mindfray import core
from mindfray.core import Aim, Moves, Rounds, Status, System, Tactic, Ticks, Verb


class Rulings(core.Settings): ...


class Sheet(core.Sheet): ...


@dataclass(frozen=True, kw_only=True)
class Fighter(core.Fighter[Sheet]): ...


@dataclass(frozen=True, kw_only=True)
class Stranger(core.Fighter[Sheet]):
    """Another system's fighter."""


class Jab(NamedTuple): ...


class Rest(NamedTuple): ...


Ask = core.Ask[Rulings]


def enter(ask: Ask, sheet: Sheet) -> Fighter:
    return Fighter(sheet=sheet)


def quickness(ask: Ask, fighter: Fighter) -> int:
    return 1


def strangers_quickness(ask: Ask, fighter: Stranger) -> int:
    return 1


def jab(ask: Ask, attacker: Fighter, target: Fighter, move: Jab) -> tuple[Fighter, Fighter]:
    return attacker, target


def rest(ask: Ask, fighter: Fighter, move: Rest) -> Fighter:
    return fighter


def strangers_rest(ask: Ask, fighter: Stranger, move: Rest) -> Stranger:
    return fighter


def plain(ask: Ask, fighter: Fighter, glimpse: None) -> Moves:
    return (Jab(),)


def plain_with_a_glimpse(ask: Ask, fighter: Fighter, glimpse: int) -> Moves:
    return (Jab(),)


SYSTEM = System[Rulings, Sheet, Fighter, None](
    id="miswired",
    title="",
    credit="",
    sheet=Sheet,
    fighter=Fighter,
    enter=enter,
    status=lambda ask, fighter: Status([]),
    menu=lambda ask, fighter, glimpse: [],
    vigour=quickness,
    threat=strangers_quickness,  # type: ignore[arg-type]
    end_scene=quickness,  # type: ignore[arg-type]
    delay=quickness,  # type: ignore[arg-type]
    clock=Rounds(
        initiative=quickness,
        tiebreak=strangers_quickness,  # type: ignore[arg-type]
    ),
    verbs=[
        Verb("jab", "", Jab(), jab, Aim.FOE),
        Verb("rest", "", Rest(), rest),
        Verb("unaimed", "", Jab(), jab),  # type: ignore[arg-type]
        Verb("aimed", "", Rest(), rest, Aim.FOE),  # type: ignore[call-overload]
        Verb("strange", "", Rest(), strangers_rest),  # type: ignore[arg-type]
    ],
    tactics={
        "plain": Tactic(plain),
        "smart": Tactic(plain_with_a_glimpse),  # type: ignore[arg-type]
    },
)

TICKS = Ticks[Rulings, Fighter](
    join=quickness,
    first_tick=lambda ask, best, own: best - own,
    land=quickness,  # type: ignore[arg-type]
    deliver=rest,  # type: ignore[arg-type]
)

OTHER_MOVE = Verb("other", "", Jab(), rest)  # type: ignore[arg-type]
